interface:
  display_name: "Tone"
  short_description: "Change how the tutor talks to you"
  default_prompt: "Use $tone to change how you talk to me."
