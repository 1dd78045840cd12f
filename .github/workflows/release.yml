name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      NAME: sokoforge-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - run: cargo install --locked --path . --root "$NAME" --no-track
      - run: cargo install --locked --path crates/editor --root "$NAME" --no-track
      - run: '"$NAME/bin/sokoforge" lint --deny-warnings levels'
      - run: |
          cp README.md LICENSE crates/editor/assets/sokoforge-editor.* "$NAME"
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: "*.tar.gz"
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
