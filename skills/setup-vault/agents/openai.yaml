interface:
  display_name: "Set up a vault"
  short_description: "Turn a syllabus into a vault to study from"
  default_prompt: "Use $setup-vault to turn my syllabus into a study vault."
