check_output = find_program('check-output')

examples = {'zone': zonealloc_dep}
# A sanitizer brings a malloc of its own.
if get_option('b_sanitize') in ['none', 'undefined']
  examples += {'drop_in': zonealloc_override_dep}
endif

foreach name, library : examples
  program = executable(name, name + '.c', dependencies: library)
  test(name + ' example', check_output, args: [files(name + '.expected'), program],
    suite: 'examples')
endforeach

subdir('objc')
