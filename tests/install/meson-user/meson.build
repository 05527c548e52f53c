project('meson-user', 'c')

executable('zone', 'zone.c', dependencies: dependency('zonealloc'))
executable('drop_in', 'drop_in.c', dependencies: dependency('zonealloc-override'))
executable('bystander', 'bystander.c', dependencies: dependency('zonealloc-override'))
executable('instance', 'instance.c', dependencies: dependency('zoneobjc'))
