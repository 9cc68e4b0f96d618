add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE thorp)
thorp_warnings(minimal)

if(THORP_TESTS)
    add_test(NAME example_minimal COMMAND minimal)
    set_tests_properties(example_minimal PROPERTIES
                         PASS_REGULAR_EXPRESSION "at 12,9, hunger 6[0-9], 2 cheese left")
endif()
