#!/usr/bin/env bash
# test.sh PRESET [CTEST_ARGUMENT...]
# Builds a preset and runs its tests: for tsan those labelled "threads", for fuzz those labelled
# "fuzz", and otherwise all.
. "$(dirname "$0")/common.sh"

preset=$1
shift
"$scripts/setup.sh" runtime font online relay maps live 3d opengl examples screen test sdl

case $preset in
fuzz)
    "$scripts/setup.sh" clang
    build fuzz fuzzers
    set -- --label-regex fuzz "$@"
    ;;
tsan)
    quietly cmake -S "$root" --preset tsan
    # shellcheck disable=SC2046
    build tsan $(ctest --test-dir "$root/build-tsan" --show-only --label-regex threads 2>/dev/null |
        sed -n 's/^ *Test *#[0-9]*: /test-/p')
    set -- --label-regex threads "$@"
    ;;
*) build "$preset" ;;
esac

# Keeps the tests off the user's desktop bus, whose library also leaks.
export DBUS_SESSION_BUS_ADDRESS=unix:path=/nonexistent DBUS_SYSTEM_BUS_ADDRESS=unix:path=/nonexistent
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
ctest --test-dir "$tree" --output-on-failure --no-tests=error --parallel "$jobs" "$@"
