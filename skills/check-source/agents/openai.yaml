interface:
  display_name: "Check a source"
  short_description: "Report suspected errors in course material"
  default_prompt: "Use $check-source to look for errors in my lecture notes."
