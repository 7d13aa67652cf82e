# The tools for other platforms, and how to run what they build. Needs common.sh.
# shellcheck shell=bash disable=SC2034,SC2154

# Sets $toolchain for 64-bit Windows.
use_mingw() {
    "$scripts/setup.sh" mingw
    toolchain=$root/cmake/mingw-w64.cmake
}

# Gives wine a prefix of its own in the cache, so that the user's is left alone.
use_wine() {
    "$scripts/setup.sh" wine
    export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=d"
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
