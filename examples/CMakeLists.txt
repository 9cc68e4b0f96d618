# These build inside Thorp's tree, or by themselves against an installed Thorp.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET thorp::thorp)
    project(thorp_examples LANGUAGES C)
    find_package(thorp 0.1 REQUIRED)
    function(thorp_warnings target)
        target_compile_options(${target} PRIVATE -Wall -Wextra)
    endfunction()
    set(THORP_TESTS ON)
    enable_testing()
endif()

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE thorp::thorp)
thorp_warnings(minimal)

if(THORP_TESTS)
    add_test(NAME example_minimal COMMAND minimal)
    set_tests_properties(example_minimal PROPERTIES
                         PASS_REGULAR_EXPRESSION "at 12,9, hunger 6[0-9], 2 cheese left")
endif()

add_executable(station station/station.c)
target_link_libraries(station PRIVATE thorp::thorp)
thorp_warnings(station)

if(THORP_TESTS)
    string(JOIN ".*" story
           "cook does not help: no path leads" "engineer starts to weld"
           "engineer has patched the hull" "3 are alive. Canisters left: 5 of the crew's, 5 of"
           "ended the same way")
    add_test(NAME example_station COMMAND station ${CMAKE_CURRENT_SOURCE_DIR}/station/station.json)
    set_tests_properties(example_station PROPERTIES PASS_REGULAR_EXPRESSION "${story}"
                                                    FAIL_REGULAR_EXPRESSION "audit failed")
endif()

if(TARGET thorp::rooms)
    add_executable(own_transport own_transport.c)
    target_link_libraries(own_transport PRIVATE thorp::rooms)
    thorp_warnings(own_transport)
    if(THORP_TESTS)
        add_test(NAME example_own_transport COMMAND own_transport)
        set_tests_properties(example_own_transport PROPERTIES PASS_REGULAR_EXPRESSION
                             "player 1 sees player 2 spawn.*the towns agree")
    endif()
endif()

add_subdirectory(plugins)
