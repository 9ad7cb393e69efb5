interface:
  display_name: "Split"
  short_description: "Break a big topic into smaller ones"
  default_prompt: "Use $split to break this topic into smaller ones."
