#!/usr/bin/env bash
# determinism.sh [PLATFORM...]: builds tests/determinism for each and checks the golden hashes.
# determinism.sh --update: writes this machine's hashes as the golden ones.
. "$(dirname "$0")/common.sh"
. "$scripts/targets.sh"

cd "$root"
recording=tests/pong/match.ltr golden=tests/determinism/golden.txt

# run_on PLATFORM ARGUMENT...: in a subshell, since some platforms change the environment.
run_on() (
    set -e
    platform=$1 flags=-O2 runner=env suffix=''
    shift
    case $platform in
    gcc-O0 | clang-O0) flags=-O0 ;;
    gcc-O3 | clang-O3) flags="-O3 -march=native" ;;
    esac
    case $platform in
    gcc-O[03]) options=(-DCMAKE_C_COMPILER=gcc) ;;
    clang-O[03])
        "$scripts/setup.sh" clang
        options=(-DCMAKE_C_COMPILER=clang)
        ;;
    aarch64)
        "$scripts/setup.sh" aarch64
        options=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
            -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_EXE_LINKER_FLAGS=-static)
        runner=qemu-aarch64
        ;;
    windows)
        use_mingw
        use_wine
        options=(--toolchain "$toolchain") runner=wine suffix=.exe
        ;;
    wasm)
        use_emscripten
        "$scripts/setup.sh" node
        options=(--toolchain "$toolchain") runner=node suffix=.js
        ;;
    *) die "no such platform: $platform" ;;
    esac

    tree=build-determinism/$platform
    quietly cmake -S . -B "$tree" -DLATIDO_RUNTIME=OFF -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE="$flags" "${options[@]}"
    quietly cmake --build "$tree" --parallel "$jobs" --target determinism
    $runner "$tree/tests/determinism/determinism$suffix" "$@"
)

"$scripts/setup.sh" compiler
if [ "${1:-}" = --update ]; then
    hashes=$(run_on gcc-O0 $recording)
    echo "$hashes" | diff $golden - >&2 || true
    echo "$hashes" >$golden
    exit
fi

failed=
[ $# != 0 ] || set -- gcc-O0 gcc-O3 clang-O0 clang-O3 aarch64 windows wasm
for platform in "$@"; do
    printf '%s: ' "$platform"
    # Not `run_on || ...`, which would turn off its set -e.
    run_on "$platform" $recording $golden &
    wait $! || failed+=" $platform"
done
[ -z "$failed" ] || die "not the same hashes on:$failed"
