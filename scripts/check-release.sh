#!/usr/bin/env bash
# Builds release 1.0.0's games, examples and starter, as git has them, against today's installed
# library. Those games and today's must then play the recordings that were made with that release.
. "$(dirname "$0")/common.sh"
cd "$root"

release=2a607a1
games=(pong swarm platformer meadow)

"$scripts/setup.sh" git runtime font online maps 3d examples opengl sdl
git cat-file -e "$release^{commit}" 2>/dev/null ||
    die "this needs commit $release, so a clone with its history: try git fetch --unshallow"
build release libraries "${games[@]}"
make_scratch
quietly cmake --install build --component Unspecified --prefix "$scratch/prefix"
mkdir "$scratch/old"
git archive $release games examples starter | tar -x -C "$scratch/old"

say "building the programs of $release"
quietly cmake -S tests/compat/release -B "$scratch/build" -DOLD="$scratch/old" \
    -DCMAKE_PREFIX_PATH="$scratch/prefix"
quietly cmake --build "$scratch/build" --parallel "$jobs"
old=$scratch/build/bin

export LATIDO_SAVE_DIR=$scratch/saves
for game in "${games[@]}"; do
    quietly tests/compat/play.sh "$old/$game"
    quietly tests/compat/play.sh "build/bin/$game"
done
for program in "${games[@]}" chipmunk sprites square text game; do
    quietly "$old/$program" --headless --ticks 60 --screenshot "$scratch/$program.png"
done
quietly "$old/bare_window" --headless --ticks 60
quietly "$old/server" 3
for program in glfw_loop sdl_loop; do
    [ -x "$old/$program" ] || die "$program was not built"
done
say "the programs and recordings of $release still work"
