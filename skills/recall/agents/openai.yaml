interface:
  display_name: "Recall"
  short_description: "Say all you remember, and see what you missed"
  default_prompt: "Use $recall to test what I remember of a topic."
