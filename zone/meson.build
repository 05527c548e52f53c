zone_inc = include_directories('include')
