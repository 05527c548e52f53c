# The runtime's suites. Each variant of the runtime is a library, libzoneobjc-NAME.so, with a
# program of the same workloads, instances-NAME. variants.json tells zonebench what was built.
runtime_install_dir = bench_install_dir / 'runtime'
runtime_installed = {'install': true, 'install_dir': runtime_install_dir}
runtime_linked = runtime_installed + {'install_rpath': '$ORIGIN:$ORIGIN/../..'}
runtime_program = runtime_linked + {'pie': true}
runtime_facts = {
  'ALLOCATOR': get_option('allocator'), 'BRANCH_HINTS': get_option('branch_hints'),
  'COMPILER': cc.get_id(), 'GCC': '', 'CLANG': '', 'OBJECTIVE_C': '', 'GNUSTEP': '',
}
runtime_facts += {cc.get_id().to_upper(): cc.version()}

# A variant is the library's objects, with those that create, count and destroy compiled again.
variant_sources = {}
variant_args = {
  'system': [zoneobjc_hint_args['on'], zoneobjc_allocator_args['system']],
  'slow-size': [zoneobjc_hint_args['on'], zoneobjc_allocator_args['zone'],
                '-DZONEOBJC_SLOW_INSTANCE_SIZE'],
}
foreach hints, arguments : zoneobjc_hint_args
  variant_args += {cc.get_id() + '-' + hints: [arguments, zoneobjc_allocator_args['zone']]}
endforeach

# Meson drives one C compiler, so the other gets its flags by hand.
other_compiler_id = cc.get_id() == 'gcc' ? 'clang' : 'gcc'
other_compiler = find_program(other_compiler_id, native: true, required: false)
if other_compiler.found() and (other_compiler_id == 'clang' or not meson.is_cross_build())
  runtime_facts += {other_compiler_id.to_upper(): other_compiler.version()}
  other_args = [zoneobjc_c_args, zoneobjc_allocator_args['zone'], '-std=c11', '-D_GNU_SOURCE',
    '-fPIC', '-I' + meson.project_source_root() / 'runtime' / 'include',
    '-I' + meson.project_source_root() / 'zone' / 'include']
  if get_option('optimization') != 'plain'
    other_args += '-O' + get_option('optimization')
  endif
  if meson.is_cross_build()
    other_args += '--target=@0@-linux-gnu'.format(host_machine.cpu_family())
  endif
  compile_with_other = generator(other_compiler, output: '@PLAINNAME@.o', depfile: '@PLAINNAME@.d',
    arguments: [other_args, '@EXTRA_ARGS@', '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@',
                '-o', '@OUTPUT@'])
  foreach hints, arguments : zoneobjc_hint_args
    name = other_compiler_id + '-' + hints
    variant_args += {name: []}
    variant_sources += {
      name: compile_with_other.process(zoneobjc_object_sources, extra_args: arguments)}
  endforeach
endif

variant_deps = {'configured': zoneobjc_dep}
foreach name, arguments : variant_args
  if get_option('allocator') == 'zone' and name == cc.get_id() + '-' + get_option('branch_hints')
    variant_deps += {name: zoneobjc_dep}
    continue
  endif
  variant = shared_library('zoneobjc-' + name, variant_sources.get(name, zoneobjc_object_sources),
    objects: zoneobjc_lib.extract_objects(zoneobjc_common_sources),
    include_directories: zoneobjc_inc, c_args: [zoneobjc_c_args, arguments],
    link_args: zoneobjc_link_args, dependencies: zoneobjc_base_deps, kwargs: runtime_linked)
  variant_deps += {name: declare_dependency(link_with: variant, dependencies: zonealloc_dep)}
endforeach

instance_sources = files('classes.c', 'creation.c', 'interface.c', 'life.c', 'retain.c', 'stages.c')
foreach workload : small_objects
  instance_sources += files('..' / 'workloads' / workload + '.c')
endforeach
instance_includes = [harness_inc, zone_inc, zoneobjc_inc]
instance_workloads = [
  static_library('instance-workloads', instance_sources, include_directories: instance_includes,
    c_args: ['-fno-builtin', '-DINTERFACE="../runtime/interface.h"'], pic: true),
  # A loop of a nanosecond would otherwise be slower for straddling a cache line.
  static_library('size-workload', 'size_alone.c',
    include_directories: [instance_includes, zoneobjc_private_inc],
    c_args: '-falign-loops=64', pic: true),
]
foreach name, variant_dep : variant_deps
  bench_programs += executable('instances-' + name, link_whole: instance_workloads,
    dependencies: [harness_dep, variant_dep], kwargs: runtime_program)
endforeach

subdir('lifecycle')

configure_file(input: 'variants.json.in', output: 'variants.json', configuration: runtime_facts,
  install_dir: runtime_install_dir)
