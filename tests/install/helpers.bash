# What the install checks share. They test the last commit, not the work tree.

checkout=$(realpath "$BATS_TEST_DIRNAME/../..")

# Each check works in an empty folder, with copies of the examples' sources.
setup() {
    cd "$BATS_TEST_TMPDIR" && cp -r "$checkout"/examples/. "$BATS_TEST_DIRNAME/bystander.c" .
}

# prints_expected EXAMPLE COMMAND...
prints_expected() {
    local expected=$1.expected printed
    shift
    printed=$("$@")
    diff -u "$expected" - <<<"$printed"
}

# runs_on_drop_in COMMAND...: the default zone served the process.
runs_on_drop_in() {
    MallocStatisticsAtExit=1 "$@" >/dev/null 2>statistics
    grep 'live block 0x' statistics
}

# builds_meson_user SETUP_OPTION...: the project in meson-user/ builds, and its programs work.
builds_meson_user() {
    cp "$BATS_TEST_DIRNAME"/meson-user/* .
    meson setup --werror "$@" build
    meson compile -C build
    prints_expected zone build/zone
    prints_expected drop_in build/drop_in
    runs_on_drop_in build/bystander
    [[ $(build/instance) == NSObject ]]
}
