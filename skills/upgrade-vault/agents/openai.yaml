interface:
  display_name: "Upgrade the vault"
  short_description: "Refresh the vault's program and its skills"
  default_prompt: "Use $upgrade-vault to bring my vault up to date."
