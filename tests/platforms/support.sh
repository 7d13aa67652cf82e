# For the scripts that play games under wine. They leave nothing running.
# shellcheck shell=bash

# wine's server remembers the display that it started with, and lingers after each program.
wineserver --wait
trap 'jobs -p | xargs -r kill 2>/dev/null || true; wineserver --kill || true' EXIT

hash_of() { sed -n 's/.*"hash":"\([0-9a-f]*\)".*/\1/p' | grep .; }
same() {
    [ "$2" = "$3" ] || { echo "FAILED: $1: '$2' is not '$3'"; exit 1; }
    echo "ok: $1"
}
