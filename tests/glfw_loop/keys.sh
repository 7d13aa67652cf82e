#!/usr/bin/env bash
# keys.sh PROGRAM: a held key moves the square, and each tap counts once, however short it is.
set -euo pipefail

timeout 60 "$1" >result.txt &
game=$!
trap 'kill $game 2>/dev/null || true' EXIT
window=$(timeout 60 xdotool search --sync --onlyvisible --name 'under GLFW')
xdotool windowfocus --sync "$window"
# GLFW takes presses of one key in the same millisecond for an echo, hence the delay.
xdotool key --delay 25 space space space
xdotool keydown Right sleep 0.5 key Escape
wait $game

cat result.txt
read -r _ _ _ x _ y _ flips _ < <(tr -d , <result.txt)
[ "$x" -gt 100 ] && [ "$y" = 100 ] && [ "$flips" = 3 ]
