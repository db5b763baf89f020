- id: uscript-check
  name: uscript check
  description: Checks every UnrealScript file, since an edit to one class can break another.
  language: rust
  entry: uscript check --format short --skip-git-ignored
  args: [.]
  # pre-commit sees no changed file in a commit that only deletes.
  always_run: true
  pass_filenames: false

- id: uscript-fmt
  name: uscript fmt
  description: Formats the changed UnrealScript files.
  language: rust
  entry: uscript fmt
  # The files follow these, and a file's name may start with a dash.
  args: [--]
  files: '(?i)\.uc$'
  # The command has threads of its own.
  require_serial: true
