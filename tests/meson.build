cmocka_dep = dependency('cmocka', required: tests_option)
if not cmocka_dep.found()
  subdir_done()
endif

foreach folder : ['support', 'zone', 'misuse', 'stress', 'dropin', 'runtime', 'objc', 'protocols']
  subdir(folder)
endforeach
if benchmarks_option.allowed()
  subdir('bench')
endif
