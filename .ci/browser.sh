#!/usr/bin/env bash
# Checks that the libraries that a browser needs compile for one, and use no file, thread or system clock.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
  toolchain=$PWD/target/ci-wasm
  if [ ! -x "$toolchain/bin/cargo" ]; then
    micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.96.0 rust-std-$target=1.96.0
  fi
  export PATH=$toolchain/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=gcc
fi

# By its own name, or cargo would prefer the clippy of another toolchain in its home.
CLIPPY_CONF_DIR=$PWD/.ci/browser cargo-clippy clippy --locked --target $target --target-dir target/browser \
  --package=sokoforge-{engine,format,solver,assistant,render,lint,collection,export} \
  -- -A clippy::all -D clippy::disallowed_types -D clippy::disallowed_methods
