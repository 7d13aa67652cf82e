# What the tests with real processes share. Their arguments are the tool and net-caller.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
tool=$1 caller=$2
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "failed: $*"
    tail -n 20 ./*
    exit 1
}

# await FILE PREFIX: prints the rest of the first line that begins so, once it is there.
await() {
    for _ in $(seq 600); do
        if grep -q "^$2" "$1" 2>/dev/null; then
            sed -n "s/^$2//p" "$1" | sed -n 1p
            return
        fi
        sleep 0.05
    done
    fail "no '$2' in $1" >&2
}
