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
