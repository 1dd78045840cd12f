- id: sokoforge-lint
  name: sokoforge lint
  description: Check Sokoban level packs for faults.
  entry: sokoforge lint --force-exclude
  language: rust
  files: '(?i)\.(xsb|sok|slc)$'
  # One run sees all the files, and so finds duplicates across them.
  require_serial: true

- id: sokoforge-fmt
  name: sokoforge fmt
  description: Tidy the boards and spacing of Sokoban level packs.
  entry: sokoforge fmt --force-exclude
  language: rust
  files: '(?i)\.(xsb|sok|slc)$'
  require_serial: true
