#!/usr/bin/env bash
# Makes the download for the system in $1, such as Linux-X64, from the programs in the folder $2.
set -euo pipefail
declare -r system=$1 programs=$2 name=sokoforge-$1
project=$(dirname "$0")/..

# Finder starts only an application bundle without a terminal.
bundle() {
  local contents=Sokoforge.app/Contents assets=$project/crates/editor/assets version
  mkdir -p "$name/$contents"/{MacOS,Resources}
  mv "$name/sokoforge-editor" "$name/$contents/MacOS"
  ln -s $contents/MacOS/sokoforge-editor "$name"
  cp "$assets/Sokoforge.icns" "$name/$contents/Resources/sokoforge-editor.icns"
  version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$project/Cargo.toml" | head -1)
  sed "s/VERSION/$version/" "$assets/Info.plist" >"$name/$contents/Info.plist"
}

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
  if [[ $system == macOS-* ]]; then bundle; fi
  tar -czf "$name.tar.gz" "$name"
fi
