- id: uscript-check
  name: uscript check
  description: Checks every UnrealScript file, since an edit to one class can break another.
  language: rust
  entry: uscript check --format short
  args: [.]
  files: '(?i)(\.uci?|\.ini|(^|/)uscript\.toml)$'
  pass_filenames: false

- id: uscript-fmt
  name: uscript fmt
  description: Formats the changed UnrealScript files.
  language: rust
  entry: uscript fmt
  files: '(?i)\.uc$'
  # The command has threads of its own.
  require_serial: true
