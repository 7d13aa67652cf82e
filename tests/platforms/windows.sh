#!/usr/bin/env bash
# windows.sh NATIVE_PONG: runs in the folder that scripts/check-windows.sh lays out, on an X server.
set -euo pipefail
export LC_ALL=C.UTF-8 LATIDO_SAVE_DIR=saves SDL_AUDIO_DRIVER=dummy
native=$1 games="año 1" match="partida ñ Vòng.ltr"
. "$(dirname "$0")/support.sh"

linux=$("$native" --headless --stats --replay "$match" | hash_of)
windows=$(wine "$games/pong.exe" --headless --stats --replay "$match" | hash_of)
same "a recording from Linux replays to the same hash" "$windows" "$linux"
wine "$games/latido.exe" replay "$match" | grep Pong

wine "$games/pong.exe" --players 2 --stats --record keys.ltr >stats.json &
game=$!
window=$(xdotool search --sync --onlyvisible --name '^Pong$')
xdotool windowfocus --sync "$window" keydown w sleep 1 keyup w
# Q quits only from the pause menu, which a change of focus may have opened already.
while kill -0 $game 2>/dev/null; do
    xdotool windowfocus "$window" key p sleep 0.5 key q sleep 0.5 2>/dev/null || true
done
wait $game
windows=$(hash_of <stats.json)
linux=$("$native" --headless --stats --replay keys.ltr | hash_of)
same "Pong takes keys, and Linux replays what they did" "$windows" "$linux"

wine visits.exe --headless --ticks 1 >/dev/null
same "a save is there on the next run" "$(wine visits.exe --headless --ticks 1 | tr -d '\r')" "visit 2"

# wine takes this folder for a share on a network.
mkdir -p share "$WINEPREFIX/dosdevices/unc/latido-test"
ln -sfn "$PWD/share" "$WINEPREFIX/dosdevices/unc/latido-test/share"
same "a save waits for a scanner, on a network path" \
    "$(LATIDO_SAVE_DIR='\\latido-test\share\a\b' wine held.exe --headless | tr -d '\r')" saved

status=0
wine "$games/pong.exe" --no-such-flag 2>/dev/null || status=$?
same "wrong usage exits with 2" $status 2

for program in "$games"/*.exe; do
    [ "$program" != "$games/latido.exe" ] || continue
    wine "$program" --demo --ticks 60 2>log
    same "$(basename "$program") plays its demo without a complaint" "$(grep -iE 'error|warning' log)" ""
done
