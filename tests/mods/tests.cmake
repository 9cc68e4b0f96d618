# The modder's tools run as the built program. Debian's own Python has the schema validator.
if(THORP_CLI)
    foreach(name mods_dialects mods_tools)
        target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700
                                   THORP_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
        add_dependencies(${name} thorp_cli)
    endforeach()
    find_program(THORP_SCHEMA_PYTHON python3 HINTS /usr/bin)
    add_test(NAME mods_schemas COMMAND ${THORP_SCHEMA_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/schemas.py
                                       $<TARGET_FILE:thorp_cli> ${PROJECT_SOURCE_DIR})
endif()
