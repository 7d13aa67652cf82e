#!/usr/bin/env bash
# setup.sh NEED... [--optional NEED...]
# Installs what is missing for each need: a first column of packages.txt, or "sdl".
# The build goes on without an optional need that cannot be installed.
. "$(dirname "$0")/common.sh"
. "$scripts/system-packages.sh"

probe_passes() {
    local one alternatives=${1#*:}
    for one in ${alternatives//,/ }; do
        case $1 in
        run:cc) have "$(echo "${CC:-cc}" | cut -d' ' -f1)" ;;
        run:*) have "$one" ;;
        include:*) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$one" |
            ${CC:-cc} -I/usr/local/include -I/opt/homebrew/include -E - >/dev/null 2>&1 ;;
        *) false ;;
        esac && return
    done
    return 1
}

# Prints the packages that the given needs lack.
missing_packages() {
    local need probe apt dnf pacman brew names name
    while read -r need probe apt dnf pacman brew; do
        case " $* " in *" $need "*) [ -n "$need" ] || continue ;; *) continue ;; esac
        case $manager in dnf) names=$dnf ;; pacman) names=$pacman ;; brew) names=$brew ;; *) names=$apt ;; esac
        if [ "$names" = - ] || probe_passes "$probe"; then continue; fi
        for name in ${names//,/ }; do
            if [ "$probe" != - ] || ! is_installed "$name"; then echo "$name"; fi
        done
    done <"$scripts/packages.txt" | sort -u
}

satisfy() {
    local missing
    missing=$(missing_packages "$@")
    # shellcheck disable=SC2086
    [ -z "$missing" ] || install_packages $missing
}

required="" optional="" list=required
for need in "$@"; do
    if [ "$need" = --optional ]; then list=optional; continue; fi
    [ "$need" = sdl ] || grep -q "^$need " "$scripts/packages.txt" || die "no such need: $need"
    if [ $list = required ]; then required+=" $need"; else optional+=" $need"; fi
done

# Headers are probed with the compiler, so it comes first.
satisfy compiler
satisfy "$required"
satisfy "$optional" || say "going on without them"
if [[ "$required " == *" runtime "* ]] && ! probe_passes include:minimp3_ex.h,minimp3/minimp3_ex.h; then
    "$scripts/get-source.sh" minimp3 >/dev/null || say "going on without minimp3, and so without MP3"
fi
case "$required " in *" sdl "*) "$scripts/get-sdl.sh" ;; esac
