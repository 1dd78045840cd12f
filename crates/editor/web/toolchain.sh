# shellcheck shell=bash
# Sourced from the workspace's root: sees to it that Rust can compile for the target in $1.

if [ ! -d "$(rustc --print target-libdir --target "$1")" ]; then
  toolchain=$PWD/target/toolchain
  if [ ! -d "$toolchain/lib/rustlib/$1" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "error: Rust lacks a target; add it with: rustup target add $1" >&2
      exit 2
    fi
    verb=$([ -d "$toolchain" ] && echo install || echo create)
    micromamba "$verb" -y -q -p "$toolchain" -c conda-forge rust=1.96.0 "rust-std-$1=1.96.0"
  fi
  export PATH=$toolchain/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=gcc
fi
