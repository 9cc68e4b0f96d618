# Benchmarks. They are built on request: see scripts/bench-paths.
add_executable(path_bench EXCLUDE_FROM_ALL paths/main.c paths/queries.c paths/edits.c
               paths/libtcod_peer.c ${PROJECT_SOURCE_DIR}/apps/cli/bench/movingai.c)
target_include_directories(path_bench PRIVATE ${PROJECT_SOURCE_DIR}/src
                           ${PROJECT_SOURCE_DIR}/apps/cli ${PROJECT_SOURCE_DIR}/tests/nav)
target_link_libraries(path_bench PRIVATE thorp_objects m)
thorp_warnings(path_bench)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND AND NOT CMAKE_CROSSCOMPILING)
    pkg_check_modules(LIBTCOD QUIET IMPORTED_TARGET libtcod)
endif()
if(LIBTCOD_FOUND)
    target_compile_definitions(path_bench PRIVATE HAVE_LIBTCOD)
    target_link_libraries(path_bench PRIVATE PkgConfig::LIBTCOD)
endif()

# add_bench(NAME FOLDER LIBRARY...): a program of one file, built only when it is asked for.
function(add_bench name folder)
    add_executable(${name} EXCLUDE_FROM_ALL ${folder}/main.c)
    target_link_libraries(${name} PRIVATE ${ARGN})
    thorp_warnings(${name})
endfunction()

if(THORP_FILES)
    add_bench(save_bench saves thorp_files thorp_hooks)
    add_bench(steward_bench steward thorp_files thorp_steward)
    # It times routes and digging, which only the core's own functions can do alone.
    add_bench(delve_bench delve thorp_objects thorp_files)
    target_sources(delve_bench PRIVATE delve/fortress.c)
    target_include_directories(delve_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(delve_bench PRIVATE _XOPEN_SOURCE=700)
endif()

if(TARGET thorp_cli)
    set(cli ${PROJECT_SOURCE_DIR}/apps/cli)
    add_bench(threads_bench threads thorp_common)
    target_sources(threads_bench PRIVATE ${cli}/bench/huge_pages.c ${cli}/support/output.c)
    target_include_directories(threads_bench PRIVATE ${cli})
    target_compile_definitions(threads_bench PRIVATE _XOPEN_SOURCE=700 _GNU_SOURCE _DARWIN_C_SOURCE)
endif()

if(THORP_GAME)
    add_bench(sound_bench sound thorp_game_objects)
    add_bench(forecast_bench pressure thorp_game_objects)
    add_bench(input_bench input thorp_game_objects)
    add_bench(frame_bench frames thorp_game_objects)
    add_bench(readme_screenshot screenshot thorp_game_objects)
endif()

if(THORP_FILES AND THORP_HOOKS)
    add_bench(plugin_bench plugins thorp_files thorp_hooks)
endif()

if(THORP_FILES AND THORP_SCRIPTS)
    add_bench(script_bench scripts thorp_files thorp_hooks)
endif()

if(THORP_SOCKET)
    add_bench(room_bench rooms thorp_socket)
    target_compile_definitions(room_bench PRIVATE _XOPEN_SOURCE=700)
endif()
