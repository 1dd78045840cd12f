#!/usr/bin/env bash
# Builds the editor for browsers into target/web, which any static host can serve.
set -euo pipefail
cd "$(dirname "$0")/../../.."

target=wasm32-unknown-unknown
work=target/browser
out=target/web

# It has to be of the same version as the library. Optimising it would take longer than it saves.
version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
CARGO_PROFILE_DEV_DEBUG=false CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS=fallback \
  cargo install --quiet --debug --root target/web-tools --bin wasm-bindgen "wasm-bindgen-cli@$version"

# shellcheck source=crates/editor/web/toolchain.sh
source crates/editor/web/toolchain.sh $target
cargo rustc --locked --package sokoforge-editor --lib --crate-type cdylib --profile web \
  --target $target --target-dir $work

rm -rf $out
target/web-tools/bin/wasm-bindgen --target web --out-dir $out --out-name editor \
  --remove-name-section  $work/$target/web/sokoforge_editor.wasm
mv $out/*.d.ts $work
cp crates/editor/web/*.js crates/editor/assets/sokoforge-editor.png $out
# A host that compresses the module does not tell its real size, which the progress bar needs.
bytes=$(($(wc -c <$out/editor_bg.wasm)))
sed "s/MODULE_BYTES/$bytes/" crates/editor/web/index.html >$out/index.html
echo "Built $out: $(($(cat $out/* | gzip | wc -c) / 1000)) kB gzipped."
