#!/usr/bin/env bash
# Type-checks both programs for Windows. Nothing is linked or run.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-msvc
# shellcheck source=crates/editor/web/toolchain.sh
source crates/editor/web/toolchain.sh $target
cargo check --locked --target $target --target-dir target/windows --package=sokoforge{,-editor} --bins
