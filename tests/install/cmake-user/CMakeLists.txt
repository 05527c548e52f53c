cmake_minimum_required(VERSION 3.16)
project(cmake_user C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(ZONEALLOC REQUIRED IMPORTED_TARGET zonealloc)

add_executable(zone zone.c)
target_link_libraries(zone PRIVATE PkgConfig::ZONEALLOC)

pkg_check_modules(OVERRIDE REQUIRED IMPORTED_TARGET zonealloc-override)
add_executable(bystander bystander.c)
target_link_libraries(bystander PRIVATE PkgConfig::OVERRIDE)
