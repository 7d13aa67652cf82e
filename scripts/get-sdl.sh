#!/usr/bin/env bash
# Makes SDL 3.2 or later findable, from the first of: what is installed or cached; the system's
# package manager; conda-forge; a later Debian or Ubuntu release's source package.
. "$(dirname "$0")/common.sh"
. "$scripts/system-packages.sh"

prefix=$cache/sdl3-$(uname -s)-$(uname -m)
make_scratch

is_found() {
    [ -f "$prefix/licenses/libsdl3.txt" ] ||
        cmake -S "$root/cmake/probe" -B "$scratch/probe" >/dev/null 2>&1
}

from_system() {
    local name=sdl3
    case $manager in apt-get) name=libsdl3-dev ;; dnf) name=SDL3-devel ;; esac
    can_install && is_available $name && install_packages $name && is_found
}

# Only SDL's own files are kept, since the rest of a conda prefix would shadow system headers.
from_conda() {
    local conda env=$scratch/conda new=$prefix.partial
    conda=$(find_conda) && [ "$(uname -s)" = Linux ] || return 1
    say "fetching SDL3 from conda-forge with $conda, into $prefix"
    quietly "$conda" create --yes --prefix "$env" --override-channels -c conda-forge 'sdl3=3.2' &&
        rm -rf "$new" "$prefix" && mkdir -p "$new"/{include,lib/cmake,licenses} &&
        cp -R "$env/include/SDL3" "$new/include" &&
        cp -R "$env/lib/cmake/SDL3" "$new/lib/cmake" &&
        cp -P "$env"/lib/libSDL3* "$env"/lib/libiconv.so.2* "$new/lib" &&
        conda_licence "$env" libiconv >"$new/licenses/libiconv.txt" &&
        conda_licence "$env" sdl3 >"$new/licenses/libsdl3.txt" &&
        mv "$new" "$prefix"
}

conda_licence() {
    local record unpacked
    record=$(echo "$1/conda-meta/$2"-[0-9]*.json)
    unpacked=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$record")
    printf '%s, unmodified, as built by conda-forge.\n' "$(basename "$record" .json)"
    printf 'Its recipe and source: https://github.com/conda-forge/%s-feedstock\n\n' "$2"
    find "$unpacked/info/licenses" -type f -exec cat {} +
}

from_source() {
    [ $manager = apt-get ] && "$scripts/setup.sh" sdl-source &&
        "$scripts/build-source.sh" libsdl3 "$prefix"
}

is_found && exit
lock_cache sdl3
is_found && exit
say "SDL3 is not installed"
from_system || from_conda || from_source ||
    die "could not get SDL3. Install SDL 3.2 or later with its headers (https://libsdl.org), and if
        CMake does not find it, set SDL3_DIR to the folder of its SDL3Config.cmake.
        'make core' builds the loop, collision and replay without it."
