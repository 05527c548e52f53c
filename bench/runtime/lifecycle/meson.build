# With this folder's copies of the source and the harness, users build for a runtime of their own.
lifecycle_install_dir = runtime_install_dir / 'lifecycle'
foreach file : ['lifecycle.m', 'runtimes.h', '../idle_thread.h', '../origin.h',
                '../../harness/harness.h']
  bench_programs += fs.copyfile(file, install: true, install_dir: lifecycle_install_dir)
endforeach
bench_programs += static_library('harness', link_whole: harness_lib, pic: true,
  install: true, install_dir: lifecycle_install_dir)

if not zoneobjc_clang.found()
  subdir_done()
endif
runtime_facts += {'OBJECTIVE_C': zoneobjc_clang.version()}
lifecycle_args = ['-O2', '-fno-builtin', '-I' + meson.current_source_dir() / '..',
  '-I' + meson.current_source_dir() / '..' / '..' / 'harness']
lifecycle_program = runtime_program + {
  'install_dir': lifecycle_install_dir, 'install_rpath': '$ORIGIN/../../..'}

bench_programs += executable('zoneobjc',
  zoneobjc_compiler.process('lifecycle.m', extra_args: lifecycle_args),
  dependencies: [harness_dep, zoneobjc_dep], kwargs: lifecycle_program)

gnustep_config = find_program('gnustep-config', native: true, required: false)
if meson.is_cross_build() or not gnustep_config.found()
  subdir_done()
endif

# Debian's GNUstep runs on gcc's runtime, whose headers are in gcc's own folder. One that was built
# for another runtime says so in its flags, which come later.
gnustep_args = [lifecycle_args, '-fobjc-runtime=gcc', '-D_GNU_SOURCE', '-fPIC']
gcc = find_program('gcc', native: true, required: false)
if gcc.found()
  gnustep_args += ['-idirafter',
    run_command(gcc, '-print-file-name=include', check: true).stdout().strip()]
endif
foreach flag : run_command(gnustep_config, '--objc-flags', check: false).stdout().split()
  if flag.startswith('-D') or flag.startswith('-f') or flag.startswith('-I/')
    gnustep_args += flag
  endif
endforeach

# gnustep-config comes with GNUstep Make, so Base itself may still be absent.
gnustep_macros = run_command(zoneobjc_clang, gnustep_args, '-E', '-dM', files('lifecycle.m'),
  check: false)
version_macro = '#define GNUSTEP_BASE_VERSION '
if gnustep_macros.returncode() != 0 or not gnustep_macros.stdout().contains(version_macro)
  subdir_done()
endif
runtime_facts += {'GNUSTEP': gnustep_macros.stdout().split(version_macro)[1].split()[0]}

bench_programs += executable('gnustep',
  custom_target(input: 'lifecycle.m', output: 'gnustep.o', depfile: 'gnustep.d',
    command: [zoneobjc_clang, gnustep_args, '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@',
              '-o', '@OUTPUT@']),
  link_args: run_command(gnustep_config, '--base-libs', check: true).stdout().split(),
  dependencies: harness_dep, kwargs: lifecycle_program)
