# The tests of the command line run the built program.
foreach(source ${test_sources})
    if(source MATCHES "/(cli|files)/test_([^/]*)\\.c$")
        set(name ${CMAKE_MATCH_1}_${CMAKE_MATCH_2})
        target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700
                                   THORP_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
        if(CMAKE_MATCH_1 STREQUAL cli)
            add_dependencies(${name} thorp_cli)
        endif()
    elseif(source MATCHES "/steward/test_([^/]*)\\.c$")
        target_link_libraries(steward_${CMAKE_MATCH_1} PRIVATE thorp_steward)
    endif()
endforeach()
if(THORP_CLI)
    target_compile_definitions(cli_saves PRIVATE $<$<BOOL:${THORP_ZSTD}>:THORP_WITH_ZSTD>
                                                 $<$<BOOL:${THORP_SESSION}>:THORP_WITH_SESSION>)
    target_compile_definitions(cli_outputs PRIVATE $<$<BOOL:${THORP_SESSION}>:THORP_WITH_SESSION>)
    target_link_libraries(cli_saves PRIVATE $<$<BOOL:${THORP_SESSION}>:thorp_session_objects>)
endif()
