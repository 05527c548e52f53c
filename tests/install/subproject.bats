#!/usr/bin/env bats
# The project as another meson project gets it: from a wrap with a git URL.

# shellcheck source=tests/install/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

@test "a wrap gives the libraries, and no tests or benchmarks" {
    mkdir subprojects
    cat >subprojects/zonealloc.wrap <<END
[wrap-git]
url = file://$checkout
revision = $(git -C "$checkout" rev-parse HEAD)

[provide]
dependency_names = zonealloc, zonealloc-override, zoneobjc
END
    builds_meson_user --wrap-mode=forcefallback
    [[ $(meson introspect --tests build) == '[]' ]]
    [[ ! -e build/subprojects/zonealloc/bench ]]
}

@test "the project configures with no C++ compiler and no other library" {
    CXX=false PKG_CONFIG_LIBDIR=$PWD CMAKE=false meson setup build "$checkout"
    meson introspect --installed build >installed
    grep -q libzonealloc.so installed
    grep -q libzoneobjc.so installed
    [[ $(grep -c bin/zonebench installed) == 0 ]]
}
