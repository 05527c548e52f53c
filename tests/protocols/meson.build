# The models do not depend on how the code is built, so the plain native build is enough.
if meson.is_cross_build() or get_option('b_sanitize') != 'none'
  subdir_done()
endif
if not find_program('spin', required: tests_option).found()
  subdir_done()
endif
verify = find_program('verify')

# Each model, with its settings, must hold; each of its weakened twins must break.
checks = {
  'litmus': ['PUBLISH=RELAXED', 'SUBSCRIBE=RELAXED', 'ANNOUNCE=RELEASE'],
  'remote_free': ['SET_REMOTE=ACQ_REL', 'CLEAR_FLAG=RELEASE', 'CLEAR_REMOTE=RELAXED'],
  'page_retirement': ['READ_REMOTE=RELAXED'],
  'page_retirement OWNER_FREES=1': ['FREE_OWNED=RELAXED', 'READ_FREE=RELAXED'],
  'method_cache': ['STORE_CACHE=RELAXED', 'LOAD_KEY=RELAXED', 'STORE_IMPLEMENTATION=RELAXED'],
}

foreach name, weakenings : checks
  arguments = []
  foreach word : name.split()
    arguments += word.contains('=') ? word : files(word + '.pml')
  endforeach
  test(name, verify, args: ['holds', arguments], suite: 'protocols', timeout: 300)
  foreach weakening : weakenings
    test('@0@ breaks with @1@'.format(name, weakening), verify,
      args: ['breaks', arguments, weakening], suite: 'protocols', timeout: 300)
  endforeach
endforeach
