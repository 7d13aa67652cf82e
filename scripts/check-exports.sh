#!/usr/bin/env bash
# check-exports.sh [--update]
# Holds the shared libraries' exports to tests/api/exports.txt and to the headers, and the static
# libraries' names to our prefixes. --update rewrites the list.
. "$(dirname "$0")/common.sh"
cd "$root"
export LC_ALL=C

list=tests/api/exports.txt
"$scripts/setup.sh" runtime font online relay maps sdl
build release libraries
build shared libraries
make_scratch

# Prints "library symbol" for what each file defines for others.
symbols() {
    local option=$1 file name
    shift
    for file in "$@"; do
        name=$(basename "${file%.*}")
        nm "$option" --defined-only "$file" | awk -v library="$name" 'NF == 3 { print library, $3 }'
    done | sort -u
}

# refuse WHAT: fails with its input, if there is any.
failed=0
refuse() {
    local found
    found=$(cat)
    if [ -n "$found" ]; then
        printf '%s:\n%s\n' "$1" "$found" >&2
        failed=1
    fi
}

symbols --dynamic build-shared/liblatido*.so >"$scratch/exports"
if [ "${1:-}" = --update ]; then cp "$scratch/exports" $list; fi
sed -n 's/^LT_API [^(]*[ *]\([a-z0-9_]*\)(.*/\1/p' include/latido/*.h | sort -u >"$scratch/declared"

refuse "No longer exported, which breaks users' programs" < <(comm -23 $list "$scratch/exports")
refuse "Newly exported; if that is meant, run make exports" < <(comm -13 $list "$scratch/exports")
refuse "Exported without the lt_ prefix" < <(grep -v ' lt_' "$scratch/exports")
refuse "Declared in a header, but in no library" \
    < <(cut -d' ' -f2 "$scratch/exports" | sort | comm -13 - "$scratch/declared")
refuse "In a static library, under a name that a game might use" \
    < <(symbols --extern-only build/liblatido*.a | grep -vE ' lti?_')
[ $failed = 0 ] || exit 1
say "$(wc -l <$list) exported names, as listed"
