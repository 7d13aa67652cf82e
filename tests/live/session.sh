# shellcheck shell=bash
# What the tests share. Their arguments: an installed Latido's prefix, then cmake and its options.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
prefix=$1
configure=("${@:2}")
latido=$prefix/bin/latido
project="$PWD/$(basename "$0" .sh) ñ"
log=$project.log
read_lines=0
dev=

fail() {
    tail -n 60 "$log"
    echo "FAILED: $*"
    exit 1
}

# copy FOLDER: makes the project from it, and goes there.
copy() {
    rm -rf "$project"
    cp -R "$1" "$project"
    cd "$project"
    : >"$log"
}

configure() {
    "${configure[@]}" -S . -B build -DCMAKE_PREFIX_PATH="$prefix" "$@" >>"$log" 2>&1 || fail cmake
}

start() {
    XDG_DATA_HOME=$project/build "$latido" dev build -- --headless --fps 60 "$@" >>"$log" 2>&1 &
    dev=$!
    trap 'if [ -n "$dev" ]; then kill "$dev"; fi' EXIT
}

# expect PATTERN: waits for a line of output, after the last one found, and leaves it in $line.
expect() {
    local found deadline=$((SECONDS + 180))
    until found=$(awk -v skip="$read_lines" -v pattern="$1" \
        'NR > skip && $0 ~ pattern { print NR ":" $0; found = 1; exit } END { exit !found }' "$log"); do
        if [ $SECONDS -gt $deadline ] || ! kill -0 "$dev" 2>/dev/null; then fail "no line matches: $1"; fi
        sleep 0.05
    done
    read_lines=${found%%:*}
    line=${found#*:}
    line=${line%$'\r'}
}

# expect_next START PATTERN: the next line that begins with START must match.
expect_next() {
    expect "^$1"
    [[ $line =~ $2 ]] || fail "\"$line\" does not match: $2"
}

# edit FILE SED_SCRIPT
edit() {
    sed -e "$2" "$1" >"$1.new"
    if cmp -s "$1" "$1.new"; then fail "$2 changes nothing in $1"; fi
    mv "$1.new" "$1"
}

# Ends the command, which must end the game in good order.
finish() {
    kill "$dev"
    local pid=$dev
    dev=
    wait "$pid" || fail "latido dev ended with status $?"
}

copy_probe() { copy "$here/probe"; }
