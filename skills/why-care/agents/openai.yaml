interface:
  display_name: "Why care"
  short_description: "Connect a topic to what you want to do"
  default_prompt: "Use $why-care to tell me why this topic matters."
