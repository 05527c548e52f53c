# zonebench's programs are built into this folder and installed together into bench_install_dir.
# A cross build's programs are only ever counted under an emulator, so they need no timer.
bench_is_emulated = meson.is_cross_build()
bench_install_dir = get_option('libdir') / 'zonebench'
bench_rpath = '$ORIGIN:$ORIGIN/..'
dl_dep = cc.find_library('dl', required: false)

# A distribution's Python packages are seen by its own interpreter, which need not be first on PATH.
python_modules = ['jinja2', 'matplotlib', 'numpy', 'pydantic', 'scipy', 'tabulate', 'tqdm']
has_modules = 'import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))'
foreach name : ['/usr/bin/python3', 'python3']
  candidate = find_program(name, native: true, required: false)
  if candidate.found() and run_command(candidate, '-I', '-c', has_modules, python_modules,
                                       check: false).returncode() == 0
    bench_python = candidate
    break
  endif
endforeach
if not benchmarks_option.require(is_variable('bench_python'),
    error_message: 'zonebench needs a python3 with ' + ', '.join(python_modules)).allowed()
  subdir_done()
endif

harness_sources = files(
  'harness/audit.c', 'harness/main.c', 'harness/parameters.c', 'harness/provider.c',
  'harness/system.c')
harness_needs = [threads_dep, dl_dep]
if bench_is_emulated
  harness_sources += files('harness/timer_absent.c')
else
  if not add_languages('cpp', native: false, required: benchmarks_option)
    subdir_done()
  endif
  google_benchmark_dep = dependency('benchmark', required: benchmarks_option)
  if not google_benchmark_dep.found()
    subdir_done()
  endif
  harness_sources += files('harness/timer_benchmark.cc')
  harness_needs += google_benchmark_dep
endif

# Without -fno-builtin the compiler may delete an allocation, or turn malloc and memset into calloc.
harness_inc = include_directories('harness')
harness_lib = static_library('harness', harness_sources,
  c_args: '-fno-builtin', dependencies: harness_needs, pic: true)
# Gives a program its main(). Build the program with `kwargs: bench_program`.
harness_dep = declare_dependency(
  link_whole: harness_lib, include_directories: harness_inc, compile_args: '-fno-builtin',
  dependencies: harness_needs)
bench_installed = {'install': true, 'install_dir': bench_install_dir}
bench_program = bench_installed + {'install_rpath': bench_rpath, 'pie': true}

floor_lib = shared_library('zonebench-floor', 'interfaces/floor.c', kwargs: bench_installed)

# One program for each header in interfaces/: the workloads in it, and what it links.
small_objects = ['pair', 'batch', 'replace', 'tree', 'first_touch', 'handoff']
interfaces = {
  'calloc': [small_objects + ['buffers', 'short_threads', 'latency', 'phases', 'regions'], []],
  'malloc': [small_objects + ['buffers', 'grow', 'batch_calls'], []],
  'memset': [small_objects, []],
  'aligned': [['buffers'], []],
  'floor': [['pair', 'batch', 'replace', 'tree', 'latency'], declare_dependency(link_with: floor_lib)],
  'zones': [small_objects, zonealloc_dep],
  'inline': [small_objects, zonealloc_dep],
}
if not bench_is_emulated
  interfaces += {'new': [small_objects, []]}
endif

bench_programs = []
foreach interface, contents : interfaces
  sources = []
  foreach workload : contents[0]
    sources += 'workloads' / workload + '.c'
  endforeach
  bench_programs += executable('workloads-' + interface, sources,
    c_args: '-DINTERFACE="../interfaces/@0@.h"'.format(interface),
    include_directories: zone_inc, dependencies: [harness_dep, contents[1]], kwargs: bench_program)
endforeach

provider = {'sources': files('harness/provider.c'), 'include_directories': harness_inc,
            'dependencies': dl_dep}
bench_programs += [
  executable('probe', 'tools/probe.c', kwargs: bench_program + provider),
  executable('launch', 'tools/launch.c', kwargs: bench_program),
  shared_module('witness', 'tools/witness.c', gnu_symbol_visibility: 'hidden',
    kwargs: bench_installed + provider),
  shared_module('census', 'tools/census.c', 'tools/starts.c', c_args: '-fno-builtin',
    dependencies: dl_dep, kwargs: bench_installed),
]

subdir('runtime')

install_subdir('zonebench', install_dir: bench_install_dir / 'python',
  exclude_directories: ['__pycache__', 'commands/__pycache__', 'measure/__pycache__',
                        'report/__pycache__', 'suites/__pycache__'])

launcher = {
  'PYTHON': bench_python.full_path(),
  'ARCHITECTURE': host_machine.cpu_family(),
  'EMULATOR': '\n'.join(meson.get_external_property('emulator', [])),
  'VERSION': meson.project_version(),
  'COMPILER': cc.get_id() + ' ' + cc.version(),
  'BUILD': ' '.join(['buildtype=' + get_option('buildtype'), 'b_lto=@0@'.format(get_option('b_lto')),
                     'b_sanitize=' + get_option('b_sanitize'),
                     'memory_checkers=@0@'.format(get_option('memory_checkers'))]),
  'GOOGLE_BENCHMARK': bench_is_emulated ? '' : google_benchmark_dep.version(),
}
zonebench = configure_file(input: 'zonebench.in', output: 'zonebench',
  configuration: launcher + {
    'PACKAGE_PARENT': meson.current_source_dir(), 'PROGRAMS': '.', 'LIBRARIES': '../zone'})

# The installed launcher finds the rest by a relative path, so the prefix can be moved.
libraries_from_bindir = run_command(bench_python, '-c',
  'import os, sys; print(os.path.relpath(*sys.argv[1:]))',
  get_option('prefix') / get_option('libdir'), get_option('prefix') / get_option('bindir'),
  check: true).stdout().strip()
install_data(
  configure_file(input: 'zonebench.in', output: 'zonebench-installed',
    configuration: launcher + {
      'PACKAGE_PARENT': libraries_from_bindir / 'zonebench/python',
      'PROGRAMS': libraries_from_bindir / 'zonebench',
      'LIBRARIES': libraries_from_bindir}),
  rename: 'zonebench', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
