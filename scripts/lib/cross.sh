# shellcheck shell=bash
# Building for the architecture that the host is not, to run under qemu-user.
# shellcheck source=scripts/lib/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

case $(uname -m) in
x86_64) foreign_cpu=aarch64 foreign_debian_architecture=arm64 ;;
aarch64) foreign_cpu=x86_64 foreign_debian_architecture=amd64 ;;
*) fail "zonealloc runs on x86-64 and arm64, not on $(uname -m)" ;;
esac
foreign_triplet=$foreign_cpu-linux-gnu
sysroot=${build_root:?}/sysroot-$foreign_cpu
sysroot_libraries=$sysroot/usr/lib/$foreign_triplet
sysroot_packages=(libcmocka0 libcmocka-dev libjemalloc2 libjemalloc-dev)

# Unpacks the foreign libraries under the build folder. Apt works on a state of its own there, so
# the system gains no architecture, and its libc is not upgraded to match a foreign one.
unpack_sysroot() {
    local stamp=$sysroot/packages state=$sysroot/apt archive
    if [[ -f $stamp && $(<"$stamp") == "${sysroot_packages[*]}" ]]; then
        return
    fi
    is_debian || fail "without apt, unpack Debian's $foreign_debian_architecture packages into" \
        "$sysroot, and write their names to $stamp on one line: ${sysroot_packages[*]}"
    note "Unpacking for $foreign_debian_architecture into $sysroot: ${sysroot_packages[*]}"
    rm -rf "$sysroot"
    mkdir -p "$state/lists/partial" "$state/cache"
    touch "$state/status"
    local apt=(apt-get -qq
        -o "APT::Architecture=$foreign_debian_architecture"
        -o "APT::Architectures=$foreign_debian_architecture"
        -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state/cache")
    "${apt[@]}" update || note "Some package lists could not be updated."
    (cd "$state" && "${apt[@]}" download "${sysroot_packages[@]}") ||
        fail "apt's sources do not offer these for $foreign_debian_architecture:" \
            "${sysroot_packages[*]}"
    for archive in "$state"/*.deb; do
        dpkg-deb --extract "$archive" "$sysroot"
    done
    rm -rf "$state"
    printf '%s\n' "${sysroot_packages[*]}" >"$stamp"
}

# configure_cross FOLDER OPTION...: as configure, with the toolchain and libraries that it takes.
configure_cross() {
    local folder=$1
    shift
    install_packages qemu-user lld "gcc-${foreign_triplet//_/-}" "g++-${foreign_triplet//_/-}" \
        "libc6-dev-$foreign_debian_architecture-cross"
    unpack_sysroot
    cat >"$sysroot/cross.ini" <<END
[properties]
sys_root = '$sysroot'
pkg_config_libdir = '$sysroot_libraries/pkgconfig'
emulator = qemu + ['-E', 'LD_LIBRARY_PATH=$sysroot_libraries']
END
    configure "$folder" --cross-file "${source_root:?}/scripts/cross/$foreign_triplet.ini" \
        --cross-file "$sysroot/cross.ini" "$@"
}
