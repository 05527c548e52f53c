#!/bin/bash
# Runs an installed program on glibc and on the drop-in, and compares what it prints.
# Usage: real_programs.sh PROGRAM OVERRIDE_LIBRARY SOURCE_ROOT
set -euo pipefail

program=$1
library=$(realpath "$2")
source_root=$(realpath "$3")
scratch=$(mktemp -d)
redis_pid=
trap '[[ -z $redis_pid ]] || kill "$redis_pid"; rm -rf "$scratch"' EXIT

need() {
    local tool
    for tool in "$@"; do
        command -v "$tool" >/dev/null || skip "$tool is not installed"
    done
}

skip() {
    echo "skipped: $1" >&2
    exit 77
}

# Each run_* function starts the program under test behind "${subject[@]}".

run_gcc() {
    need gcc
    local file
    for file in "$source_root"/zone/src/*.c; do
        "${subject[@]}" gcc -std=c11 -O2 -D_GNU_SOURCE '-DZONEALLOC_VERSION="0"' \
            -I"$source_root/zone/include" -I"$source_root/zone/src" -S -o - "$file" | sha256sum
    done
}

run_python() {
    need /usr/bin/python3
    /usr/bin/python3 -c 'import test.test_dict' 2>/dev/null ||
        skip "Python's own test suite is not installed"
    PYTHONMALLOC=malloc "${subject[@]}" /usr/bin/python3 -B -m unittest -v \
        test.test_dict test.test_list test.test_array test.test_heapq \
        test.test_threading_local 2>&1 | sed -E 's/^(Ran [0-9]+ tests) in .*/\1/'
}

run_sqlite() {
    need sqlite3
    "${subject[@]}" sqlite3 -bail :memory: <<'SQL'
CREATE TABLE item AS
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60000)
  SELECT i AS id, i * 7919 % 1009 AS kind, printf('%.*c%d', i % 300, 'x', i) AS label FROM n;
CREATE INDEX by_label ON item(label);
DELETE FROM item WHERE id % 3 = 0;
UPDATE item SET label = label || label WHERE kind < 200;
SELECT kind, count(*), length(group_concat(label)) FROM item GROUP BY kind;
VACUUM;
PRAGMA integrity_check;
SQL
}

run_git() {
    need git
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
    export GIT_{AUTHOR,COMMITTER}_DATE='2020-01-01T00:00:00Z'
    local git=("${subject[@]}" git) step
    cp -R "$source_root/zone" .
    "${git[@]}" init -q -b main
    for step in 2 3 5 7 11; do
        seq 1 "$step" 20000 >numbers
        "${git[@]}" add .
        "${git[@]}" commit -q -m "Count by $step"
    done
    "${git[@]}" repack -q -a -d -f --threads=4
    "${git[@]}" fsck --strict
    "${git[@]}" log --patch | sha256sum
    "${git[@]}" grep --threads=4 -c zone
}

run_perl() {
    need perl
    "${subject[@]}" perl - <<'PERL'
use strict;
use threads;
sub build {
    my ($seed, %lists) = @_;
    push @{$lists{$_ * $seed % 5003}}, 'x' x ($_ % 400) . $_ for 1 .. 60000;
    delete $lists{$_} for grep { $_ % 3 } keys %lists;
    my $text = join ',', map { sort @{$lists{$_}} } sort keys %lists;
    $text =~ s/(x+)/length $1/ge;
    return length($text) . ' ' . unpack('%32C*', $text);
}
print $_->join, "\n" for map { threads->create(\&build, $_) } 7, 11, 13;
PERL
}

# Eight pigeons do not fit in seven holes, and one pair of primes has this product.
run_z3() {
    need z3
    local pigeon
    {
        echo '(push)'
        for pigeon in {1..8}; do
            echo "(declare-const p$pigeon (_ BitVec 3)) (assert (bvult p$pigeon #b111))"
        done
        echo "(assert (distinct $(echo p{1..8}))) (check-sat) (pop)"
        echo '(declare-const a (_ BitVec 32)) (declare-const b (_ BitVec 32))'
        echo '(assert (and (bvult (_ bv1 32) a) (bvult a b) (bvult b (_ bv4096 32))))'
        echo '(assert (= (bvmul a b) (_ bv1022117 32))) (check-sat) (get-value (a b))'
    } | "${subject[@]}" z3 -in
}

ask_redis() {
    redis-cli -e -s redis.socket "$@"
}

# The server exits if its port is taken, and answers on its own socket only once it has the port:
# so the benchmark never reaches anybody else's server.
start_redis() {
    local _
    for _ in {1..20}; do
        redis_port=$((20000 + RANDOM % 10000))
        "${subject[@]}" ./redis-server --bind 127.0.0.1 --port "$redis_port" \
            --unixsocket redis.socket --save '' --enable-debug-command local --logfile redis.log &
        redis_pid=$!
        while kill -0 "$redis_pid" 2>/dev/null; do
            [[ $(ask_redis ping 2>/dev/null) != PONG ]] || return 0
            sleep 0.05
        done
        redis_pid=
    done
    cat redis.log >&2
    return 1
}

run_redis() {
    need redis-check-rdb redis-cli redis-benchmark
    # One binary answers to both names, and Debian's package of the second also starts a daemon.
    ln -s "$(command -v redis-check-rdb)" redis-server
    start_redis
    local benchmark=(redis-benchmark -h 127.0.0.1 -p "$redis_port" -q -n 20000 -c 8 -P 10 -d 200)
    ask_redis debug populate 50000 key 100
    "${benchmark[@]}" -t set,get,incr,lpush,sadd,hset >/dev/null
    ask_redis bgsave
    "${benchmark[@]}" -t incr,rpush,lpop >/dev/null
    while [[ $(ask_redis info persistence) == *rdb_bgsave_in_progress:1* ]]; do
        sleep 0.05
    done
    ask_redis info persistence | grep rdb_last_bgsave_status:ok
    ask_redis get counter:__rand_int__
    ask_redis debug reload nosave
    ask_redis dbsize
    ask_redis llen mylist
    ask_redis debug digest-value key:1 key:49999
    ask_redis shutdown nosave
    wait "$redis_pid"
    redis_pid=
}

run_in() {
    mkdir "$scratch/$1"
    cd "$scratch/$1"
    "run_$program" >"$scratch/$1.out"
}

subject=(env)
run_in glibc

# The loader only warns of a library that it cannot preload. Its log shows whose malloc was bound.
subject=(env "LD_PRELOAD=$library" LD_DEBUG=bindings "LD_DEBUG_OUTPUT=$scratch/bindings")
run_in zonealloc
grep -qF "to $library [0]: normal symbol \`malloc'" "$scratch"/bindings.*

test -s "$scratch/glibc.out"
diff "$scratch/glibc.out" "$scratch/zonealloc.out"
tail -n 5 "$scratch/zonealloc.out"
