interface:
  display_name: "Explain"
  short_description: "Learn one topic from your own sources"
  default_prompt: "Use $explain to teach me the next topic in my vault."
