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
          # An old glibc, so that the programs run on later systems too.
          - { os: ubuntu-latest, container: "buildpack-deps:jammy" }
          - { os: macos-latest, container: "" }
          - { os: windows-latest, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      # Without this, Windows users would have to install Visual C++'s runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - if: matrix.container != ''
        run: |
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - run: cargo build --locked --release --package sokoforge --package sokoforge-editor
      - run: target/release/sokoforge lint --solve --deny-warnings levels
      - run: bash .github/package.sh "$RUNNER_OS-$RUNNER_ARCH" target/release
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: |
            sokoforge-*.tar.gz
            sokoforge-*.zip
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum sokoforge-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes sokoforge-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
