cmocka_dep = dependency('cmocka', required: tests_option)
if not cmocka_dep.found()
  subdir_done()
endif

foreach folder : ['support', 'zone', 'misuse', 'stress', 'dropin', 'runtime', 'objc', 'protocols']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
if benchmarks_option.allowed() and fs.exists('bench/meson.build')
  subdir('bench')
endif
