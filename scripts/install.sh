#!/usr/bin/env bash
# install.sh PREFIX: installs the static and shared libraries, the headers and the tool.
# Only the copying is done as root, and only if PREFIX needs it. DESTDIR is honoured.
. "$(dirname "$0")/common.sh"

prefix=${1/#\~\//$HOME/}
case $prefix in
/*) ;;
'') die "PREFIX is empty" ;;
*) prefix=$PWD/$prefix ;;
esac

"$scripts/setup.sh" runtime sdl --optional font online relay maps live
build shared libraries
build release libraries latido_tool

destination=${DESTDIR:-}$prefix
become="env"
if ! { mkdir -p "$destination" 2>/dev/null && [ -w "$destination" ]; }; then
    can_be_root || die "cannot write to $destination; choose another: make install PREFIX=~/.local"
    say "writing to $destination needs root"
    become=as_root
fi
copy() {
    quietly $become env "DESTDIR=${DESTDIR:-}" "$(command -v cmake)" --install "$@" --prefix "$prefix"
}
copy "$root/build-shared" --component Unspecified # all but the tool
copy "$root/build"
say "installed in $destination"
say "for CMake: -DCMAKE_PREFIX_PATH=$prefix; for pkg-config: PKG_CONFIG_PATH=$prefix/lib/pkgconfig"
