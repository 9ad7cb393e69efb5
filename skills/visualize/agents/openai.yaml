interface:
  display_name: "Visualize"
  short_description: "See the map of topics and prerequisites"
  default_prompt: "Use $visualize to show me the map of my course."
