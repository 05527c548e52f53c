if not zoneobjc_clang.found()
  subdir_done()
endif

objc_test_args = [zone_test_args, '-g']
foreach folder : ['support', 'runtime']
  objc_test_args += '-I' + meson.project_source_root() / 'tests' / folder
endforeach
# The system's own folder, which clang searches anyway, is left for last.
objc_test_args += ['-idirafter', cmocka_dep.get_variable('includedir', default_value: '/usr/include')]
if get_option('b_sanitize') == 'thread'
  objc_test_args += '-fsanitize=thread'
endif

base_library = shared_library('base', zoneobjc_compiler.process('base.m', extra_args: '-O2'),
  dependencies: zoneobjc_dep, link_language: 'c', build_by_default: false)
plugin = shared_module('plugin',
  zoneobjc_compiler.process('plugin.m', extra_args: ['-O2', '-fobjc-arc']),
  link_with: base_library, dependencies: zoneobjc_dep, link_language: 'c', build_by_default: false)
objc_test_args += '-DPLUGIN_PATH="@0@"'.format(plugin.full_path())

# Unoptimised code calls other entry points, and leaves more between a call and its claim.
foreach level : ['O0', 'O2']
  arguments = [objc_test_args, '-' + level]
  program = executable('objc_tests_' + level,
    zoneobjc_compiler.process('language.m', 'calling.m', extra_args: arguments),
    zoneobjc_compiler.process('automatic.m', 'images.m', extra_args: [arguments, '-fobjc-arc']),
    link_with: base_library, dependencies: [objects_dep, zoneobjc_dep, zoneobjc_system_deps],
    link_language: 'c', build_by_default: false)
  foreach name : ['language', 'calling', 'automatic', 'images']
    test('@0@ -@1@'.format(name, level), program, args: name, depends: plugin, suite: 'objc',
      timeout: zone_test_timeout)
  endforeach
endforeach

cxx_library = cc.find_library('stdc++', required: tests_option)
if cxx_library.found()
  test('cxx_ivars',
    executable('objc_cxx_tests',
      zoneobjc_compiler.process('cxx_ivars.mm', extra_args: [objc_test_args, '-O1', '-std=c++17']),
      dependencies: [objects_dep, zoneobjc_dep, cxx_library], link_language: 'c',
      build_by_default: false),
    suite: 'objc', timeout: zone_test_timeout)
endif

test('example',
  executable('example_output', 'example_output.c', dependencies: [objects_dep, zoneobjc_dep],
    c_args: '-DEXAMPLE_PATH="@0@"'.format(person_example.full_path()), build_by_default: false),
  depends: person_example, suite: 'objc', timeout: zone_test_timeout)

if not is_sanitized and not is_emulated
  test('users_command', find_program('users_command.sh'),
    args: [meson.project_build_root(), files('hello.m')], depends: zoneobjc_lib, suite: 'objc',
    timeout: zone_test_timeout)
endif
