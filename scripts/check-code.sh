#!/usr/bin/env bash
# Compiles what users will compile: each public header alone as C17 and C++17, the two programs of
# tests/api as C17 and C++20, and every ```c block of the README and the docs as a file of its own.
. "$(dirname "$0")/common.sh"
cd "$root"

"$scripts/setup.sh" c++ clang runtime examples sdl
quietly cmake -S . --preset release
make_scratch
failed=0

# compile COMPILER LANGUAGE STANDARD FILE [FLAG...]
compile() {
    "$1" -x "$2" -std="$3" -fsyntax-only -Wall -Wextra -Werror @build/include-flags.txt "${@:4}" ||
        { say "$4 does not compile with $1 as $3"; failed=1; }
}

say "each header alone"
for header in include/latido/*.h; do
    # Twice, to try its guard.
    printf '#include <%s>\n' "${header#include/}"{,} >"$scratch/$(basename "$header").c"
    for compiler in gcc clang; do
        compile $compiler c c17 "$scratch/$(basename "$header").c" -Wpedantic -Wconversion
        compile $compiler c++ c++17 "$scratch/$(basename "$header").c" -Wpedantic -Wconversion
    done
    if grep -q '^LT_API' "$header" && ! grep -q 'extern "C"' "$header"; then
        say "$header lacks extern \"C\""
        failed=1
    fi
done

say "the two shortest programs"
for program in tests/api/*.c; do
    sed -E 's/= state;/= (world *)state;/; s/= (before|now)([,;])/= (const world *)\1\2/g' \
        "$program" >"$scratch/cast.cpp"
    for compiler in gcc clang; do
        compile $compiler c c17 "$program" -Wpedantic
        compile $compiler c++ c++20 "$scratch/cast.cpp" -Wno-missing-field-initializers
    done
done

mkdir "$scratch/samples"
find . -name '*.md' -not -path './build*' -not -path './shared/*' -print0 |
    xargs -0 awk -v folder="$scratch/samples" '
    /^ *```/ && file { close(file); file = ""; next }
    /^ *```c *$/ {
        name = substr(FILENAME, 3); gsub("/", "-", name)
        file = folder "/" name "-" FNR ".c"
        print "#line " FNR + 1 " \"" FILENAME "\"" >file
        next
    }
    file { print >file }'
samples=("$scratch"/samples/*.c)
say "${#samples[@]} samples in the docs"
for sample in "${samples[@]}"; do
    compile gcc c c17 "$sample" -Wno-unused -Wno-unused-parameter -Wno-missing-field-initializers
done
exit $failed
