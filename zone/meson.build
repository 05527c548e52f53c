zone_inc = include_directories('include')
zone_private_inc = include_directories('src')

# In the order of the layers, lowest first.
zone_sources = files(
  'src/kernel.c', 'src/lock.c', 'src/report.c', 'src/settings.c', 'src/checkers.c',
  'src/bitmap.c', 'src/mapping.c', 'src/metadata.c', 'src/page_map.c',
  'src/region.c', 'src/arena.c', 'src/purge.c', 'src/density.c',
  'src/page.c', 'src/slab.c', 'src/supply.c', 'src/misuse.c', 'src/large.c',
  'src/page_plan.c', 'src/heap.c', 'src/shelf.c', 'src/remote.c', 'src/refill.c', 'src/membership.c',
  'src/registry.c', 'src/fork.c', 'src/thread.c', 'src/upkeep.c',
  'src/allocate.c', 'src/block.c', 'src/resize.c', 'src/census.c', 'src/verify.c',
  'src/callbacks.c', 'src/trace.c', 'src/introspection.c', 'src/discard.c', 'src/zone_life.c',
  'src/api_block.c', 'src/api_zone.c', 'src/api_inspect.c')

zone_c_args = [
  '-DZONEALLOC_VERSION="@0@"'.format(meson.project_version()),
  '-fno-plt',
  # The compiler must not turn code in malloc back into a call to malloc.
  '-fno-builtin-malloc', '-fno-builtin-calloc', '-fno-builtin-free', '-fno-builtin-realloc',
  # operator new throws through these frames.
  '-fasynchronous-unwind-tables']
if get_option('memory_checkers')
  if not cc.has_header('valgrind/memcheck.h')
    error('-Dmemory_checkers needs <valgrind/memcheck.h> (Debian: valgrind)')
  endif
  zone_c_args += '-DZONE_MEMORY_CHECKERS'
endif

zone_build = {
  'c_args': zone_c_args + '-fno-semantic-interposition',
  'include_directories': [zone_inc, zone_private_inc],
  'gnu_symbol_visibility': 'hidden',
  'dependencies': threads_dep}
# Threads hold a key destructor in the library, so it is never unloaded. Binding at load keeps the
# dynamic linker out of the allocator's locks.
zone_link_args = ['-Wl,-z,nodelete', '-Wl,-z,now']

zonealloc_internal_lib = static_library('zonealloc-internal', zone_sources, kwargs: zone_build)
zonealloc_lib = shared_library('zonealloc',
  link_whole: zonealloc_internal_lib,
  link_args: zone_link_args + '-Wl,-Bsymbolic-functions',
  dependencies: threads_dep,
  version: meson.project_version(),
  install: true)

override_internal_lib = static_library('zonealloc-override-internal', 'override/malloc.c',
  kwargs: zone_build)
# A static link has no dynamic linker to choose between operators, so it keeps the C++ library's.
zonealloc_override_lib = shared_library('zonealloc-override', 'override/new.c',
  kwargs: zone_build + {'c_args': zone_c_args + cc.get_supported_arguments('-fsemantic-interposition')},
  link_whole: override_internal_lib,
  link_with: zonealloc_lib,
  link_args: zone_link_args,
  version: meson.project_version(),
  install_rpath: '$ORIGIN',
  install: true)

# An installed archive is one object, in which only the public names are global.
make_archive = [find_program('make-archive'), '@OUTPUT@', '@INPUT@', find_program('objcopy'),
  find_program('ar'), cc.cmd_array()]
archive_options = {'command': make_archive, 'install': true, 'install_dir': get_option('libdir')}
zonealloc_archive = custom_target(input: zonealloc_internal_lib, output: 'libzonealloc.a',
  kwargs: archive_options)
zonealloc_override_archive = custom_target(input: override_internal_lib,
  output: 'libzonealloc-override.a', kwargs: archive_options)

zone_use = {'include_directories': zone_inc, 'dependencies': threads_dep}
zonealloc_dep = declare_dependency(link_with: zonealloc_lib, kwargs: zone_use)
zonealloc_static_dep = declare_dependency(link_with: zonealloc_archive, kwargs: zone_use)

# A program that allocates only through other libraries names nothing in the drop-in, and the linker
# would drop it. A shared library is kept by --no-as-needed, and an archive by this reference.
keep_archive = ['-Wl,--undefined=malloc']
zonealloc_override_dep = declare_dependency(
  link_args: ['-Wl,--push-state,--no-as-needed', zonealloc_override_lib.full_path(), '-Wl,--pop-state'],
  link_with: [zonealloc_override_lib, zonealloc_lib], kwargs: zone_use)
zonealloc_override_static_dep = declare_dependency(link_args: keep_archive,
  link_with: [zonealloc_override_archive, zonealloc_archive], kwargs: zone_use)

zonealloc_internal_dep = declare_dependency(link_whole: zonealloc_internal_lib,
  include_directories: [zone_inc, zone_private_inc], dependencies: threads_dep)
zonealloc_override_internal_dep = declare_dependency(link_whole: override_internal_lib,
  dependencies: zonealloc_internal_dep)

meson.override_dependency('zonealloc', zonealloc_dep)
meson.override_dependency('zonealloc-override', zonealloc_override_dep)

install_subdir('include', install_dir: get_option('includedir') / header_folder,
  strip_directory: true)
pkgconfig.generate(zonealloc_lib,
  description: 'Apple\'s malloc zones on a fast, checked small-object allocator',
  subdirs: header_folder)
# Without --push-state, because CMake moves all linker options ahead of the libraries.
pkgconfig.generate(name: 'zonealloc-override', version: meson.project_version(),
  description: 'zonealloc as the process\'s malloc',
  libraries: ['-Wl,--no-as-needed', keep_archive, zonealloc_override_lib, zonealloc_lib],
  subdirs: header_folder)
