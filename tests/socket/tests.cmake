# The tests over real sockets: of the library, and of the programs.
foreach(name socket_invitations socket_server)
    target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
    target_link_libraries(${name} PRIVATE thorp_socket)
endforeach()
target_sources(socket_invitations PRIVATE $<TARGET_OBJECTS:thorp_socket_objects>)

if(THORP_CLI)
    target_compile_definitions(socket_desync PRIVATE _GNU_SOURCE
                               THORP_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    target_link_libraries(socket_desync PRIVATE thorp_socket)
    add_dependencies(socket_desync thorp_cli)
endif()

if(THORP_CLI AND THORP_SERVER)
    set(checks scenario admission crash rejoin rewind other_town slow_disk full_disk usage)
    if(THORP_SCRIPTS)
        list(APPEND checks scripts)
    endif()
    if(THORP_HOOKS AND THORP_STEWARD)
        list(APPEND checks year simulated_year)
    endif()
    foreach(check ${checks})
        add_test(NAME socket_${check} COMMAND ${CMAKE_CURRENT_LIST_DIR}/programs
                                              ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${check})
    endforeach()
endif()
