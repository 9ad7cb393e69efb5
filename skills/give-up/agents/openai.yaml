interface:
  display_name: "Give up"
  short_description: "See the solution and be tested on the topic soon"
  default_prompt: "Use $give-up to walk me through the problem I could not solve."
