# What every script here starts with: the checkout, the cache, and how to speak and fail.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scripts=$root/scripts
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# cmake/Runtime.cmake looks in the same place.
cache=${LATIDO_CACHE:-${XDG_CACHE_HOME:-${HOME:-$root}/.cache}/latido}

# A build started here is not a part of the make that called the script.
unset MAKEFLAGS MFLAGS MAKELEVEL

say() { printf 'latido: %s\n' "$*" >&2; }
die() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

if have ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi

can_be_root() { [ "$(id -u)" = 0 ] || have sudo; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# Runs a command and shows what it printed only if it fails.
quietly() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    if [ $status != 0 ]; then
        printf '%s\n' "$output" | tail -n 60 >&2
        say "this failed: $*"
    fi
    return $status
}

# Sets $scratch to a new folder outside the checkout, which is removed when the script ends.
make_scratch() {
    scratch=$(mktemp -d "${TMPDIR:-/tmp}/latido.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
}

# Waits until no other script is filling the cache entry of this name.
lock_cache() {
    mkdir -p "$cache" || die "cannot write to $cache: set LATIDO_CACHE to a folder of yours"
    if have flock; then
        exec 9>"$cache/$1.lock"
        flock 9
    fi
}

# Prints the first of micromamba, mamba and conda that is on the PATH.
find_conda() {
    local name
    for name in micromamba mamba conda; do
        if have $name; then echo $name; return; fi
    done
    return 1
}

version() { sed -n 's/^project(latido VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt"; }

# copy_checkout FOLDER: makes it a git repository of the sources as they are now, to fetch from.
copy_checkout() {
    git init --quiet --initial-branch main "$1"
    cp -R "$root"/{CMakeLists.txt,LICENSE,cmake,include,src,scripts,games,tests,tools} "$1"
    git -C "$1" add .
    git -C "$1" -c user.name=check -c user.email=check@localhost commit --quiet --message copy
}

# build PRESET [TARGET...]: configures afresh, so that newly installed libraries are seen, and
# builds. Sets $tree to the preset's folder.
build() {
    local preset=$1
    shift
    tree=$root/build-$preset
    if [ "$preset" = release ]; then tree=$root/build; fi
    say "building in ${tree#"$root"/}/"
    quietly cmake -S "$root" --preset "$preset"
    build_targets "${@:-all}"
}

# Builds in $tree. In a log, a line for every file would bury the warnings, so those are left out.
build_targets() {
    set -- cmake --build "$tree" --parallel "$jobs" --target "$@"
    if [ -t 1 ]; then "$@"; else "$@" | sed -E '/^\[ *[0-9]+(%|\/[0-9]+)\] |^ninja: no work/d'; fi
}
