# The libFuzzer targets: a project of its own, for clang. scripts/fuzz builds and runs it.
cmake_minimum_required(VERSION 3.20)
project(thorp_fuzz LANGUAGES C CXX)

# Debian 12's ASan crashes at random in position-independent programs.
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined -no-pie)
add_compile_definitions(EXACT_ARENAS=1)
set(THORP_HOOKS ON CACHE BOOL "")
add_subdirectory(.. thorp EXCLUDE_FROM_ALL)

# Counting the branches and comparisons of inner loops that no input steers only slows a run down.
get_filename_component(root .. ABSOLUTE)
file(GLOB inner_loops ${root}/src/nav/*.c ${root}/src/base/bytes.c ${root}/src/base/sort.c
     ${root}/src/save/audit.c ${root}/src/save/digest.c ${root}/src/save/pack.c)
set_source_files_properties(${inner_loops} TARGET_DIRECTORY thorp_objects
                            PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)

add_library(fuzz_support support.c)
target_include_directories(fuzz_support PUBLIC ${root}/src ${root}/tests)
target_compile_definitions(fuzz_support PUBLIC THORP_ROOT="${root}")
target_link_libraries(fuzz_support PUBLIC thorp_files)
# The libraries hide their internal names, so the targets link the objects.
link_libraries(thorp_objects thorp_session_objects fuzz_support)

add_executable(write_seeds write_seeds.c)
target_link_options(write_seeds PRIVATE -fsanitize=fuzzer-no-link)

foreach(target json content scenario save recording command)
    add_executable(fuzz_${target} ${target}.c)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
endforeach()

add_executable(fuzz_plugin plugin.c)
target_link_libraries(fuzz_plugin thorp_hooks)
target_link_options(fuzz_plugin PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzz_plugin PROPERTIES LINKER_LANGUAGE CXX)

add_library(fuzz_party party.c ${root}/tests/rooms/burrow.c)
target_link_libraries(fuzz_party thorp_rooms)
foreach(target room player)
    add_executable(fuzz_${target} ${target}.c)
    target_link_libraries(fuzz_${target} fuzz_party)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
endforeach()
