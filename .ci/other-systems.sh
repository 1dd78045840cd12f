#!/usr/bin/env bash
# Type-checks both programs for macOS and Windows, and checks the layout of the macOS download.
set -euo pipefail
cd "$(dirname "$0")/.."

for target in aarch64-apple-darwin x86_64-pc-windows-msvc; do
  (
    # shellcheck source=crates/editor/web/toolchain.sh
    source crates/editor/web/toolchain.sh $target
    cargo check --locked --target $target --target-dir target/other-systems --package=sokoforge{,-editor} --bins
  )
done

project=$PWD
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
install /dev/null sokoforge
install /dev/null sokoforge-editor
bash "$project/.github/package.sh" macOS-ARM64 .
mkdir unpacked
tar -xzf sokoforge-macOS-ARM64.tar.gz -C unpacked --strip-components=1
contents=unpacked/Sokoforge.app/Contents
value() { xmllint --xpath "string(/plist/dict/key[.='$1']/following-sibling::string[1])" $contents/Info.plist; }
test "$(value CFBundlePackageType)" = APPL
test -x "$contents/MacOS/$(value CFBundleExecutable)" -a -x unpacked/sokoforge-editor
icns2png --list "$contents/Resources/$(value CFBundleIconFile)" | grep -q 128x128
