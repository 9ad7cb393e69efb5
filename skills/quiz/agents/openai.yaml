interface:
  display_name: "Quiz"
  short_description: "Test one topic and schedule its next test"
  default_prompt: "Use $quiz to test me on a topic from my vault."
