interface:
  display_name: "Mock exam"
  short_description: "A timed paper, marked at the end"
  default_prompt: "Use $mock-exam to set me a 45-minute paper."
