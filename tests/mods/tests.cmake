# The modder's tools run as the built program. Debian's own Python has the schema validator.
if(THORP_CLI)
    foreach(name mods_dialects mods_expectations mods_tools)
        target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700
                                   THORP_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
        add_dependencies(${name} thorp_cli)
    endforeach()
    # It counts the work of testing expectations, from within. cmocka has a print_error too.
    set(sources input/expect.c input/expect_path.c support/command.c support/findings.c
                support/output.c support/progress.c)
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/apps/cli/)
    add_library(expectation_objects OBJECT ${sources})
    target_compile_definitions(expectation_objects PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE _GNU_SOURCE
                               print_error=cli_print_error)
    target_include_directories(expectation_objects PUBLIC ${PROJECT_SOURCE_DIR}/apps/cli)
    target_link_libraries(expectation_objects PUBLIC thorp_common)
    target_link_libraries(mods_expectations PRIVATE expectation_objects)
    find_program(THORP_SCHEMA_PYTHON python3 HINTS /usr/bin)
    add_test(NAME mods_schemas COMMAND ${THORP_SCHEMA_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/schemas.py
                                       $<TARGET_FILE:thorp_cli> ${PROJECT_SOURCE_DIR})
endif()
