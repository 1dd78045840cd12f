# shellcheck shell=bash
# Sourced from the workspace's root. Its function builds into target/windows, for Wine.

# The toolchain comes without a standard library for this target, so that is built from its source.
build_for_windows() {
  local target=x86_64-pc-windows-gnu toolchain=$PWD/target/toolchain object
  local library=$toolchain/lib/rustlib/src/rust/library objects=$toolchain/lib/rustlib/$target/lib
  if [ ! -d "$library" ]; then
    micromamba "$([ -d "$toolchain" ] && echo install || echo create)" -y -q -p "$toolchain" \
      -c conda-forge rust=1.96.0 rust-src=1.96.0
  fi
  export PATH=$toolchain/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=gcc RUSTC_BOOTSTRAP=1
  mkdir -p "$objects"
  for object in rsbegin rsend; do
    [ -f "$objects/$object.o" ] ||
      rustc --target $target --emit=obj -o "$objects/$object.o" "$library/rtstartup/$object.rs"
  done
  CARGO_PROFILE_DEV_DEBUG=false cargo build --locked -Zbuild-std --target $target --target-dir target/windows "$@"
  # Wine 8 lacks the library from which Rust takes random bytes.
  x86_64-w64-mingw32-gcc -shared -x c -o target/windows/$target/debug/bcryptprimitives.dll - -ladvapi32 <<'C'
unsigned char __stdcall SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
C
}
