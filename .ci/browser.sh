#!/usr/bin/env bash
# Builds the editor for browsers, checks all that runs in one, and drives it in Chromium, Firefox
# and WebKit.
set -euo pipefail
cd "$(dirname "$0")/.."

# For geckodriver.
export PATH=$PATH:$PWD/target/ci-tools/bin

cargo build --workspace --bins
crates/editor/web/build.sh

(
  target=wasm32-unknown-unknown
  # shellcheck source=crates/editor/web/toolchain.sh
  source crates/editor/web/toolchain.sh $target
  # By its own name, or cargo would prefer the clippy of another toolchain in its home.
  clippy=(cargo-clippy clippy --locked --target "$target" --target-dir target/browser)
  "${clippy[@]}" --package sokoforge-editor --lib --no-deps -- -D warnings
  # The libraries are to use no file, thread or system clock.
  CLIPPY_CONF_DIR=$PWD/.ci/browser "${clippy[@]}" \
    --package=sokoforge-{engine,format,solver,tasks,assistant,capture,picture,render,ideas,solutions,lint,collection,playtests,export} \
    -- -A clippy::all -D clippy::disallowed_types -D clippy::disallowed_methods
)

cd tests/browser
npm ci --silent
npm run -s lint
npm run -s typecheck
npm test
xvfb-run -a -s '-screen 0 1400x900x24' npm run test-others
