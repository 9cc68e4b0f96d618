# Benchmarks. They are built on request: see scripts/bench-paths.
add_executable(path_bench EXCLUDE_FROM_ALL paths/main.c paths/queries.c paths/edits.c
               paths/libtcod_peer.c ${PROJECT_SOURCE_DIR}/apps/cli/movingai.c)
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

if(THORP_FILES)
    add_executable(save_bench EXCLUDE_FROM_ALL saves/main.c)
    target_link_libraries(save_bench PRIVATE thorp_files thorp_hooks)
    thorp_warnings(save_bench)
endif()

if(THORP_GAME)
    add_executable(sound_bench EXCLUDE_FROM_ALL sound/main.c)
    target_link_libraries(sound_bench PRIVATE thorp_game_objects)
    thorp_warnings(sound_bench)
    add_executable(frame_bench EXCLUDE_FROM_ALL frames/main.c)
    target_link_libraries(frame_bench PRIVATE thorp_game_objects)
    thorp_warnings(frame_bench)
endif()

if(THORP_FILES AND THORP_HOOKS)
    add_executable(plugin_bench EXCLUDE_FROM_ALL plugins/main.c)
    target_link_libraries(plugin_bench PRIVATE thorp_files thorp_hooks)
    thorp_warnings(plugin_bench)
endif()

if(THORP_SOCKET)
    add_executable(room_bench EXCLUDE_FROM_ALL rooms/main.c)
    target_link_libraries(room_bench PRIVATE thorp_socket)
    target_compile_definitions(room_bench PRIVATE _XOPEN_SOURCE=700)
    thorp_warnings(room_bench)
endif()
