#!/usr/bin/env bash
# bench.sh [ARGUMENT...]: runs every benchmark, and fails if one misses a target.
. "$(dirname "$0")/common.sh"

"$scripts/setup.sh" runtime font online relay maps 3d bench opengl screen sdl
build release programs

missed=
for program in "$tree"/bin/bench-*; do
    say "$(basename "$program") $*"
    "$program" "$@" || missed+=" $(basename "$program")"
done
[ -z "$missed" ] || die "missed a target or failed:$missed"
