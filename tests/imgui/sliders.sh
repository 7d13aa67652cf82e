#!/usr/bin/env bash
# sliders.sh PROGRAM: dragging a slider reaches the rules, and a replay with no panel ends the same.
set -euo pipefail

rm -f tuned.ltr
timeout 200 "$1" --record tuned.ltr 2>played.txt &
game=$!
trap 'kill $game 2>/dev/null || true' EXIT
window=$(timeout 100 xdotool search --sync --onlyvisible --name Sliders)
xdotool windowfocus --sync "$window"

# A recording grows with every tick, so this waits for frames however slow they are.
let_frames_pass() {
    local size
    for _ in 1 2 3; do
        size=$(stat -c %s tuned.ltr)
        while [ "$(stat -c %s tuned.ltr)" = "$size" ]; do kill -0 $game && sleep 0.05; done
    done
}
for action in "mousemove --window $window 120 56" "mousedown 1" \
    "mousemove --window $window 600 56" "mouseup 1"; do
    let_frames_pass
    # shellcheck disable=SC2086
    xdotool $action
done
let_frames_pass
xdotool key Escape
wait $game

"$1" --headless --replay tuned.ltr 2>replayed.txt
for result in played.txt replayed.txt; do
    grep -F 'gravity 2000, wind 0, bounce 0.90' $result || { cat $result && exit 1; }
done
