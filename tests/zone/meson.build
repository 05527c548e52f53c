# Each group is one program, with a test for each of its files.
zone_test_groups = {
  'interface_tests': {
    'files': ['allocation', 'resizing', 'ownership', 'function_table', 'registry',
              'caller_made_zones', 'statistics', 'enumeration', 'reset_and_limit', 'printing',
              'switches', 'zone_lifetime', 'short_lived_zones', 'memory_figures'],
    'helpers': ['arena_zone.c'],
    'dependencies': [support_dep, zonealloc_dep],
  },
  'kernel_tests': {
    'files': ['failing_kernel', 'giving_back', 'page_sizes', 'huge_pages', 'fork_during_check',
      'fork_during_free'],
    'dependencies': [fake_kernel_dep, declare_dependency(link_args: '-Wl,--wrap=arena_verify')],
  },
  'loading_tests': {
    'files': ['loading'],
    'dependencies': [support_dep, dependency('dl')],
  },
}

foreach program, group : zone_test_groups
  sources = group.get('helpers', [])
  foreach name : group['files']
    sources += name + '.c'
  endforeach
  tests = executable(program, sources, include_directories: zone_inc, build_by_default: false,
    c_args: [library_path_args, '-DPROJECT_VERSION="@0@"'.format(meson.project_version())],
    dependencies: group['dependencies'])
  foreach name : group['files']
    test(name, tests, args: name, depends: zonealloc_override_lib, env: plain_glibc,
      suite: 'zone', timeout: zone_test_timeout, priority: name == 'failing_kernel' ? 10 : 0)
  endforeach
endforeach

if is_sanitized or not (is_emulated or find_program('valgrind', required: tests_option).found())
  subdir_done()
endif

if get_option('memory_checkers') and not is_emulated
  plain_program = executable('checked_by_valgrind', 'checked_program.c',
    dependencies: [probe_dep, zonealloc_dep], build_by_default: false)
  sanitized_program = executable('checked_by_sanitizer', 'checked_program.c',
    c_args: '-fsanitize=address', link_args: '-fsanitize=address',
    override_options: 'b_lundef=false', dependencies: [probe_dep, zonealloc_dep],
    build_by_default: false)
  test('memory_checkers',
    executable('memory_checkers', 'memory_checkers.c', dependencies: support_dep,
      build_by_default: false),
    env: {'PLAIN_PROGRAM': plain_program.full_path(),
          'SANITIZED_PROGRAM': sanitized_program.full_path()},
    depends: [plain_program, sanitized_program], suite: 'zone', timeout: zone_test_timeout)
elif get_option('optimization') == '3' and not get_option('memory_checkers')
  loop_program = executable('fast_path_loops', 'fast_path_loops.c',
    dependencies: [probe_dep, zonealloc_override_dep, zonealloc_dep], build_by_default: false)
  test('instruction_budget',
    executable('instruction_budget', 'instruction_budget.c', dependencies: support_dep,
      c_args: '-DLOOP_PROGRAM="@0@"'.format(loop_program.full_path()), build_by_default: false),
    depends: loop_program, suite: 'zone', timeout: zone_test_timeout)
endif
