# What the tests of a host's additions need beyond the library.
if(TARGET host_recording)
    target_link_libraries(host_recording PRIVATE thorp_session_objects)
endif()

# The tutorial's blocks of each language are joined into one file, and built as a reader would.
set(tutorial ${PROJECT_SOURCE_DIR}/docs/getting-started.md)
set(tutorial_dir ${CMAKE_CURRENT_BINARY_DIR}/tutorial-blocks)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tutorial})
foreach(language c json text)
    file(READ ${tutorial} rest)
    set(joined "")
    while(rest MATCHES "\n```${language}\n([^`]*)```(.*)")
        string(APPEND joined "${CMAKE_MATCH_1}")
        set(rest "${CMAKE_MATCH_2}")
    endwhile()
    file(CONFIGURE OUTPUT ${tutorial_dir}/mine.${language} CONTENT "${joined}" @ONLY)
endforeach()
add_executable(tutorial ${tutorial_dir}/mine.c)
set_target_properties(tutorial PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(tutorial PRIVATE thorp::thorp)
thorp_warnings(tutorial)
add_test(NAME host_tutorial WORKING_DIRECTORY ${tutorial_dir}
         COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:tutorial> -P
                 ${CMAKE_CURRENT_LIST_DIR}/tutorial.cmake)

# The rest of the manual, and the reference.
if(THORP_CLI AND THORP_SESSION AND THORP_STEWARD)
    add_test(NAME docs_manual COMMAND ${THORP_SCHEMA_PYTHON} ${PROJECT_SOURCE_DIR}/tests/docs/manual.py
                                      $<TARGET_FILE:thorp_cli>
                                      $<AND:$<BOOL:${THORP_HOOKS}>,$<BOOL:${THORP_SCRIPTS}>>)
    add_test(NAME docs_reference COMMAND ${THORP_SCHEMA_PYTHON} ${PROJECT_SOURCE_DIR}/scripts/reference.py
                                         $<TARGET_FILE:thorp_cli> --check)
endif()
