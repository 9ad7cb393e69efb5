interface:
  display_name: "Lint the vault"
  short_description: "Find mistakes and contradictions in the notes"
  default_prompt: "Use $lint-vault to check my vault for mistakes."
