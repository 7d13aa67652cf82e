#!/usr/bin/env bash
# Uses a copy of the starter as a newcomer would, with Latido fetched and then installed: gives it
# a map and a shader, and builds all three zips. tests/platforms/starter/play.sh then plays them.
. "$(dirname "$0")/common.sh"
. "$scripts/targets.sh"

"$scripts/setup.sh" git screen opengl pictures node browser runtime font online relay maps sdl
use_wine
# Builds of the same sources are shared through the cache, so after these none is compiled again.
for platform in native windows web; do
    (use_platform $platform && provide_latido $platform)
done
build release libraries latido_tool
make_scratch
cd "$scratch"
copy_checkout repository
quietly cmake --install "$root/build" --prefix prefix
project="Ana's game [jam] & co@2"
cp -R "$root/starter" "$project"
cd "$project"

say "with Latido fetched: a recording is checked, outdated by an edit, and renewed"
quietly make test LATIDO_GIT="file://$scratch/repository"
sed -i 's/SPEED 220/SPEED 240/' rules.c
if make test >log 2>&1; then die "make test passed, though the rules have changed"; fi
grep -q 'coins.ltr.*Failed' log || die "make test failed otherwise: $(cat log)"
quietly make renew
quietly make test
rm -rf .latido build

say "with Latido installed: a map, a shader, and the three zips"
export CMAKE_PREFIX_PATH=$scratch/prefix
cp "$root"/tests/tiled/maps/{zstd.tmx,sheet.tsx,sheet.png} "$root/tests/platforms/starter/green.glsl" assets
cp "$root/tests/platforms/starter/extras.c" .
sed -i 's/^add_executable(game /&extras.c /' CMakeLists.txt
sed -i 's/= load,/= load_extras, .renderer = LT_RENDERER_OPENGL,/; s/= draw,/= draw_extras,/
    1a bool load_extras(lt_app *, void *);\nvoid draw_extras(const void *, const void *, lt_frame *);' main.c
quietly make zip windows web

# unpack PLATFORM NOTICE...: into a folder of that name, which must hold those licences.
unpack() {
    local folder=$scratch/$1 notice
    mkdir "$folder"
    cmake -E chdir "$folder" cmake -E tar xf "$PWD"/build/game-*-"$1"*.zip
    if [ "$1" != web ]; then mv "$folder"/game-*/* "$folder"; fi
    grep -qE 'start game|index.html' "$folder/README.txt" || die "the $1 zip does not say how to start"
    for notice in latido sdl3 stb minimp3 noto expat cjson zlib zstd sodium "${@:2}"; do
        grep -qiE 'copyright|CC0' "$folder"/licenses/*"$notice"* || die "the $1 zip lacks the licence of $notice"
    done
}
unpack linux enet
unpack windows enet mingw
unpack web emscripten musl
cp tests/coins.ltr "$scratch"
cp tests/coins.ltr "$scratch/web"

cd "$scratch"
rm -rf "$project"
mv prefix moved
if ldd linux/game | grep -F -e "$root/" -e "$cache/" -e 'not found'; then die "the game does not stand alone"; fi
"$scripts/with-screen.sh" timeout 600 "$root/tests/platforms/starter/play.sh" moved/bin/latido
say "the starter ships to all three"
