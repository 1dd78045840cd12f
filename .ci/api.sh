#!/usr/bin/env bash
# Checks that programs written against the released libraries still compile.
set -euo pipefail
cd "$(dirname "$0")/.."

released=c58d74f
libraries=(engine format solver render lint files lsp levels)
work=$PWD/target/api

# This does nothing if it is there already. Optimising it would take longer than it saves.
CARGO_PROFILE_DEV_DEBUG=false cargo install --locked --debug cargo-semver-checks@0.51.0

# cargo-semver-checks can do this itself, but then takes the newest dependencies and not the locked ones.
describe() {
  RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS='-Z unstable-options --output-format json --document-private-items --document-hidden-items --cap-lints allow' \
    cargo doc --quiet --locked --no-deps --lib --manifest-path "$1/Cargo.toml" --target-dir "$2" \
    "${libraries[@]/#/--package=sokoforge-}"
}

mkdir -p "$work/$released"
git archive $released | tar -x -C "$work/$released"
# In one target folder, cargo would take the one version's output for the other's.
describe "$work/$released" "$work/$released/target"
describe . "$work/current"

status=0
for library in "${libraries[@]}"; do
  echo "sokoforge-$library" >&2
  cargo semver-checks --release-type minor \
    --baseline-rustdoc "$work/$released/target/doc/sokoforge_$library.json" \
    --current-rustdoc "$work/current/doc/sokoforge_$library.json" || status=1
done
exit $status
