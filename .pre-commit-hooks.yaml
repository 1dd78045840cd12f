# The `include` setting can make a pack of any file, so the hooks are handed all, and choose. Only a
# path that starts with a dash is held back: pre-commit would pass it where it reads as a flag.
- id: sokoforge-lint
  name: sokoforge lint
  description: Check Sokoban level packs for faults.
  entry: sokoforge lint --only-packs
  language: rust
  exclude: '^-'
  # One run sees all the files, and so finds duplicates across them.
  require_serial: true

- id: sokoforge-fmt
  name: sokoforge fmt
  description: Tidy the boards and spacing of Sokoban level packs.
  entry: sokoforge fmt --only-packs
  language: rust
  exclude: '^-'
  require_serial: true
