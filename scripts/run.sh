#!/usr/bin/env bash
# run.sh [--dev] GAME [ARGUMENT...]
# Installs what a game or example needs, builds it and plays it. With no display, a game plays
# ten seconds of its demo instead. --dev plays it under `latido dev`.
. "$(dirname "$0")/common.sh"

dev=
if [ "$1" = --dev ]; then dev=$1 && shift; fi
game=$1
shift
cd "$root"
folder=$(grep -lE "latido_program\( *$game( |$)" games/*/CMakeLists.txt examples/*/CMakeLists.txt \
    2>/dev/null | sed 's|/CMakeLists.txt||' || true)
if [ -z "$folder" ]; then
    say "there is no game or example called '$game'; GAME can be one of:"
    sed -n 's/.*latido_program( *\([a-z0-9_-]*\).*/  \1/p' {games,examples}/*/CMakeLists.txt >&2
    exit 2
fi

needs="runtime sdl"
uses() { grep -qi "$1" "$folder/CMakeLists.txt"; }
if uses tiled; then needs+=" maps"; fi
if uses cglm; then needs+=" 3d opengl"; fi
if uses 'chipmunk\|glfw\|imgui'; then needs+=" examples"; fi
# shellcheck disable=SC2086
"$scripts/setup.sh" $needs --optional font online live
if [ -n "$dev" ]; then
    build release latido_tool
    exec build/bin/latido dev build --game "$game" -- "$@"
fi
build release "$game"
program=build/bin/$game

has_display() {
    [ "$(uname -s)" != Linux ] || [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}${SDL_VIDEO_DRIVER:-}" ]
}

# Passes the game's output on, with the line of JSON from --stats laid out as a table.
show_statistics() {
    awk '!/^\{.*\}$/ { print; next }
        { print "Frame statistics:"
          gsub(/[{}" ]/, "")
          count = split($0, fields, ",")
          for (i = 1; i <= count; i++) {
              split(fields[i], pair, ":")
              printf "  %-18s %s\n", pair[1], pair[2]
          } }'
}

if has_display || [[ $folder != games/* || " $* " =~ \ --(headless|help)\  ]]; then
    exec "$program" "$@"
elif [[ " $* " == *" --replay "* ]]; then
    say "there is no display, so the replay runs without a window"
    exec "$program" --headless "$@"
fi

screenshot=$root/build/$game.png previous=
for argument in "$@"; do
    if [ "$previous" = --screenshot ]; then screenshot=$argument; fi
    previous=$argument
done
say "there is no display, so $game plays ten seconds of its demo without a window"
"$program" --demo --headless --fps 60 --ticks 600 --stats --screenshot "$screenshot" "$@" |
    show_statistics
echo "Screenshot of the last tick: $screenshot"
