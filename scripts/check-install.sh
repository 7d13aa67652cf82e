#!/usr/bin/env bash
# Uses Latido as others will, from outside the checkout and with no cache to fall back on: a moved
# installation through CMake and pkg-config, FetchContent, and the archive.
. "$(dirname "$0")/common.sh"

"$scripts/setup.sh" git opengl runtime font maps live sdl
make_scratch
"$scripts/install.sh" "$scratch/first"
"$scripts/package.sh"
"$root/tests/platforms/macos/check.sh"
cd "$scratch"
mv first prefix
cp -R "$root/tests/api/consumer" .
cp "$root/tests/api/square.c" consumer/latido.c
export LATIDO_CACHE=$scratch/no-cache LATIDO_SAVE_DIR=$scratch/saves

# With these, gcc fuses multiplies and adds unless Latido's flags reach the program.
export CFLAGS="-O2 -march=native"

try_programs() {
    "$1/use-core"
    quietly "$1/use-latido" --headless --ticks 10
    "$1/use-tiled"
}

# Fails if a program loads a library from the checkout or the cache.
stands_alone() {
    if ldd "$1" | grep -F -e "$root/" -e "$cache/" -e 'not found'; then die "$1 does not stand alone"; fi
}

# plays PROGRAM [ARGUMENT...]: with no warning, so with all its assets.
plays() {
    stands_alone "$1"
    local said
    said=$("$@" --headless --ticks 60 --screenshot shot.png 2>&1 >/dev/null) || die "$1 failed: $said"
    if echo "$said" | grep -E 'error|warning'; then die "$1 complained"; fi
}

make_project() {
    quietly cmake -S "$1" -B "$2" "${@:3}"
    quietly cmake --build "$2" --parallel "$jobs"
}

say "a moved installation names no place on this machine"
if grep -rIlF -e "$root" -e "$cache" -e "$scratch" prefix; then die "these files do"; fi
stands_alone prefix/bin/latido
quietly prefix/bin/latido --help

for shared in OFF ON; do
    say "find_package, with latido_SHARED_LIBS=$shared"
    make_project consumer found-$shared -DCMAKE_PREFIX_PATH="$scratch/prefix" \
        -DPARTS='core;latido;tiled' -Dlatido_SHARED_LIBS=$shared
    try_programs found-$shared
done
[[ $(ldd found-ON/use-core) == *liblatido* && $(ldd found-OFF/use-core) != *liblatido* ]] ||
    die "latido_SHARED_LIBS chose the wrong kind"
make_project consumer found-core -DCMAKE_PREFIX_PATH="$scratch/prefix" -DPARTS=core \
    -DCMAKE_DISABLE_FIND_PACKAGE_SDL3=ON

say "pkg-config"
PKG_CONFIG_PATH=$(echo "$scratch"/prefix/lib*/pkgconfig):${PKG_CONFIG_PATH:-}
export PKG_CONFIG_PATH
mkdir by-hand
for part in core:latido-core latido:latido tiled:latido-tiled; do
    # shellcheck disable=SC2046,SC2086
    cc $CFLAGS "consumer/${part%:*}.c" -o "by-hand/use-${part%:*}" \
        $(pkg-config --cflags --libs "${part#*:}")
done
try_programs by-hand

say "FetchContent, of the core with no other package and then of the runtime"
copy_checkout repository
export CFLAGS=-O0 # only to save time
make_project consumer fetched -DREPOSITORY="file://$scratch/repository" -DPARTS=core \
    -DCMAKE_DISABLE_FIND_PACKAGE_SDL3=ON
fetched/use-core
make_project consumer fetched -DPARTS='core;latido;tiled' -DCMAKE_DISABLE_FIND_PACKAGE_SDL3=OFF \
    -DCMAKE_PREFIX_PATH="$(echo "$scratch"/prefix/lib*/latido/sdl3)"
try_programs fetched
if find fetched/_deps/latido-build -name games -o -name tests -o -path '*/tools/latido' | grep .; then
    die "FetchContent brought more than the libraries"
fi

say "the archive"
mkdir "año 2"
tar -xzf "$root/build/latido-$(version)"-*.tar.gz -C "año 2" --strip-components 1
grep -q 'need glibc 2\.' "año 2/README.txt" || die "the archive does not state its glibc"
for notice in latido libsdl3 stb fonts-noto-mono; do
    grep -qi copyright "año 2/licenses/$notice.txt" || die "the archive lacks the licence of $notice"
done
quietly "año 2/latido" --help
for game in "$root"/games/*/CMakeLists.txt; do
    plays "año 2/$(basename "$(dirname "$game")")" --demo
done
say "every way in works"
