interface:
  display_name: "Exam quiz"
  short_description: "A checkpoint from the question bank"
  default_prompt: "Use $exam-quiz to test me on a chapter from my question bank."
