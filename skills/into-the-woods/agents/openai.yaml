interface:
  display_name: "Into the woods"
  short_description: "Face the fine print that your notes skip"
  default_prompt: "Use $into-the-woods to test me on the fine print of a topic."
