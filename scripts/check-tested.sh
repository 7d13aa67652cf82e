#!/usr/bin/env bash
# Checks that a test names each function of the public headers, which check-exports.sh holds to be
# all that the libraries export.
. "$(dirname "$0")/common.sh"
cd "$root"
export LC_ALL=C

untested=$(comm -23 \
    <(sed -n 's/^LT_API [^(]*[ *]\([a-z0-9_]*\)(.*/\1/p' include/latido/*.h | sort -u) \
    <(grep -rhoE --include='*.[ch]' --include='*.cpp' '\blt_[a-z0-9_]+' tests | sort -u))
[ -z "$untested" ] || die "no test names these:"$'\n'"$untested"
say "every public function is named by a test"
