#!/usr/bin/env bash
# build.sh PRESET [TARGET...]: builds one of the presets of CMakePresets.json.
. "$(dirname "$0")/common.sh"
build "$@"
