interface:
  display_name: "Voice"
  short_description: "Change how the tutor talks to you"
  default_prompt: "Use $voice to change how you talk to me."
