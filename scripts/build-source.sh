#!/usr/bin/env bash
# build-source.sh PACKAGE PREFIX [CMAKE_ARGUMENT...]
# Builds a source package with CMake and installs it, with its licence, under PREFIX.
# It does nothing if that has been done before.
. "$(dirname "$0")/common.sh"

package=$1 prefix=$2
shift 2
# Written last, so it also marks the installation as whole.
licence=$prefix/licenses/$package.txt
lock_cache "$(basename "$prefix")-$package"
[ ! -f "$licence" ] || exit 0

source=$("$scripts/get-source.sh" "$package")
notice=$source/debian/copyright
case $package in
libsdl3)
    # Debian strips the precompiled shaders that the Direct3D, GPU and Vulkan renderers need.
    set -- -DSDL_TEST_LIBRARY=OFF -DSDL_TESTS=OFF -DSDL_EXAMPLES=OFF -DSDL_RPATH=OFF \
        -DSDL_CAMERA=OFF -DSDL_RENDER_D3D=OFF -DSDL_RENDER_D3D11=OFF -DSDL_RENDER_D3D12=OFF \
        -DSDL_RENDER_GPU=OFF -DSDL_RENDER_VULKAN=OFF -DSDL_GPU=OFF -DSDL_X11_XTEST=OFF "$@"
    notice=$source/LICENSE.txt
    ;;
expat)
    source=$source/expat
    set -- -DEXPAT_SHARED_LIBS=OFF -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF "$@"
    notice=$source/COPYING
    ;;
cjson)
    set -- -DBUILD_SHARED_LIBS=OFF -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF \
        -DCMAKE_C_FLAGS=-DCJSON_HIDE_SYMBOLS -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "$@"
    notice=$source/LICENSE
    ;;
zlib | libzstd | enet | libsodium)
    set -- "-DPACKAGE=$package" "-DSOURCE=$source" "$@"
    if [ -f "$source/LICENSE" ]; then notice=$source/LICENSE; fi
    source=$root/cmake/sources
    ;;
esac

say "building $package into $prefix; this happens once, and can take a few minutes"
make_scratch
quietly cmake -S "$source" -B "$scratch" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_LIBDIR=lib "$@"
if [ "$package" = expat ]; then
    # Debian 12's security patches test this macro's value, which only its autotools build sets.
    sed -i 's/^#define XML_DTD$/& 1/' "$scratch/expat_config.h"
fi
quietly cmake --build "$scratch" --parallel "$jobs"
quietly cmake --install "$scratch" --strip
mkdir -p "$prefix/licenses"
cp "$notice" "$licence"
