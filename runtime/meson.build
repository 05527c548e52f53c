zoneobjc_inc = include_directories('include')
zoneobjc_private_inc = include_directories('src')

# From the bottom layer up.
zoneobjc_common_sources = files(
  'src/fatal.c', 'src/list.c', 'src/table.c', 'src/stripe.c', 'src/runtime_lock.c',
  'src/selector.c', 'src/class.c', 'src/class_registry.c', 'src/method_cache.c',
  'src/shortcut.c', 'src/method.c', 'src/ivar.c', 'src/property.c', 'src/protocol.c',
  'src/realize.c', 'src/class_builder.c', 'src/initialize.c', 'src/dispatch.c',
  host_machine.cpu_family() == 'x86_64' ? 'src/send_x86_64.S' : 'src/send_arm64.S',
  'src/resident.c', 'src/side_table.c', 'src/association.c', 'src/weak.c', 'src/autorelease.c',
  'src/accessor.c', 'src/synchronized.c', 'src/discard.c',
  'src/nsobject.c', 'src/personality.c', 'src/loader.c', 'src/startup.c')
# An object's creation, count and destruction: the only files that the allocator and the choice of
# instance size affect. A variant can take the rest from
# zoneobjc_lib.extract_objects(zoneobjc_common_sources).
zoneobjc_object_sources = files('src/object_memory.c', 'src/instance.c', 'src/create.c',
  'src/alloc.c', 'src/refcount.c', 'src/object.c')
zoneobjc_sources = zoneobjc_common_sources + zoneobjc_object_sources

# A variant of the library is zoneobjc_sources with zoneobjc_inc, zoneobjc_c_args,
# zoneobjc_link_args and zoneobjc_base_deps, one of zoneobjc_hint_args, and one of
# zoneobjc_allocator_args with the same one of zoneobjc_allocator_deps.
zoneobjc_c_args = ['-fvisibility=hidden', '-fno-plt', '-fno-semantic-interposition']
if get_option('b_sanitize').contains('thread')
  zoneobjc_c_args += '-DZONEOBJC_SEND_THROUGH_C'
endif
# Threads that exit call into the library, so it is never unloaded.
zoneobjc_link_args = ['-Wl,-Bsymbolic-functions', '-Wl,-z,nodelete']
zoneobjc_system_deps = [threads_dep, dependency('dl')]
zoneobjc_base_deps = [zonealloc_dep, zoneobjc_system_deps]
zoneobjc_hint_args = {
  'on': [],
  'off': ['-DZONEOBJC_HINTS_OFF'],
  'inverted': ['-DZONEOBJC_HINTS_INVERTED'],
}

# These two have an entry for each allocator that is installed.
zoneobjc_allocator_args = {'zone': [], 'system': ['-DZONEOBJC_ALLOCATOR_SYSTEM']}
zoneobjc_allocator_deps = {'zone': [], 'system': []}
foreach name, peer : {
  'jemalloc': ['jemalloc', 'jemalloc/jemalloc.h', 'libjemalloc-dev'],
  'mimalloc': ['mimalloc', 'mimalloc.h', 'libmimalloc-dev'],
  'tcmalloc': ['tcmalloc_minimal', 'gperftools/tcmalloc.h', 'libgoogle-perftools-dev'],
}
  library = cc.find_library(peer[0], has_headers: peer[1], required: false)
  if library.found()
    zoneobjc_allocator_args += {name: ['-DZONEOBJC_ALLOCATOR_' + name.to_upper()]}
    zoneobjc_allocator_deps += {name: [library]}
  elif name == get_option('allocator')
    error('-Dallocator=@0@ needs lib@1@ and <@2@>; on Debian, install @3@'.format(
      name, peer[0], peer[1], peer[2]))
  endif
endforeach

zoneobjc_allocator_dep = zoneobjc_allocator_deps[get_option('allocator')]
zoneobjc_configured_args = [zoneobjc_c_args, zoneobjc_hint_args[get_option('branch_hints')],
  zoneobjc_allocator_args[get_option('allocator')]]

zoneobjc_lib = shared_library('zoneobjc', zoneobjc_sources,
  include_directories: zoneobjc_inc, c_args: zoneobjc_configured_args,
  link_args: zoneobjc_link_args, dependencies: [zoneobjc_base_deps, zoneobjc_allocator_dep],
  version: meson.project_version(), install: true, install_rpath: '$ORIGIN')

# An installed archive is one object, in which only the public names are global.
zoneobjc_archive = custom_target(output: 'libzoneobjc.a', kwargs: archive_options,
  input: static_library('zoneobjc-internal',
    objects: zoneobjc_lib.extract_all_objects(recursive: false)))

# What clang needs to compile Objective-C for this runtime.
zoneobjc_objc_args = ['-fobjc-runtime=macosx-10.15', '-fno-objc-exceptions',
  '-include', 'objc/image.h']
objcflags = {'objcflags': ' '.join(zoneobjc_objc_args)}

# A program links the chosen allocator too, so that its own calloc and free match the runtime's.
zoneobjc_dep = declare_dependency(link_with: zoneobjc_lib, include_directories: zoneobjc_inc,
  dependencies: [zonealloc_dep, zoneobjc_allocator_dep], variables: objcflags)
meson.override_dependency('zoneobjc', zoneobjc_dep)

install_subdir('include/objc', install_dir: get_option('includedir') / header_folder)
pkgconfig.generate(zoneobjc_lib, name: 'zoneobjc',
  description: 'An Objective-C object runtime on malloc zones',
  requires: 'zonealloc', libraries: zoneobjc_allocator_dep, subdirs: header_folder,
  unescaped_variables: objcflags, unescaped_uninstalled_variables: objcflags)

# The project's own Objective-C is compiled by clang, whichever compiler builds the C.
if tests_option.allowed() or benchmarks_option.allowed()
  zoneobjc_clang = find_program('clang', required: tests_option.enabled(), native: true)
  zoneobjc_clang_args = [zoneobjc_objc_args, '-D_GNU_SOURCE', '-fPIC', '-Wall', '-Wextra',
    '-I' + meson.current_source_dir() / 'include',
    '-I' + meson.project_source_root() / 'zone' / 'include']
  if meson.is_cross_build()
    zoneobjc_clang_args += '--target=@0@-linux-gnu'.format(host_machine.cpu_family())
  endif
  if get_option('werror')
    zoneobjc_clang_args += '-Werror'
  endif
  if zoneobjc_clang.found()
    # Optimisation and ARC go in process()'s extra_args.
    zoneobjc_compiler = generator(zoneobjc_clang, output: '@PLAINNAME@.o',
      depfile: '@PLAINNAME@.d', arguments: [zoneobjc_clang_args, '@EXTRA_ARGS@',
        '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'])
  endif
endif
