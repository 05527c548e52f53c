# shellcheck shell=bash
# The Debian packages that each job needs, and their installation.

build_packages=(gcc g++ binutils libc6-dev clang libclang-rt-dev meson ninja-build pkg-config)

benchmark_packages=(
    libbenchmark-dev hyperfine valgrind
    libjemalloc-dev libmimalloc-dev libgoogle-perftools-dev
    python3 python3-jinja2 python3-matplotlib python3-numpy python3-pydantic python3-scipy
    python3-tabulate python3-tqdm
)

# redis-tools holds the server's program too; the redis-server package would start a daemon.
test_packages=(
    libcmocka-dev spin valgrind python3-pytest python3-cmarkgfm
    git libpython3.11-testsuite perl redis-tools sqlite3 z3
)

lint_packages=(clang-format clang-tidy shellcheck flake8 mypy git jq)

is_debian() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        sudo "$@"
    fi
}

# install_packages PACKAGE...: installs those that are missing. Elsewhere than on Debian and its
# relatives it names them and carries on: they may well be there, and meson reports any that is not.
install_packages() {
    if ! is_debian; then
        note "apt is not here, so nothing is installed. You need your distribution's equivalents" \
            "of these Debian packages: $*"
        return
    fi
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        fail "sudo is not here. As root, run: apt-get install ${missing[*]}"
    fi
    note "Installing missing packages: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    # One unreachable third-party source fails the update, but need not fail the installation.
    as_root "${apt[@]}" update || note "Some package lists could not be updated."
    as_root "${apt[@]}" install --yes --no-install-recommends --no-remove "${missing[@]}"
}

# install_project_packages GROUP...: the compilers and meson, and each named group.
install_project_packages() {
    local group packages=("${build_packages[@]}")
    for group in "$@"; do
        case $group in
        benchmarks) packages+=("${benchmark_packages[@]}") ;;
        tests) packages+=("${test_packages[@]}") ;;
        lint) packages+=("${lint_packages[@]}") ;;
        *) fail "no package group is named $group" ;;
        esac
    done
    install_packages "${packages[@]}"
}
