# The system's package manager, behind a few functions. Needs common.sh.
# shellcheck shell=bash

manager=none
for name in apt-get dnf pacman brew; do
    if have $name; then manager=$name; break; fi
done

is_installed() {
    case $manager in
    apt-get) dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null | grep 'ok installed' ;;
    dnf) rpm -q "$1" ;;
    pacman) pacman -Q "$1" ;;
    brew) brew list "$1" ;;
    *) true ;;
    esac >/dev/null 2>&1
}

can_install() { [ $manager = brew ] || { [ $manager != none ] && can_be_root; }; }

# Once a run. One unreachable third-party source fails the update but spoils nothing that we need.
refresh_package_lists() {
    if [ $manager = apt-get ] && [ -z "${LATIDO_LISTS_FRESH:-}" ]; then
        say "updating the package lists"
        as_root apt-get -qq update >/dev/null || true
        export LATIDO_LISTS_FRESH=1
    fi
}

is_available() {
    refresh_package_lists
    case $manager in
    apt-get) apt-get --simulate install "$1" ;;
    dnf) dnf info "$1" ;;
    pacman) pacman -Si "$1" ;;
    brew) brew info "$1" ;;
    *) false ;;
    esac >/dev/null 2>&1
}

# Installs packages, or says what to install and fails.
install_packages() {
    if can_install; then
        say "installing $*"
        refresh_package_lists
        case $manager in
        apt-get) quietly as_root env DEBIAN_FRONTEND=noninteractive apt-get \
            -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends "$@" ;;
        dnf) as_root dnf install --assumeyes "$@" ;;
        pacman) as_root pacman -S --needed --noconfirm "$@" ;;
        brew) brew install "$@" ;;
        esac </dev/null && return
    fi
    case $manager in
    none) say "no known package manager here; install your system's equivalent of: $*" ;;
    pacman) say "packages are missing; as root, run: pacman -S $*" ;;
    brew) say "packages are missing; run: brew install $*" ;;
    *) say "packages are missing; as root, run: $manager install $*" ;;
    esac
    return 1
}
