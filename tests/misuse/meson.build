misuse_tests = executable('misuse_tests', 'trial.c', 'bad_pointers.c', 'reporting.c',
  'stray_writes.c', build_by_default: false,
  dependencies: [support_dep, has_shadow_memory ? [] : zonealloc_override_dep, zonealloc_dep])

foreach name : ['bad_pointers', 'reporting', 'stray_writes']
  test(name, misuse_tests, args: name, suite: 'misuse', timeout: zone_test_timeout)
endforeach
