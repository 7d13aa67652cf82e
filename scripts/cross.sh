#!/usr/bin/env bash
# cross.sh windows: makes build/latido-VERSION-windows-x86_64.zip.
# cross.sh web: makes build/web/, with a page for each 2D game.
# SDL3_DIR names your own SDL3 for that platform. Without it, SDL3 is built once into the cache,
# as the map libraries are.
. "$(dirname "$0")/common.sh"
. "$scripts/targets.sh"

platform=$1
prefix=$cache/$platform tree=$root/build-$platform
"$scripts/setup.sh" runtime --optional font 3d
case $platform in
windows) use_mingw ;;
web) use_emscripten ;;
*) die "no such platform: $platform" ;;
esac

sdl=${SDL3_DIR:-}
unset SDL3_DIR # so that the builds below do not take it for the host's
if [ -z "$sdl" ]; then
    "$scripts/build-source.sh" libsdl3 "$prefix" --toolchain "$toolchain" ||
        die "could not build SDL3; set SDL3_DIR to a build of it for $platform"
    sdl=$prefix
fi
# SDL's own MinGW archive has a folder for each processor.
for folder in "$sdl"{/x86_64-w64-mingw32/lib/cmake/SDL3,/lib/cmake/SDL3,,/cmake}; do
    if [ -f "$folder/SDL3Config.cmake" ]; then config=$(cd "$folder" && pwd); break; fi
done
[ -n "${config:-}" ] || die "there is no SDL3Config.cmake in $sdl"

for package in zlib expat cjson; do
    "$scripts/build-source.sh" $package "$prefix" --toolchain "$toolchain" ||
        { say "going on without the map libraries, and so without the platformer"; break; }
done

# cglm is only headers, so the host's copy serves.
if [ -d /usr/include/cglm ] && [ ! -d "$prefix/include/cglm" ]; then
    mkdir -p "$prefix/include"
    cp -R /usr/include/cglm "$prefix/include"
fi

say "building in build-$platform/"
PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig PKG_CONFIG_PATH='' quietly cmake -S "$root" -B "$tree" \
    --toolchain "$toolchain" -DCMAKE_FIND_ROOT_PATH="$prefix" -DSDL3_DIR="$config" \
    -DCMAKE_BUILD_TYPE=Release -DLATIDO_RUNTIME=ON -DLATIDO_INSTALL=OFF \
    -DLATIDO_WERROR="${LATIDO_WERROR:-OFF}"
build_targets pong # alone, or the games would race to copy SDL3.dll
build_targets games

# bundle FOLDER
bundle() {
    rm -rf "$1"
    quietly cmake --install "$tree" --component bundle --prefix "$1" --strip
    if [ -d "$prefix/licenses" ]; then cp "$prefix"/licenses/* "$1/licenses"; fi
}

links() {
    for file in "$@"; do printf '<a href="%s">%s</a> ' "$file" "$(basename "${file%.*}")"; done
}

mkdir -p "$root/build"
if [ "$platform" = windows ]; then
    name=latido-$(version)-windows-x86_64
    bundle "$tree/$name"
    add_archive_texts "$tree/$name"
    cmake -E chdir "$tree" cmake -E tar cf "$root/build/$name.zip" --format=zip "$name"
    say "made build/$name.zip"
else
    bundle "$root/build/web"
    cd "$root/build/web"
    games=$(links ./*.html) notices=$(links licenses/*)
    sed "s|<!-- games -->|$games|; s|<!-- notices -->|$notices|" "$root/cmake/web-index.html" >index.html
    say "made build/web/; serve it with: python3 -m http.server --bind 127.0.0.1 -d build/web"
fi
