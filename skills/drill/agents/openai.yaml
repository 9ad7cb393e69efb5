interface:
  display_name: "Drill"
  short_description: "Test the topics that are due today, mixed"
  default_prompt: "Use $drill to take me through today's topic tests."
