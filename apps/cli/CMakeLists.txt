find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(thorp_cli ${sources})
set_target_properties(thorp_cli PROPERTIES OUTPUT_NAME thorp)
target_link_libraries(thorp_cli PRIVATE thorp thorp_files thorp_hooks Threads::Threads)
target_compile_definitions(thorp_cli PRIVATE _XOPEN_SOURCE=700 _GNU_SOURCE _DARWIN_C_SOURCE
                           _FILE_OFFSET_BITS=64)
thorp_warnings(thorp_cli)

# `thorp new` carries its template, so that it needs nothing but the stock content.
set(embedded "")
foreach(file ${PROJECT_SOURCE_DIR}/include/thorp/plugin/thorp_plugin.h template/whistle.c
             template/whistle.json)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    string(APPEND embedded "const char template_${name}[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT template_files.c CONTENT "${embedded}" @ONLY)
target_sources(thorp_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/template_files.c)

if(THORP_SESSION)
    target_link_libraries(thorp_cli PRIVATE thorp_session)
    target_compile_definitions(thorp_cli PRIVATE THORP_WITH_SESSION)
endif()
if(THORP_STEWARD)
    target_link_libraries(thorp_cli PRIVATE thorp_steward)
    target_compile_definitions(thorp_cli PRIVATE THORP_WITH_STEWARD)
endif()
