objects_dep = declare_dependency(include_directories: [zoneobjc_inc, '.'],
  dependencies: [support_dep, zonealloc_dep],
  link_with: static_library('test_objects', 'objects.c', build_by_default: false,
    include_directories: zoneobjc_inc, dependencies: [support_dep, zonealloc_dep]))

runtime_test_names = ['sizes', 'creation', 'allocation', 'initializing', 'classes', 'sending',
  'counting', 'weak_references', 'associations', 'pools', 'discarding', 'forking']
runtime_test_sources = ['..' / 'zone' / 'arena_zone.c']
foreach name : runtime_test_names
  runtime_test_sources += name + '.c'
endforeach
runtime_test_cases = static_library('runtime_test_cases', runtime_test_sources,
  include_directories: [zoneobjc_private_inc, '..' / 'zone'], dependencies: objects_dep,
  build_by_default: false)

runtime_tests = executable('runtime_tests', 'who_allocates.c', link_whole: runtime_test_cases,
  c_args: '-DEXPECTED_ALLOCATOR="@0@"'.format(get_option('allocator')),
  dependencies: [objects_dep, zoneobjc_dep, zoneobjc_system_deps], build_by_default: false)
foreach name : runtime_test_names + 'who_allocates'
  # ThreadSanitizer would sleep for a second as each child of a threaded process exits.
  test(name, runtime_tests, args: name, env: 'TSAN_OPTIONS=atexit_sleep_ms=0', suite: 'runtime',
    timeout: zone_test_timeout)
endforeach

test('internals',
  executable('runtime_internal_tests', 'tables.c', 'no_locks.c',
    objects: zoneobjc_lib.extract_all_objects(recursive: false),
    include_directories: zoneobjc_private_inc, build_by_default: false,
    dependencies: [objects_dep, zoneobjc_base_deps, zoneobjc_allocator_dep]),
  suite: 'runtime', timeout: zone_test_timeout)

# The other allocators, on the tests that create and free. Only the files that call one are compiled
# again. A sanitizer replaces malloc itself, and the emulator has no need to repeat this.
if is_sanitized or is_emulated
  subdir_done()
endif
foreach allocator, arguments : zoneobjc_allocator_args
  if allocator == get_option('allocator')
    continue
  endif
  program = executable('runtime_tests_' + allocator, 'who_allocates.c', zoneobjc_object_sources,
    objects: zoneobjc_lib.extract_objects(zoneobjc_common_sources), link_whole: runtime_test_cases,
    c_args: [zoneobjc_c_args, arguments, '-DEXPECTED_ALLOCATOR="@0@"'.format(allocator)],
    dependencies: [objects_dep, zoneobjc_base_deps, zoneobjc_allocator_deps[allocator]],
    build_by_default: false)
  foreach name : ['who_allocates', 'creation', 'allocation', 'counting', 'discarding']
    test('@0@ on @1@'.format(name, allocator), program, args: name, suite: 'runtime',
      timeout: zone_test_timeout)
  endforeach
endforeach
