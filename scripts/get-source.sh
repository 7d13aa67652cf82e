#!/usr/bin/env bash
# get-source.sh PACKAGE
# Unpacks a Debian or Ubuntu source package into the cache, and prints its folder. SDL3 and minimp3
# come from a release that has them. The mirror is the one that apt already uses, and apt checks the
# release's signature against the system's archive keys. The lists are private: the system's are not
# touched.
. "$(dirname "$0")/common.sh"

package=$1
target=$cache/sources/$package
lock_cache sources
if [ -d "$target" ]; then echo "$target"; exit; fi

if ! have apt-get || [ ! -r /etc/os-release ]; then
    die "the source of $package can be fetched only on Debian and Ubuntu"
fi
# shellcheck disable=SC1091
. /etc/os-release
codename=${UBUNTU_CODENAME:-${DEBIAN_CODENAME:-${VERSION_CODENAME:-}}}
if [ -n "${UBUNTU_CODENAME:-}" ]; then
    family=ubuntu components="main universe" suites="resolute questing plucky"
else
    family=debian components=main suites=trixie
fi
case $package in libsdl3 | minimp3) ;; *) suites="$codename $suites" ;; esac
keyring=/usr/share/keyrings/$family-archive-keyring.gpg
[ "$package" = minimp3 ] || "$scripts/setup.sh" source

state=$cache/sources/apt
mkdir -p "$state/lists/partial" "$state/cache" "$state/none"
private_apt() {
    apt-get -o "Dir::Etc::sourcelist=$state/sources.list" -o "Dir::Etc::sourceparts=$state/none" \
        -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state/cache" \
        -o "APT::Sandbox::User=$(id -un)" -o Acquire::Retries=3 "$@" 2>&1
}

# Leaves one folder in the current one. Debian has no package of minimp3, but carries its two
# headers in the source of SFML.
fetch() {
    if [ "$package" = minimp3 ]; then
        private_apt source --only-source --download-only --tar-only libsfml &&
            cmake -E tar xf ./*.orig.tar.* && mv ./*/extlibs/headers/minimp3 . && rm -rf ./SFML*/
    else
        private_apt source --only-source "$package"
    fi
}

# shellcheck disable=SC2016
mirrors=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
    awk -v own="$codename" '($1 == own || $1 ~ /^(old)*stable$/) && !seen[$2]++ { print $2 }')

work=$cache/sources/$package.partial
output="apt has no mirror for $codename"
for suite in $suites; do
    for mirror in $mirrors; do
        say "fetching the source package $package of $suite"
        echo "deb-src [signed-by=$keyring] $mirror $suite $components" >"$state/sources.list"
        rm -rf "$work" && mkdir -p "$work"
        if output=$(private_apt update && cd "$work" && fetch); then
            mv "$work"/*/ "$target"
            rm -rf "$work"
            echo "$target"
            exit
        fi
    done
done
printf '%s\n' "$output" | tail -n 20 >&2
die "could not fetch the source package $package"
