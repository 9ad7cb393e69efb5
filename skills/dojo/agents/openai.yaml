interface:
  display_name: "Dojo"
  short_description: "One question at a time, for belts"
  default_prompt: "Use $dojo to ask me one question."
