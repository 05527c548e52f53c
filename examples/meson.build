if fs.exists('objc/meson.build')
  subdir('objc')
endif
