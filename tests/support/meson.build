sanitizers = get_option('b_sanitize')
has_shadow_memory = sanitizers.contains('thread') or sanitizers.contains('address')
is_sanitized = sanitizers != 'none'
is_emulated = meson.is_cross_build()
zone_test_timeout = 600
# Otherwise meson has glibc fill every block that it hands out, however large.
plain_glibc = {'MALLOC_PERTURB_': '0'}

# Without -fno-builtin the compiler deletes allocations and assumes what they return.
zone_test_args = [
  '-fno-builtin',
  '-DIS_EMULATED=@0@'.format(is_emulated.to_int()),
  '-DIS_SANITIZED=@0@'.format(is_sanitized.to_int()),
  '-DHAS_SHADOW_MEMORY=@0@'.format(has_shadow_memory.to_int()),
]
library_path_args = [
  '-DZONEALLOC_LIBRARY="@0@"'.format(zonealloc_lib.full_path()),
  '-DOVERRIDE_LIBRARY="@0@"'.format(zonealloc_override_lib.full_path()),
]
support_inc = include_directories('.')
probe_dep = declare_dependency(compile_args: zone_test_args, include_directories: support_inc,
  dependencies: threads_dep)

# An archive, so that a program which must not link the allocator just leaves zones.c unused.
support_sources = files('blocks.c', 'memory_use.c', 'workers.c', 'zones.c')
support_dep = declare_dependency(dependencies: [probe_dep, cmocka_dep],
  link_with: static_library('test_support', support_sources, 'harness.c', 'process.c',
    include_directories: zone_inc, dependencies: [probe_dep, cmocka_dep]))

fake_kernel_sources = files('fake_kernel.c')
fake_kernel_link_args = []
foreach call : ['page_size', 'map', 'unmap', 'resize', 'move', 'advise', 'milliseconds']
  fake_kernel_link_args += '-Wl,--wrap=kernel_' + call
endforeach
fake_kernel_dep = declare_dependency(sources: fake_kernel_sources,
  link_args: fake_kernel_link_args, dependencies: [support_dep, zonealloc_internal_dep])
