interface:
  display_name: "Add a source"
  short_description: "Work new material into the tree of topics"
  default_prompt: "Use $add-source to work my new lecture notes into the vault."
