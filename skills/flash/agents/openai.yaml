interface:
  display_name: "Flash"
  short_description: "A fast run through a deck"
  default_prompt: "Use $flash to run me through my cards."
