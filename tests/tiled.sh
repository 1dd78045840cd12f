#!/usr/bin/env bash
# Has the real Tiled draw and save the maps that the program in $1 writes, and reads them back.
set -euo pipefail
program=$(realpath "$1")
levels=$(realpath "$(dirname "$0")/../levels")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
export QT_QPA_PLATFORM=offscreen HOME=$folder XDG_CONFIG_HOME=$folder XDG_RUNTIME_DIR=$folder

fail() {
  echo "tiled: $1" >&2
  exit 1
}

# All that is read of a level, but where it stands.
listing() {
  "$program" list --format json "$1" | sed -E 's/"path":"[^"]*","line":[0-9]+,//'
}

printf 'License: CC BY 4.0\n\n; <Dock> & "Co"\n  #####\n###   ##\n#@$ #. #\n# [].. #\n## * ###\n #####\n' >own.sok
printf 'Author: Zoë\nRules: warehouse\nComment:\nTwo\nlines\nComment-End:\n' >>own.sok
"$program" pick own.sok "$levels/starter.sok" --limit 3 -o all.sok 2>/dev/null
# No two tiles of it are alike, and none looks the same turned.
convert -size 64x96 xc:black -channel R -fx 'floor(i/16)/4' -channel G -fx 'floor(j/16)/6' \
  -channel B -fx '(i%16+2*(j%16))/256' -depth 8 skin.png

for level in 1 2 3; do
  "$program" render all.sok --level $level --skin skin.png --square 16 --no-caption ours.png
  for written in tmx tmj; do
    map=$level.$written
    "$program" convert all.sok --level $level --skin skin.png "$map" 2>/dev/null
    tmxrasterizer "$map" drawn.png
    convert drawn.png -background '#e9ebef' -flatten drawn.png
    compare -metric AE drawn.png ours.png null: 2>/dev/null || fail "$map is not drawn as we draw it"
    for saved in tmx:tmx json:tmj; do
      copy=saved-$level-$written.${saved#*:}
      tiled --export-map "${saved%:*}" "$map" "$copy"
      diff <(listing "$map") <(listing "$copy") || fail "$copy reads differently"
      if "$program" convert --force all.sok --level 1 "$copy" 2>/dev/null; then fail "$copy was overwritten"; fi
    done
  done
done
"$program" convert own.sok plain.tmx 2>/dev/null
tmxrasterizer plain.tmx drawn.png
[ "$(identify -format '%wx%h' drawn.png)" = 384x288 ] || fail "a map in our own tiles is not drawn"
listing saved-1-tmj.tmx | grep -q '"title":"<Dock> & \\"Co\\"","author":"Zoë","rules":"warehouse"' || fail "properties are lost"
"$program" lint --solve --allow duplicate-level --allow duplicate-title saved-[23]-*
