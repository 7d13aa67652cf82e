#!/usr/bin/env bash
# Unpacks what `make windows` built and plays it under wine: see tests/platforms/windows.sh.
. "$(dirname "$0")/common.sh"
. "$scripts/targets.sh"

"$scripts/setup.sh" screen opengl runtime sdl
use_wine
build release pong
quietly cmake --build "$root/build-windows" --target visits held

make_scratch
cd "$scratch"
cmake -E tar xf "$root/build/latido-$(version)-windows-x86_64.zip"
mv latido-* "año 1"
cp "$root"/build-windows/bin/{visits,held}.exe .
cp "año 1"/*.dll .
cp "$root/tests/pong/match.ltr" "partida ñ Vòng.ltr"
"$scripts/with-screen.sh" timeout 900 "$root/tests/platforms/windows.sh" "$root/build/bin/pong"
