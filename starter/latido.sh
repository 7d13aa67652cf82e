#!/usr/bin/env bash
# Finds Latido, or fetches it into .latido/, and hands the command to its scripts/game.sh.
set -euo pipefail
cd "$(dirname "$0")"

# Whether .latido/ is a clone with no edit, stash or commit of its own.
holds_no_work() {
    local work
    [ -d .latido/.git ] &&
        work=$(git -C .latido status --porcelain && git -C .latido log --all --not --remotes) &&
        [ -z "$work" ]
}

fetch() {
    if ! command -v git >/dev/null && command -v apt-get >/dev/null; then
        echo "latido: installing git" >&2
        local become=sudo
        if [ "$(id -u)" = 0 ]; then become="env"; fi
        $become sh -c 'apt-get -qq update; apt-get -qq install git ca-certificates' >/dev/null
    fi
    if [ -e .latido ] && ! holds_no_work; then
        echo "latido: .latido/ has changes of its own; move it away first" >&2
        exit 1
    fi
    rm -rf .latido.partial
    git clone --quiet -- "$LATIDO_GIT" .latido.partial
    git -C .latido.partial config latido.from "$LATIDO_GIT"
    rm -rf .latido
    mv .latido.partial .latido
}

if [ -n "${LATIDO:-}" ]; then
    places=("${LATIDO/#\~/$HOME}")
else
    if [ -n "${LATIDO_GIT:-}" ] &&
        [ "$(git config -f .latido/.git/config latido.from 2>/dev/null)" != "$LATIDO_GIT" ]; then
        fetch
    fi
    IFS=':;' read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-/usr/local}"
    tool=$(command -v latido || true)
    places=(.latido .. "${prefixes[@]}" "${tool%/bin/latido}" "${HOME:-}/.local" /usr/local /usr)
fi

for place in "${places[@]}"; do
    for script in "$place"{,/share/latido}/scripts/game.sh; do
        if [ -f "$script" ] && [ -f "${script%/*}/../cmake/game/Game.cmake" ]; then
            exec bash "$script" "$@"
        fi
    done
done
cat >&2 <<'END'
latido: Latido was not found. Say where it is:
  make LATIDO_GIT=URL    its git URL, or the path of a clone; needed only the first time
  make LATIDO=FOLDER     the PREFIX that it is installed under, or a checkout to use in place
END
exit 1
