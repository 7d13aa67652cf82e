#!/usr/bin/env bash
# editing.sh CMAKE BUILD_FOLDER [--quick]: times edits to the starter, from the save until the game
# runs them, beside a plain rebuild of the same edits. See docs/benchmarks/editing.md.
set -euo pipefail
export LC_ALL=C
cmake=$1 tree=$2 rounds=9
if [ "${3:-}" = --quick ]; then rounds=3; fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$(dirname "$0")/../../starter" "$scratch/game"
cd "$scratch/game"
"$cmake" --install "$tree" --prefix ../prefix >/dev/null
"$cmake" -S . -B build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
"$cmake" --build build >/dev/null

# Every edit is new, so that no compiler cache has seen it.
edit() {
    if [ "$1" = rules ]; then
        sed -i "s/define SPEED [0-9.]*/define SPEED $RANDOM.$RANDOM/" rules.c
    else
        sed -i "s/^typedef struct world {/& int32_t added$RANDOM$RANDOM;/" game.h
    fi
}
now_ms() { echo $((${EPOCHREALTIME/./} / 1000)); }
median() { sort -n "$1" | sed -n "$(((rounds + 1) / 2))p"; }

for kind in rules field; do
    for _ in $(seq $rounds); do
        start=$(now_ms)
        edit $kind
        "$cmake" --build build --parallel >/dev/null
        echo $(($(now_ms) - start)) >>../$kind.plain
    done
done

"$cmake" --build build --target game-live-host >/dev/null
mkfifo ../output
../prefix/bin/latido dev build -- --headless --fps 60 >../output 2>&1 &
dev=$!
trap 'kill $dev; wait $dev; rm -rf "$scratch"' EXIT
exec 3<../output
await_reload() {
    while read -r -t 60 -u 3 line; do
        if [[ $line =~ ^Reloaded.*\ in\ ([0-9.]+)\ ms ]]; then return; fi
    done
    return 1
}
sleep 3 # for the game to start

missed=0
printf '%-22s %14s %14s %14s\n' "median ms" "save to reload" "of it, Latido" "plain rebuild"
for kind in rules field; do
    for _ in $(seq $rounds); do
        start=$(now_ms)
        edit $kind
        await_reload
        echo $(($(now_ms) - start)) >>../$kind.live
        echo "${BASH_REMATCH[1]}" >>../$kind.own
    done
    live=$(median ../$kind.live) own=$(median ../$kind.own)
    printf '%-22s %14s %14s %14s\n' "$kind" "$live" "$own" "$(median ../$kind.plain)"
    if [ "$live" -ge 1000 ] || [ "${own%.*}" -ge 50 ]; then missed=1; fi
done
echo "targets: under 1,000 ms, and under 50 ms of it Latido's"
exit $missed
