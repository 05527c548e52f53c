project('zonealloc', 'c',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'])

if host_machine.system() != 'linux' or host_machine.cpu_family() not in ['x86_64', 'aarch64']
  error('zonealloc runs on Linux for x86-64 and arm64')
endif

cc = meson.get_compiler('c')
pkgconfig = import('pkgconfig')
threads_dep = dependency('threads')
add_project_arguments('-D_GNU_SOURCE', language: 'c')

# The headers get a folder of their own: <objc/runtime.h> must not collide with gcc's.
header_folder = 'zonealloc'

subdir('zone')
