#!/usr/bin/env bash
# check-web.sh [PATTERN]
# Plays what `make web` built in headless Chromium: see tests/platforms/web.mjs.
. "$(dirname "$0")/common.sh"
. "$scripts/targets.sh"

"$scripts/setup.sh" node browser runtime sdl
build release pong latido_tool
(use_emscripten && quietly cmake --build "$root/build-web" --target visits visits-inline pictures)

make_scratch
cp -R "$root/build/web" "$scratch/site"
cp "$root"/build-web/bin/{visits,visits-inline,pictures}.* "$root/tests/pong/match.ltr" "$scratch/site"
timeout 900 node "$root/tests/platforms/web.mjs" "$scratch/site" "$root/build/bin" "$scratch" "${1:-}"
