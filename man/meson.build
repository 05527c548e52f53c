install_man('malloc_zone.3', 'zonealloc.3')

# The names that a reader is likeliest to look up.
foreach name : ['malloc_create_zone', 'malloc_default_zone', 'malloc_destroy_zone', 'malloc_size',
                'malloc_zone_calloc', 'malloc_zone_free', 'malloc_zone_malloc',
                'malloc_zone_realloc']
  install_symlink(name + '.3', pointing_to: 'malloc_zone.3',
    install_dir: get_option('mandir') / 'man3')
endforeach

if is_variable('zonebench')
  install_man('zonebench.1')
endif
