# The tools and libraries for each platform, and how to run what they build. Needs common.sh.
# shellcheck shell=bash disable=SC2034,SC2154

# Sets $toolchain for 64-bit Windows.
use_mingw() {
    "$scripts/setup.sh" mingw
    toolchain=$root/cmake/mingw-w64.cmake
}

# Gives wine a prefix of its own in the cache, so that the user's is left alone.
use_wine() {
    "$scripts/setup.sh" wine
    export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d"
    if [ ! -f "$WINEPREFIX/ready" ]; then
        say "preparing wine in $WINEPREFIX"
        mkdir -p "$WINEPREFIX"
        quietly env -u DISPLAY wine wineboot --init
        touch "$WINEPREFIX/ready"
    fi
}

# Sets $toolchain for the web, and puts emcc and node on the PATH: the user's own, unless they are
# older than the release that we test with, which conda-forge then supplies.
use_emscripten() {
    local tested=3.1.58 own='' conda env=$cache/emscripten
    if have emcc; then own=$(emcc -dumpversion 2>/dev/null); fi
    if [ "$(printf '%s\n' $tested "$own" | sort -V | sed -n 1p)" != $tested ]; then
        if [ ! -f "$env/ready" ]; then
            conda=$(find_conda) || die "the web needs Emscripten $tested or later: put its emcc" \
                "on the PATH (https://emscripten.org), or install micromamba, mamba or conda"
            say "fetching Emscripten $tested (2 GB) from conda-forge with $conda, into $env"
            rm -rf "$env"
            quietly "$conda" create --yes --prefix "$env" --override-channels -c conda-forge \
                emscripten=$tested
            touch "$env/ready"
        fi
        export PATH=$env/bin:$PATH
    fi
    toolchain=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake
}

# Sets $sdl to the folder of SDL3Config.cmake for another platform: SDL3_DIR's, or the cache's.
find_cross_sdl() {
    local from=${SDL3_DIR:-}
    unset SDL3_DIR # so that no build takes it for the host's
    if [ -z "$from" ]; then
        from=$cache/$1
        "$scripts/build-source.sh" libsdl3 "$from" --toolchain "$toolchain" ||
            die "could not build SDL3; set SDL3_DIR to a build of it for $1"
    fi
    find_sdl_in "$from"
}

find_sdl_in() {
    local from=$1
    # SDL's own MinGW archive has a folder for each processor.
    for sdl in "$from"{/x86_64-w64-mingw32/lib/cmake/SDL3,/lib/cmake/SDL3,/lib64/cmake/SDL3,,/cmake}; do
        if [ -f "$sdl/SDL3Config.cmake" ]; then sdl=$(cd "$sdl" && pwd); return; fi
    done
    die "there is no SDL3Config.cmake in $from"
}

# use_platform native|windows|web: gets its compiler and every library that Latido can use. Sets
# $options to the arguments for CMake, and $lacking to what could not be had.
use_platform() {
    local prefix=$cache/$1 package packages="zlib expat cjson libzstd libsodium" sdl
    options=(--no-warn-unused-cli) lacking=''
    if [ "$1" = native ]; then
        "$scripts/setup.sh" runtime sdl
        "$scripts/setup.sh" font online relay maps live || {
            say "going on without them"
            lacking=$("$scripts/setup.sh" font online relay maps live 2>&1 | tail -n 1 || true)
        }
        return
    fi

    "$scripts/setup.sh" runtime --optional font
    if [ "$1" = windows ]; then use_mingw; packages+=" enet"; else use_emscripten; fi
    find_cross_sdl "$1"
    for package in $packages; do
        "$scripts/build-source.sh" "$package" "$prefix" --toolchain "$toolchain" ||
            { say "going on without $package"; lacking+=" $package"; }
    done
    # cglm is only headers, so the host's copy serves.
    if [ -d /usr/include/cglm ] && [ ! -d "$prefix/include/cglm" ]; then
        mkdir -p "$prefix/include"
        cp -R /usr/include/cglm "$prefix/include"
    fi
    export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig PKG_CONFIG_PATH=''
    options+=(--toolchain "$toolchain" -DCMAKE_FIND_ROOT_PATH="$prefix" -DSDL3_DIR="$sdl")
}

# Prints a name that changes when anything that goes into a build of Latido does.
source_key() {
    (cd "$root" && find CMakeLists.txt cmake include src tools -type f -print0 | LC_ALL=C sort -z |
        xargs -0 cmake -E sha256sum && echo "$lacking" "${CC:-}" && version) |
        cmake -E sha256sum /dev/stdin | cut -c 1-16
}

# Follows use_platform. Sets $latido to a prefix where this Latido is installed for the platform.
# Unless that is so already, it is built into the cache, once for all the games that use it.
provide_latido() {
    if [ "$1" = native ] && [ ! -d "$root/games" ]; then # this is share/latido of an installation
        latido=$(cd "$root/../.." && pwd)
        return
    fi
    latido=$cache/builds/$1-$(source_key)
    [ -d "$latido" ] || install_latido "$1"
    touch "$latido"
}

install_latido() (
    lock_cache "${latido##*/}"
    [ ! -d "$latido" ] || exit 0
    local parts=(libraries) components=(Unspecified) developer=ON component
    tree=$root/build-$1
    if [ "$1" = native ]; then
        tree=$root/build parts+=(latido_tool) components+=(tool)
    elif [ ! -d "$root/games" ]; then
        make_scratch
        tree=$scratch parts=(all) developer=OFF
    fi
    say "building Latido into $latido"
    quietly cmake -S "$root" -B "$tree" -DCMAKE_BUILD_TYPE=Release -DLATIDO_RUNTIME=ON \
        -DLATIDO_INSTALL=ON -DLATIDO_DEVELOPER=$developer "${options[@]}" \
        ${LATIDO_WERROR:+"-DLATIDO_WERROR=$LATIDO_WERROR"}
    build_targets "${parts[@]}"
    rm -rf "$latido.partial"
    for component in "${components[@]}"; do
        DESTDIR='' quietly cmake --install "$tree" --prefix "$latido.partial" --component "$component"
    done
    mv "$latido.partial" "$latido"
    rm -f "$cache/${latido##*/}.lock"
    find "$cache/builds" -mindepth 1 -maxdepth 1 -mtime +30 -exec rm -rf {} + # unused for so many days
)
