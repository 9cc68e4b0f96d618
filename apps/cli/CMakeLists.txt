find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(thorp_cli ${sources})
set_target_properties(thorp_cli PROPERTIES OUTPUT_NAME thorp)
target_link_libraries(thorp_cli PRIVATE thorp thorp_files thorp_hooks Threads::Threads)
target_compile_definitions(thorp_cli PRIVATE _XOPEN_SOURCE=700 _GNU_SOURCE _DARWIN_C_SOURCE
                           _FILE_OFFSET_BITS=64)
thorp_warnings(thorp_cli)

if(THORP_SESSION)
    target_link_libraries(thorp_cli PRIVATE thorp_session)
    target_compile_definitions(thorp_cli PRIVATE THORP_WITH_SESSION)
endif()
if(THORP_STEWARD)
    target_link_libraries(thorp_cli PRIVATE thorp_steward)
    target_compile_definitions(thorp_cli PRIVATE THORP_WITH_STEWARD)
endif()
