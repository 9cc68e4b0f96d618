# The tests that run on Windows: those of sessions, rooms and the inspector as they are, and one of files.
set(tests ${PROJECT_SOURCE_DIR}/tests)
add_compile_options(-O0)

add_library(windows_testing STATIC ${tests}/support/town.c ${tests}/rooms/burrow.c ${tests}/rooms/network.c)
target_include_directories(windows_testing PUBLIC . ${tests} ${PROJECT_SOURCE_DIR}/src
                                                  ${PROJECT_BINARY_DIR}/xxhash)
target_compile_definitions(windows_testing PUBLIC THORP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" _GNU_SOURCE)
target_link_libraries(windows_testing PUBLIC thorp_rooms thorp_steward ws2_32)

add_custom_target(windows_tests)
foreach(source test_files.c ${tests}/session/test_recordings.c ${tests}/rooms/test_frozen.c
               ${tests}/rooms/test_joining.c ${tests}/rooms/test_keeping.c ${tests}/rooms/test_playing.c
               ${tests}/inspector/test_serving.c)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE thorp_objects thorp_session_objects thorp_inspector_objects
                                          windows_testing)
    add_dependencies(windows_tests ${name})
endforeach()
