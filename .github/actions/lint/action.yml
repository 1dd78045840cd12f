name: Sokoforge lint
description: Check a repository's Sokoban level packs, and annotate the findings.
inputs:
  args:
    description: Paths and flags for `sokoforge lint`, on one line or several. Quotes and globs work as in a shell.
    default: .
runs:
  using: composite
  steps:
    - name: Build sokoforge
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH/../../.." --root "$RUNNER_TEMP/sokoforge"
    - name: Lint
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/lint.sh" "$RUNNER_TEMP/sokoforge/bin/sokoforge" lint --format github
