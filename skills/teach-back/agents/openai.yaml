interface:
  display_name: "Teach back"
  short_description: "Teach a topic to a curious beginner"
  default_prompt: "Use $teach-back to let me teach you a topic."
