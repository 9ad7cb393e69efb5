interface:
  display_name: "Roast"
  short_description: "A kind roast from your own study numbers"
  default_prompt: "Use $roast to roast my study habits."
