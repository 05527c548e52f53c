project('zonealloc', 'c',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=release', 'warning_level=2'])

if host_machine.system() != 'linux' or host_machine.cpu_family() not in ['x86_64', 'aarch64']
  error('zonealloc runs on Linux for x86-64 and arm64')
endif

cc = meson.get_compiler('c')
fs = import('fs')
pkgconfig = import('pkgconfig')
threads_dep = dependency('threads')
add_project_arguments('-D_GNU_SOURCE', language: 'c')

# The headers get a folder of their own: <objc/runtime.h> must not collide with gcc's.
header_folder = 'zonealloc'

# Left on auto, these are built where their dependencies are found, and never in a subproject.
tests_option = get_option('tests').disable_auto_if(meson.is_subproject())
benchmarks_option = get_option('benchmarks').disable_auto_if(meson.is_subproject())

subdir('zone')
subdir('runtime')
if benchmarks_option.allowed()
  subdir('bench')
endif
subdir('man')
if tests_option.allowed()
  subdir('examples')
  subdir('tests')
endif
