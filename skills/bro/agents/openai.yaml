interface:
  display_name: "Bro"
  short_description: "Hear that again, in simpler words"
  default_prompt: "Use $bro to say that again more simply."
