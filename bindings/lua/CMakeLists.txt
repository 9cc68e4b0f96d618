# thorp.raw for each Lua whose headers are there, with the engine inside. ./build makes a package.
file(GLOB sources CONFIGURE_DEPENDS src/*.c)

function(thorp_add_lua_module flavour header)
    find_path(THORP_LUA_${flavour}_HEADERS ${header} PATH_SUFFIXES ${ARGN})
    if(NOT THORP_LUA_${flavour}_HEADERS)
        return()
    endif()
    set(target thorp_lua_${flavour})
    add_library(${target} MODULE ${sources})
    target_include_directories(${target} SYSTEM PRIVATE ${THORP_LUA_${flavour}_HEADERS})
    target_link_libraries(${target} PRIVATE thorp_files thorp_steward thorp_inspector)
    # So that it never shares the engine with another copy in the same program.
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
    set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME raw C_VISIBILITY_PRESET hidden
                                               LIBRARY_OUTPUT_DIRECTORY ${flavour})
    thorp_warnings(${target})
endfunction()

thorp_add_lua_module(JIT luajit.h luajit-2.1)
thorp_add_lua_module(54 lua.h lua5.4 lua54 lua-5.4)
