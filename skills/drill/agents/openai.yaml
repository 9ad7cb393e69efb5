interface:
  display_name: "Drill"
  short_description: "Review what is due today, with topics mixed"
  default_prompt: "Use $drill to take me through today's reviews."
