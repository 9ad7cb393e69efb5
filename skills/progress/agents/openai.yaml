interface:
  display_name: "Progress"
  short_description: "See what is solid and what needs work"
  default_prompt: "Use $progress to show me how I am doing."
