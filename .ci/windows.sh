#!/usr/bin/env bash
# Builds the command line for Windows, and runs its tests under Wine.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-gnu
work=$PWD/target/windows
programs=$work/$target/debug

(
  # shellcheck source=.ci/mingw.sh
  source .ci/mingw.sh
  build_for_windows --package sokoforge
)

export WINEPREFIX=$work/wine WINEDEBUG=-all LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX"
# Otherwise Wine's own programs would start with the first test, and hold its output open.
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot --init >/dev/null 2>&1

printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$programs/sokoforge.exe" >"$work/sokoforge"
chmod +x "$work/sokoforge"
SOKOFORGE_PROGRAM=$work/sokoforge cargo test --workspace --test cli -- \
  savers:: packs:: untidy:: pick:: formats:: diff:: solve::
