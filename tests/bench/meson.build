# These tests preload allocators, which a sanitizer's own malloc and an emulator both prevent.
if not is_variable('zonebench') or meson.is_cross_build() or get_option('b_sanitize') != 'none'
  subdir_done()
endif
if not tests_option.require(
    run_command(bench_python, '-I', '-c', has_modules, 'pytest', check: false).returncode() == 0,
    error_message: 'the tests of zonebench need pytest').allowed()
  subdir_done()
endif

fixture = {'c_args': '-fno-builtin', 'build_by_default': false}
fixtures = [
  shared_module('faulty', 'faulty_allocator.c', kwargs: fixture),
  executable('sample', 'sample_program.c', kwargs: fixture),
  executable('sample-static', 'sample_program.c', link_args: '-static', kwargs: fixture),
  executable('sample-own-malloc', 'sample_program.c', 'faulty_allocator.c', kwargs: fixture),
]

# The tests that measure run alone, so that other tests do not drown a known difference in noise.
foreach name, alone : {
  'results': false, 'statistics': false, 'findings': false, 'diff': false, 'report': false,
  'allocators': false, 'harness': false, 'suites': false, 'command_line': false,
  'counting': false, 'runtime_suites': false, 'compare': true, 'known_answers': true,
}
  test(name, bench_python,
    args: ['-I', '-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', files('test_@0@.py'.format(name))],
    env: {'ZONEBENCH_BUILD': meson.project_build_root()},
    depends: [bench_programs, fixtures, zonealloc_override_lib],
    suite: 'bench', is_parallel: not alone, timeout: 180)
endforeach
