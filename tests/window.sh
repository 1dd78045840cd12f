#!/usr/bin/env bash
# Uses the editor in a real window: paints, plays, keeps the solution and saves; then kills it and
# recovers. Run it under a display, as in `xvfb-run -a tests/window.sh target/debug/sokoforge-editor`.
set -euo pipefail

editor=$1
folder=$(mktemp -d)
pack=$folder/pack.xsb
export XDG_DATA_HOME=$folder
trap 'kill -9 "${pid:-}" 2>/dev/null || true; rm -rf "$folder"' EXIT

start() {
  "$editor" "$pack" &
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

printf '; One\r\n#######\r\n#-----#\r\n#@$---#\r\n#-----#\r\n#######\r\n' >"$pack"
start
xdotool key --delay 60 Down Down Right Right Right Right period
# The board is in the middle of the space between the panels, 48 points to a square: this is B2.
xdotool mousemove --window "$window" 476 352 sleep 0.3 click 1 sleep 0.3
xdotool key --delay 60 F5 Right Right Return ctrl+s
printf '; One\r\n#######\r\n##----#\r\n#@$-.-#\r\n#-----#\r\n#######\r\n\r\nSolution 2/2\r\nRR\r\n' >"$folder/expected"
eventually cmp "$pack" "$folder/expected"

xdotool key --delay 60 Escape Right numbersign
eventually has_record '###---#'
kill -9 "$pid"
wait "$pid" 2>/dev/null || true
start
xdotool key ctrl+s
eventually grep -q '^###---#' "$pack"
echo "window: the saved file is right, also after a kill"
