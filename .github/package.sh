#!/usr/bin/env bash
# Makes the download for the system in $1, such as Linux-X64, from the programs in the folder $2.
set -euo pipefail
declare -r system=$1 programs=$2 name=sokoforge-$1
project=$(dirname "$0")/..

mkdir -p "$name/levels"
cp "$project"/{README.md,LICENSE} "$name"
cp -R "$project/docs" "$name"
cp "$project"/levels/*.sok "$name/levels"
if [[ $system == Windows-* ]]; then
  cp "$programs"/sokoforge{,-editor}.exe "$name"
  7z a -tzip "$name.zip" "$name"
else
  cp "$programs"/sokoforge{,-editor} "$name"
  if [[ $system == Linux-* ]]; then cp "$project"/crates/editor/assets/sokoforge-editor.* "$name"; fi
  tar -czf "$name.tar.gz" "$name"
fi
