# The core and the steward as thorp.wasm, which exports the public API. scripts/build-web builds it.
cmake_minimum_required(VERSION 3.21)
project(thorp_web LANGUAGES C)

add_subdirectory(.. thorp EXCLUDE_FROM_ALL)
add_executable(thorp.wasm glue.c)
target_link_libraries(thorp.wasm PRIVATE thorp_objects thorp_steward_objects)
target_link_options(thorp.wasm PRIVATE -mexec-model=reactor
                    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all)
thorp_warnings(thorp.wasm)
