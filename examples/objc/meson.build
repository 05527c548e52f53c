if not zoneobjc_clang.found()
  subdir_done()
endif

# The tracing build: the runtime's own sources, with its TRACE marks compiled in.
person_example = executable('person', zoneobjc_sources,
  zoneobjc_compiler.process('person.m', extra_args: ['-O2', '-DZONEOBJC_TRACE']),
  include_directories: zoneobjc_inc, c_args: [zoneobjc_configured_args, '-DZONEOBJC_TRACE'],
  dependencies: [zoneobjc_base_deps, zoneobjc_allocator_dep])
