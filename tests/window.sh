#!/usr/bin/env bash
# Uses the editor in a real window: paints, plays, keeps the solution and saves; is killed and recovers;
# loses its file and its folder; is closed while minimised. It needs xdotool, openbox and wmctrl.
# Run it under a display, as in
# `xvfb-run -a -s '-screen 0 1280x800x24 -noreset' tests/window.sh target/debug/sokoforge-editor`.
set -euo pipefail

editor=$(realpath "$1")
folder=$(mktemp -d)
pack=$folder/packs/pack.xsb
export XDG_DATA_HOME=$folder
trap 'kill -9 ${pid:+"$pid"} ${manager:+"$manager"} 2>/dev/null || true; rm -rf "$folder"' EXIT

# The path is relative, so that removing the folder also takes the working folder away.
start() {
  (cd "$folder/packs" && exec "$editor" pack.xsb) &
  pid=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --pid "$pid" --name 'pack.xsb - Sokoforge')
  xdotool windowfocus --sync "$window"
}

# Waits up to 30 seconds for a command to succeed.
eventually() {
  for _ in $(seq 300); do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 0.1
  done
  "$@"
}

has_record() {
  grep -qF "$1" "$folder"/sokoforge/recovery/*.json
}

crash() {
  kill -9 "$pid"
  wait "$pid" 2>/dev/null || true
}

has_title() {
  [ "$(xdotool getwindowname "$window")" = "$1 - Sokoforge" ]
}

is_shown() {
  xdotool search --onlyvisible --all --pid "$pid" --name Sokoforge
}

has_ended() {
  ! kill -0 "$pid"
}

is_minimised() {
  ! is_shown
}

mkdir "$folder/packs"
printf '; One\r\n#######\r\n#-----#\r\n#@$---#\r\n#-----#\r\n#######\r\n' >"$pack"
start
xdotool key --delay 60 Down Down Right Right Right Right period
# The board is in the middle of the space between the panels, 56 points to a square: this is B2.
xdotool mousemove --window "$window" 460 344 sleep 0.3 click 1 sleep 0.3
xdotool key --delay 60 F5 Right Right Return ctrl+s
printf '; One\r\n#######\r\n##----#\r\n#@$-.-#\r\n#-----#\r\n#######\r\n\r\nSolution 2/2 (by hand)\r\nRR\r\n' >"$folder/expected"
eventually cmp "$pack" "$folder/expected"

xdotool key --delay 60 Escape Right numbersign
eventually has_record '###---#'
crash
start
xdotool key ctrl+s
eventually grep -q '^###---#' "$pack"
echo "window: the saved file is right, also after a kill"

eventually has_title pack.xsb
rm -r "$folder/packs"
eventually has_title '*pack.xsb'
mkdir "$folder/packs"
sed 's/One/Two/' "$folder/expected" >"$pack"
eventually has_title pack.xsb
echo "window: the watch survives a folder that is removed and made again"

# Only a pack that was reloaded has this title.
rm "$pack"
eventually has_record '; Two'
crash
start
xdotool key ctrl+s
eventually grep -q '^; Two' "$pack"
echo "window: a deleted pack comes back after a kill"

openbox --sm-disable &
manager=$!
disown "$manager"
eventually wmctrl -m
crash
start
xdotool key --delay 60 Down Right Right numbersign
eventually has_title '*pack.xsb'
xdotool windowminimize "$window"
eventually is_minimised
wmctrl -i -c "$window"
eventually is_shown
xdotool windowactivate --sync "$window" sleep 0.5 key Return
eventually grep -q '^###---#' "$pack"
eventually has_ended
echo "window: closing it while minimised asks, and saves"
