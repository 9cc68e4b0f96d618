# The tests of plugins assemble theirs with wat2wasm, and compile others with clang.
if(NOT THORP_HOOKS)
    return()
endif()
foreach(name hooks_refusals hooks_running hooks_conditions hooks_saves hooks_modding)
    target_link_libraries(${name} PRIVATE thorp_hooks)
    target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700
                               THORP_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endforeach()
if(THORP_SCRIPTS)
    target_compile_definitions(hooks_modding PRIVATE THORP_WITH_LUA)
    target_compile_definitions(hooks_conditions PRIVATE THORP_WITH_LUA)
endif()
if(THORP_CLI AND THORP_SESSION)
    add_dependencies(hooks_modding thorp_cli)
else()
    set_tests_properties(hooks_modding PROPERTIES DISABLED ON)
endif()

# Never built here: it tells clang-tidy and editors where plugins find their header.
file(GLOB plugin_sources ${PROJECT_SOURCE_DIR}/examples/plugins/*/hooks/*.c
     ${PROJECT_SOURCE_DIR}/apps/cli/mods/template/*.c ${CMAKE_CURRENT_LIST_DIR}/plugins/*.c)
add_library(plugin_sources OBJECT EXCLUDE_FROM_ALL ${plugin_sources})
target_include_directories(plugin_sources PRIVATE ${PROJECT_SOURCE_DIR}/include/thorp/plugin)
