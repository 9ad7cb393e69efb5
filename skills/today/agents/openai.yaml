interface:
  display_name: "Today"
  short_description: "See what is due and where to start"
  default_prompt: "Use $today to tell me what to study now."
