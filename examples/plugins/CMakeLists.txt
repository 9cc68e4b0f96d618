# Builds each example's plugin from C into a copy of its mod, where it takes the place of the script.
find_program(THORP_WASM_CLANG clang)
find_program(THORP_WASM_LINKER wasm-ld)
if(NOT THORP_WASM_CLANG OR NOT THORP_WASM_LINKER)
    message(STATUS "Without clang and lld, the example plugins are not built")
    return()
endif()

find_file(THORP_PLUGIN_HEADER thorp/plugin/thorp_plugin.h REQUIRED
          HINTS ${CMAKE_CURRENT_SOURCE_DIR}/../../include ${thorp_DIR}/../../../include)
cmake_path(GET THORP_PLUGIN_HEADER PARENT_PATH header_folder)

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */hooks/*.c)
foreach(source ${sources})
    string(REGEX REPLACE "\\.c$" .wasm plugin ${source})
    string(REGEX REPLACE "\\.c$" .lua script ${source})
    string(REGEX REPLACE "/.*" "" mod ${source})
    file(GLOB_RECURSE content CONFIGURE_DEPENDS ${mod}/*.json)
    add_custom_command(
        OUTPUT ${plugin} VERBATIM DEPENDS ${source} ${content} ${THORP_PLUGIN_HEADER}
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/${mod} ${mod}
        COMMAND ${CMAKE_COMMAND} -E rm -f ${script}
        COMMAND ${THORP_WASM_CLANG} --target=wasm32 -O2 -nostdlib -Wl,--no-entry -Wall -Wextra
                -I${header_folder} -o ${plugin} ${source})
    list(APPEND plugins ${plugin})
endforeach()
add_custom_target(example_plugins ALL DEPENDS ${plugins})
