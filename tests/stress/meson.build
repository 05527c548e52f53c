model_sources = files('block_steps.c', 'crew.c', 'model.c')

test('model',
  executable('model_test', 'model_test.c', model_sources, dependencies: fake_kernel_dep,
    build_by_default: false),
  suite: 'stress', timeout: zone_test_timeout)

test('soak',
  executable('soak', 'soak.c', model_sources, dependencies: fake_kernel_dep,
    build_by_default: false),
  args: '2', suite: 'stress', timeout: zone_test_timeout)

# libFuzzer comes with clang, whichever compiler builds the rest.
fuzzing_compiler = find_program('clang', native: true, required: false)
if is_emulated or is_sanitized or not fuzzing_compiler.found()
  subdir_done()
endif

fuzzer_includes = []
foreach folder : ['zone/include', 'zone/src', 'tests/support']
  fuzzer_includes += '-I' + (meson.project_source_root() / folder)
endforeach
fuzzer = custom_target('fuzzer', output: 'fuzzer', depends: zonealloc_lib,
  input: ['fuzzer.c', model_sources, fake_kernel_sources, support_sources, zone_sources],
  command: [fuzzing_compiler, '-std=c11', '-D_GNU_SOURCE', '-O1', '-g', '-pthread',
            '-fsanitize=fuzzer,undefined', '-fno-sanitize-recover=all', zone_test_args, zone_c_args,
            fuzzer_includes, '@INPUT@', fake_kernel_link_args, '-lcmocka', '-o', '@OUTPUT@'],
  build_by_default: false)
test('fuzzer', find_program('env'),
  args: [fuzzer, '-seed=1', '-runs=300', '-max_len=1024', '-len_control=0'],
  suite: 'stress', timeout: zone_test_timeout)
