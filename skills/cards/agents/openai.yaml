interface:
  display_name: "Cards"
  short_description: "Write 5 to 15 flashcards for one topic"
  default_prompt: "Use $cards to make flashcards for the topic I just studied."
