# shellcheck shell=bash
# What every script starts from: the project's folders, messages and meson set-up.

source_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # for the scripts that source this
build_root=$(realpath --canonicalize-missing "${ZONEALLOC_BUILD_ROOT:-$source_root/build}")

note() {
    printf '==> %s\n' "$*" >&2
}

fail() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

# Prints the comment that opens the running script.
print_usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# configure FOLDER OPTION...: sets up a build folder, unless it already has just this set-up. Meson
# remembers options and compilers, so a folder that was set up otherwise starts afresh.
configure() {
    local folder=$1 output
    shift
    local stamp=$folder/configured-with
    local wanted="$source_root CC=${CC-} CXX=${CXX-} CFLAGS=${CFLAGS-} LDFLAGS=${LDFLAGS-} $*"
    if [[ -f $stamp && $(<"$stamp") == "$wanted" ]]; then
        return
    fi
    note "Configuring $folder"
    local wipe=()
    if [[ -f $folder/meson-private/coredata.dat ]]; then
        # --wipe would bring back the old options from this file.
        rm -f "$stamp" "$folder/meson-private/cmd_line.txt"
        wipe=(--wipe)
    fi
    if ! output=$(meson setup "${wipe[@]}" "$@" "$folder" "$source_root" 2>&1); then
        printf '%s\n' "$output" >&2
        fail "meson could not configure $folder"
    fi
    printf '%s' "$wanted" >"$stamp"
}
