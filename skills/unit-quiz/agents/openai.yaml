interface:
  display_name: "Unit quiz"
  short_description: "Check a finished branch, then debrief"
  default_prompt: "Use $unit-quiz to check the branch that I have just finished."
