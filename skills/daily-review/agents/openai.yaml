interface:
  display_name: "Daily review"
  short_description: "Take today's topic tests, then the cards"
  default_prompt: "Use $daily-review to take me through today's tests and cards."
