interface:
  display_name: "Log a session"
  short_description: "Record study that you did somewhere else"
  default_prompt: "Use $log-session to record what I studied on my own."
