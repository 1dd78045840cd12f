name: Sokoforge lint
description: Check a repository's Sokoban level packs, and annotate the findings.
inputs:
  args:
    description: Paths and flags for `sokoforge lint`, on one line or several. Quotes and globs work as in a shell.
    default: .
runs:
  using: composite
  steps:
    - name: Install sokoforge
      shell: bash
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository }}/releases/download
        TAG: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/install.sh" "$RUNNER_TEMP/sokoforge"
    - name: Lint
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/lint.sh" "$RUNNER_TEMP/sokoforge/bin/sokoforge" lint --format github
