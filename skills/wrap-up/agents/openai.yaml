interface:
  display_name: "Wrap up"
  short_description: "Write the session's note in the study log"
  default_prompt: "Use $wrap-up to close today's study session."
