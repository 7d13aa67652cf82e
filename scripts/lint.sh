#!/usr/bin/env bash
# lint.sh [--fix]: formatting, shellcheck, the compiler's warnings as errors, and clang-tidy.
# --fix only reformats.
. "$(dirname "$0")/common.sh"

# Releases of these disagree in small ways; the code is kept clean for release 14.
pinned() { if have "$1-14"; then echo "$1-14"; else echo "$1"; fi; }
c_files() { find include src tools games examples tests bench starter -name '*.[ch]' 2>/dev/null || true; }

cd "$root"
"$scripts/setup.sh" lint
if [ "${1:-}" = --fix ]; then
    c_files | xargs "$(pinned clang-format)" -i
    exit
fi
"$scripts/setup.sh" runtime font online relay maps live 3d examples bench test sdl

failed=
say "clang-format"
c_files | xargs "$(pinned clang-format)" --dry-run --Werror || failed+=" clang-format"
say "shellcheck"
find scripts tests -name "*.sh" -exec shellcheck .ci/run {} + || failed+=" shellcheck"

build lint programs

say "clang-tidy"
# Each of our files that is built here, once. Those for other systems meet their own compilers.
sed -n 's|^ *"file": "\(.*\)",*$|\1|p' "$tree/compile_commands.json" | grep -vF "$tree/" | sort -u |
    tr '\n' '\0' | xargs -0 -n 1 -P "$jobs" "$(pinned clang-tidy)" -p "$tree" --quiet \
    --extra-arg=-fno-caret-diagnostics || failed+=" clang-tidy"

[ -z "$failed" ] || die "lint failed:$failed"
say "lint is clean"
