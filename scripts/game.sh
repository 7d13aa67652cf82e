#!/usr/bin/env bash
# game.sh run|dev|test|zip|windows|web [ARGUMENT...]
# Builds the CMake project in the current folder, after getting what that needs. The starter's
# Makefile calls it, and so does Latido's own. See docs/shipping.md.
. "$(dirname "$0")/common.sh"
. "$scripts/targets.sh"

command=${1:-}
shift || true
project=$(pwd -P)
platform=native tree=$project/build type=Release shipping=OFF
case $command in
run | test) ;;
dev) tree=$project/build-dev type=Debug ;;
zip) shipping=${SHIPPING:-OFF} ;;
windows | web) platform=$command tree=$project/build-$command shipping=${SHIPPING:-OFF} ;;
*) die "usage: $0 run|dev|test|zip|windows|web [ARGUMENT...]" ;;
esac

# The SDL3 of conda-forge plays only through PulseAudio, and a distribution's does not load without
# every sound and desktop library that it knows. One built here uses whichever a player has.
choose_sdl_for_players() {
    if [ "$(uname -s)" != Linux ] || [ -n "${SDL3_DIR:-}" ]; then return; fi
    local built
    built=$cache/sdl3-Linux-$(uname -m)
    if [ ! -f "$built/licenses/libsdl3.txt" ] || [ -f "$built/licenses/libiconv.txt" ]; then
        built=$cache/linux-$(uname -m)
    fi
    if [ -f "$built/licenses/libsdl3.txt" ] || { have apt-get && "$scripts/setup.sh" sdl-source &&
        "$scripts/build-source.sh" libsdl3 "$built"; }; then
        export LATIDO_BUNDLE_SDL=$built/lib/libSDL3.so.0
    else
        say "warning: the zip gets this machine's SDL3, which may need libraries that a player lacks"
    fi
}

# A game may call functions that the SDL3 it was linked with has, and the one in its zip lacks.
check_sdl_for_players() {
    if find "$tree"/zip/*/ -maxdepth 1 -type f -perm -u+x -exec ldd -r {} + 2>&1 |
        grep 'undefined symbol: SDL_' >&2; then
        die "the game needs a later SDL3 than 3.2; set SDL3_DIR to the one that it should carry"
    fi
}

use_platform "$platform"
provide_latido "$platform"

if [ "$platform" = native ]; then # the build folder would keep the SDL3 of an earlier command
    options+=(-USDL3_DIR)
    if [ -n "${SDL3_DIR:-}" ]; then find_sdl_in "$SDL3_DIR" && options+=(-DSDL3_DIR="$sdl"); fi
fi

say "building in ${tree##*/}/"
quietly cmake -S "$project" -B "$tree" -DCMAKE_BUILD_TYPE=$type -DSHIPPING="$shipping" -DLATIDO_GIT= \
    -Dlatido_DIR="$(echo "$latido"/lib*/cmake/latido)" "${options[@]}"

case $command in
run)
    build_targets game
    if [ -d "$tree/game.app" ]; then exec "$tree/game.app/Contents/MacOS/game" "$@"; fi
    exec "$tree/game" "$@"
    ;;
dev) exec "$latido/bin/latido" dev "$tree" -- "$@" ;;
test)
    build_targets all
    exec ctest --test-dir "$tree" --output-on-failure --no-tests=error "$@"
    ;;
zip) choose_sdl_for_players ;;
esac

build_targets zip
if [ -n "${LATIDO_BUNDLE_SDL:-}" ]; then check_sdl_for_players; fi
name=$(basename "$tree"/zip/*)
mkdir -p build
if [ "$platform" != native ]; then mv "$tree/$name.zip" build; fi
say "made build/$name.zip"
if [ "$platform" = web ]; then
    rm -rf build/web
    cp -R "$tree/zip/$name" build/web
    say "to try it: python3 -m http.server --bind 127.0.0.1 -d build/web"
fi
