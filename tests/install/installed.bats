#!/usr/bin/env bats
# The project as its users get it: built from the tarball and installed, with the source and build
# folders gone.
# shellcheck disable=SC2046 # pkg-config prints lists of arguments

# shellcheck source=tests/install/helpers.bash
source "$BATS_TEST_DIRNAME/helpers.bash"

prefix="$BATS_FILE_TMPDIR/prefix"
headers=$prefix/include/zonealloc
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig
# Only for programs that the checks build: what is installed must find its libraries by itself.
find_libraries=-Wl,-rpath,$prefix/lib

setup_file() {
    local work=$BATS_FILE_TMPDIR/work
    meson setup -Dtests=disabled -Dbenchmarks=disabled "$work/dist" "$checkout"
    meson dist -C "$work/dist" --no-tests --allow-dirty
    mkdir "$work/source"
    tar -xf "$work"/dist/meson-dist/*.tar.xz -C "$work/source" --strip-components 1
    meson setup --prefix "$prefix" --libdir lib -Dtests=enabled -Dbenchmarks=enabled \
        "$work/build" "$work/source"
    meson test -C "$work/build" --suite examples
    meson install -C "$work/build" --quiet
    rm -rf "$work"
}

# defined_names NM_ARGUMENT...
defined_names() {
    nm --defined-only --extern-only --format=just-symbols "$@" | sed '/:$/d; /^$/d; s/@.*//' |
        sort -u
}

# exports_only ALLOWED_NAMES LIBRARY: both forms of the library export something, and nothing else.
exports_only() {
    defined_names --dynamic "$prefix/lib/$2.so" >shared
    defined_names "$prefix/lib/$2.a" >static
    [[ -s shared && -s static ]]
    run grep --invert-match --line-regexp --fixed-strings --file "$1" shared static
    echo "$output"
    ((status == 1))
}

# The identifiers in headers, comments left out.
declared_names() {
    cat "$@" | gcc -w -fpreprocessed -E -P - | grep -oE '[A-Za-z_][A-Za-z0-9_$]*'
}

@test "each library is shared with a versioned soname, and static" {
    local name
    for name in zonealloc zonealloc-override zoneobjc; do
        readelf --dynamic "$prefix/lib/lib$name.so" | grep -F "soname: [lib$name.so.0]"
        [[ -f $prefix/lib/lib$name.so.$(pkg-config --modversion $name) ]]
        [[ -f $prefix/lib/lib$name.a ]]
    done
}

@test "libzonealloc exports only what its headers declare" {
    declared_names "$headers"/*.h "$headers"/malloc/*.h >allowed
    exports_only allowed libzonealloc
}

@test "the drop-in exports only names of the C and C++ libraries" {
    defined_names --dynamic "$(gcc -print-file-name=libc.so.6)" \
        "$(gcc -print-file-name=libstdc++.so.6)" >allowed
    # C23's, which are newer than this C library.
    printf '%s\n' free_sized free_aligned_sized >>allowed
    exports_only allowed libzonealloc-override
}

@test "libzoneobjc exports only what its headers declare" {
    declared_names "$headers"/objc/*.h >allowed
    # What compiled classes refer to.
    printf '%s\n' OBJC_{CLASS,METACLASS}_\$_{NSObject,Protocol} >>allowed
    exports_only allowed libzoneobjc
}

@test "each header compiles alone as C11 and C++17" {
    local header compiler
    [[ $(ls "$prefix/include") == zonealloc ]]
    for header in "$headers"/*.h "$headers"/*/*.h; do
        printf '#include <%s>\nint not_empty;\n' "${header#"$headers/"}" >alone
        for compiler in {gcc,clang}' -x c -std=c11' {gcc,clang}' -x c++ -std=c++17'; do
            $compiler -Wall -Wextra -Wpedantic -Werror -fsyntax-only \
                $(pkg-config --cflags zoneobjc) alone
        done
    done
}

@test "the zone example builds with pkg-config, shared and static" {
    gcc zone.c $(pkg-config --cflags --libs zonealloc) "$find_libraries" -o shared
    prints_expected zone ./shared
    gcc -static zone.c $(pkg-config --static --cflags --libs zonealloc) -o static
    prints_expected zone ./static
}

@test "the drop-in example works linked, linked static and preloaded" {
    gcc drop_in.c $(pkg-config --cflags --libs zonealloc-override) "$find_libraries" -o shared
    prints_expected drop_in ./shared
    gcc -static drop_in.c $(pkg-config --static --cflags --libs zonealloc-override) -o static
    prints_expected drop_in ./static
    gcc drop_in.c $(pkg-config --cflags --libs zonealloc) "$find_libraries" -o plain
    prints_expected drop_in env LD_PRELOAD="$prefix/lib/libzonealloc-override.so" ./plain
}

@test "the drop-in serves a program that names no allocation function" {
    gcc -Wl,--as-needed bystander.c $(pkg-config --libs zonealloc-override) "$find_libraries"
    runs_on_drop_in ./a.out
    gcc -static bystander.c $(pkg-config --static --libs zonealloc-override)
    runs_on_drop_in ./a.out
    gcc bystander.c
    runs_on_drop_in env LD_PRELOAD="$prefix/lib/libzonealloc-override.so" ./a.out
}

@test "the Objective-C example builds with pkg-config" {
    clang $(pkg-config --variable=objcflags zoneobjc) objc/person.m \
        $(pkg-config --cflags --libs zoneobjc) "$find_libraries" -o person
    ./person >printed
    grep class_getInstanceSize printed
}

@test "a meson project finds the installed libraries" {
    builds_meson_user --wrap-mode=nofallback
}

@test "a CMake project finds the installed library" {
    cp "$BATS_TEST_DIRNAME"/cmake-user/* .
    cmake -G Ninja -B build
    cmake --build build
    runs_on_drop_in build/bystander
    prints_expected zone build/zone
}

@test "the man pages format cleanly and name every function and option" {
    local page name command
    for page in "$prefix"/share/man/man?/*; do
        MANWIDTH=1000 man --warnings --local-file "$page" >>pages 2>>warnings
    done
    diff /dev/null warnings
    nm --dynamic --defined-only "$prefix/lib/libzonealloc.so" | awk '$2 == "T" { print $3 }' >names
    for command in run compare count list report diff; do
        zonebench "$command" --help | grep '^  -' | grep -oE -- '--[a-z][a-z-]+' >>names
    done
    while read -r name; do
        grep -qwF -- "$name" pages || echo "$name"
    done <names | diff /dev/null -
}

@test "zonebench runs a row of every suite" {
    # The first row of each; punctuation in a name becomes a wildcard.
    zonebench list --rows --suite all | awk -F/ '/^[a-z]/ && NF > 1 && !seen[$1]++' >rows
    (($(wc -l <rows) >= 5))
    zonebench run --quick --rounds 2 --suite all --allocators glibc,zonealloc -o out \
        --filter "^($(tr -c '[:alnum:]\n' . <rows | paste -sd '|'))\$"
    [[ -s out/report.html ]]
    jq --exit-status 'all(.suites[].cases[].measurements[]; .samples != [] and .failures == [])' \
        out/results.json
    cut -d/ -f1 rows | diff - <(jq --raw-output '.suites[].name' out/results.json)
}
