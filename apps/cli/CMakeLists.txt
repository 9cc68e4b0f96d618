find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
add_executable(thorp_cli ${sources})
set_target_properties(thorp_cli PROPERTIES OUTPUT_NAME thorp)
target_include_directories(thorp_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(thorp_cli PRIVATE thorp_common thorp_hooks Threads::Threads)
target_compile_definitions(thorp_cli PRIVATE _XOPEN_SOURCE=700)
thorp_warnings(thorp_cli)
if(WIN32)
    enable_language(RC)
    target_sources(thorp_cli PRIVATE ../common/windows/program.rc)
endif()

# `thorp new` carries its template, so that it needs nothing but the stock content.
thorp_embed(thorp_cli template ${PROJECT_SOURCE_DIR}/include/thorp/plugin/thorp_plugin.h
            mods/template/whistle.c mods/template/whistle.json mods/template/whistle.lua
            mods/template/tune.json mods/template/luarc.json
            ${PROJECT_SOURCE_DIR}/bindings/scripts/thorp.lua)

if(THORP_SESSION)
    target_compile_definitions(thorp_cli PRIVATE THORP_WITH_SESSION)
endif()
if(THORP_STEWARD)
    target_link_libraries(thorp_cli PRIVATE thorp_steward)
    target_compile_definitions(thorp_cli PRIVATE THORP_WITH_STEWARD)
endif()
if(THORP_SOCKET)
    target_link_libraries(thorp_cli PRIVATE thorp_socket)
    target_compile_definitions(thorp_cli PRIVATE THORP_WITH_SOCKET)
endif()
if(THORP_MODS)
    target_link_libraries(thorp_cli PRIVATE thorp_mods)
    target_compile_definitions(thorp_cli PRIVATE THORP_WITH_MODS)
endif()
