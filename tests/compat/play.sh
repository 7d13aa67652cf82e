#!/usr/bin/env bash
# play.sh PROGRAM [--corrected]: plays that game's recordings from release 1.0.0, which must end on
# the hashes that they ended on then. GAME-played.ltr has keys and a mouse; GAME-demo.ltr is run afresh
# as well. --corrected adds those that only today's games can keep.
set -euo pipefail
program=$1 folder=$(dirname "$0")/1.0.0
game=$(basename "$program")
LATIDO_SAVE_DIR=$(mktemp -d)
export LATIDO_SAVE_DIR
trap 'rm -rf "$LATIDO_SAVE_DIR"' EXIT

# expect RECORDING FLAG...
expect() {
    local hash stats
    hash=$(grep "^$1 " "$folder/hashes.txt" | cut -d' ' -f2)
    stats=$("$program" --headless --stats "${@:2}")
    if [[ $stats != *"\"hash\":\"$hash\""* ]]; then
        echo "$game ${*:2}: expected the hash $hash, but got $stats" >&2
        exit 1
    fi
}

expect "$game-played.ltr" --replay "$folder/$game-played.ltr"
expect "$game-demo.ltr" --replay "$folder/$game-demo.ltr"
expect "$game-demo.ltr" --demo --seed 7 --ticks 5400

# These meet what has since been corrected: drops on the second level's lifts, and in lifts.tmx a
# platform that slides along a seam of the ground, and a large tile.
if [[ ${2:-} == --corrected && $game == platformer ]]; then
    expect platformer-drops.ltr --replay "$folder/platformer-drops.ltr"
    expect platformer-lifts.ltr --replay "$folder/platformer-lifts.ltr" --level "$folder/lifts.tmx"
fi
