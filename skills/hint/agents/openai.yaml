interface:
  display_name: "Hint"
  short_description: "Get a nudge that does not give the answer away"
  default_prompt: "Use $hint to nudge me on the problem I am stuck on."
