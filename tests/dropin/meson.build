# These sanitizers replace malloc themselves.
if has_shadow_memory
  subdir_done()
endif

controlled_files = ['libc_calls', 'forking', 'thread_memory', 'heap_shapes', 'resource_limits']
controlled_sources = []
foreach name : controlled_files
  controlled_sources += name + '.c'
endforeach
controlled_tests = static_library('controlled_tests', controlled_sources,
  dependencies: support_dep, build_by_default: false)

dropin_tests = executable('dropin_tests', 'subject_zonealloc.c', 'with_zones.c',
  link_whole: controlled_tests, build_by_default: false,
  dependencies: [support_dep, zonealloc_override_dep, zonealloc_dep])
foreach name : controlled_files + ['with_zones']
  test(name, dropin_tests, args: name, suite: 'dropin', timeout: zone_test_timeout)
endforeach

glibc_control = executable('glibc_control', 'subject_glibc.c', link_whole: controlled_tests,
  dependencies: support_dep, build_by_default: false)
foreach name : controlled_files
  test(name + '_on_glibc', glibc_control, args: name, env: plain_glibc, suite: 'dropin',
    timeout: zone_test_timeout)
endforeach

neighbour_dep = declare_dependency(link_with: shared_library('neighbour', 'neighbour_library.c',
  dependencies: probe_dep, build_by_default: false))
strong_names_dep = declare_dependency(compile_args: '-DLINKS_ZONE_LIBRARY')
static_dep = declare_dependency(link_args: '-static')
archive_deps = [strong_names_dep, zonealloc_override_static_dep]

probe_recipes = {
  'family_plain': ['family_probe.c', []],
  'family_zones_only': ['family_probe.c', [strong_names_dep, zonealloc_dep]],
  'family_zones_first': ['family_probe.c',
                         [strong_names_dep, zonealloc_dep, zonealloc_override_dep]],
  'family_override_first': ['family_probe.c',
                            [strong_names_dep, zonealloc_override_dep, zonealloc_dep]],
  'family_archive': ['family_probe.c', archive_deps],
  'family_static': ['family_probe.c', archive_deps + static_dep],
  'start_and_exit': ['start_and_exit_probe.c', [neighbour_dep]],
  'start_and_exit_linked': ['start_and_exit_probe.c', [zonealloc_override_dep, neighbour_dep]],
}
if add_languages('cpp', native: false, required: tests_option)
  probe_recipes += {
    'new_plain': ['new_probe.cpp', []],
    'new_linked': ['new_probe.cpp', [zonealloc_override_dep]],
    'new_static': ['new_probe.cpp', archive_deps + static_dep],
  }
endif

probes = [zonealloc_override_lib]
foreach name, recipe : probe_recipes
  probes += executable(name, recipe[0], include_directories: zone_inc,
    dependencies: [probe_dep, recipe[1]], cpp_args: '-std=c++17', build_by_default: false)
endforeach

test('programs',
  executable('program_tests', 'programs.c', dependencies: support_dep, build_by_default: false,
    c_args: [library_path_args, '-DPROBE_FOLDER="@0@"'.format(meson.current_build_dir())]),
  depends: probes, env: plain_glibc, suite: 'dropin', timeout: zone_test_timeout)

if not is_emulated and not is_sanitized
  foreach name : ['gcc', 'python', 'sqlite', 'git', 'perl', 'z3', 'redis']
    test('real_' + name, find_program('real_programs.sh'),
      args: [name, zonealloc_override_lib, meson.project_source_root()],
      env: plain_glibc, suite: 'dropin', timeout: zone_test_timeout)
  endforeach
endif
