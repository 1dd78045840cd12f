#!/usr/bin/env bash
# Puts sokoforge into $1/bin: the download of the release $TAG from $RELEASES if there is one for this
# system, and else a build of the sources that this script came with.
set -euo pipefail
declare -r root=$1 name=sokoforge-$RUNNER_OS-$RUNNER_ARCH
declare archive=$name.tar.gz program=sokoforge
if [[ $RUNNER_OS == Windows ]]; then archive=$name.zip program=sokoforge.exe; fi
sources=$(cd "$(dirname "$0")/../../.." && pwd)

fetch() {
  curl --fail --silent --location --retry 2 --output "$1" "$RELEASES/$TAG/$1"
}

mkdir -p "$root/bin"
cd "$root"
if [[ $TAG != v* ]] || ! fetch SHA256SUMS || ! fetch "$archive"; then
  echo "There is no download of $name for '$TAG', so it is built."
  exec cargo install --locked --path "$sources" --root .
fi

# macOS has no sha256sum, and Windows no shasum.
read -r sum _ < <(openssl dgst -sha256 -r "$archive")
if ! grep --quiet --fixed-strings --line-regexp "$sum  $archive" SHA256SUMS; then
  echo "::error title=sokoforge::$archive does not have the checksum that its release gives"
  exit 2
fi
if [[ $archive == *.zip ]]; then unzip -q -o "$archive"; else tar -xzf "$archive"; fi
cp "$name/$program" bin
