# This vault's settings. The file is yours to edit.
lstack: "{{version}}"
subject: "{{subject}}"
title: "{{title}}"
created: "{{created}}"

# The language of quizzes: en, zh or bilingual.
language: en
# The hour at which your day turns. With 4, study at 1 a.m. still counts for the evening before.
day_starts_at: 0
# XP, belts and streaks.
gamification: true
# With false, a quiz's results are written without asking. You still see them, and can undo.
confirm_quiz_results: true
# Notes that are not topics, such as "drafts/**".
ignore: []

# How much you plan to study. The day's suggestions are sized to one session.
schedule:
  sessions_per_week: 4
  minutes_per_session: 45
  # Cards that you meet for the first time in a day's review. With 0, you only review.
  new_cards_per_day: 20
# The day of an exam on the whole vault. A topic's own exam_date covers its branch.
# exam_date: 2030-06-14

scheduling:
  # What chooses a topic's next test: ladder, or fsrs, which adapts to your results. You can switch back.
  scheduler: ladder
  # A card comes back when its chance of recall falls to this, and with fsrs so does a topic. From 0.7 to 0.99.
  retention: 0.9
  # Days until a topic's next test after 0, 1, 2, 3, and 4 or more passes in a row.
  ladder_days: [1, 3, 7, 16, 35]
  # The share of right answers that passes. It is not rounded, so 2/3 fails.
  pass_threshold: 0.67
  # A test counts toward status only this many days after the last study or test.
  delayed_min_days: 1
  # Passes in a row that take a topic from reviewing to mastered.
  mastered_after_passes: 3

# The sections of a new topic, in order.
node_sections:
  - Summary
  - Why it matters
  - Terms
  - Analogies
  - Heuristics
  - Aha
  - Open questions
  - Cards

# How the tutor talks.
voice:
  register: casual
  verbosity: terse
  humor: some
  bluntness: direct
