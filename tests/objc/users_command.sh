#!/usr/bin/env bash
# Usage: users_command.sh BUILD_FOLDER SOURCE
# Builds SOURCE with the manual's command, against the libraries where they were built.
set -euo pipefail
export PKG_CONFIG_PATH=$1/meson-uninstalled LD_LIBRARY_PATH=$1/runtime:$1/zone
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for options in -fno-objc-arc '-fobjc-arc -O2 -fno-pie -no-pie' \
    '-fobjc-arc -x objective-c++ -fvisibility=hidden -Wl,--gc-sections'; do
    # shellcheck disable=SC2046,SC2086 # each of these is a list of arguments
    clang $(pkg-config --variable=objcflags zoneobjc) $options -Wall -Wextra -Werror "$2" \
        $(pkg-config --cflags --libs zoneobjc) -o "$scratch/hello"
    [[ $("$scratch/hello") == 'hello from Greeter' ]]
done
