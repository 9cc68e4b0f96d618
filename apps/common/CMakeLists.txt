# What the programs share. Its headers are named "common/NAME.h".
add_library(thorp_common STATIC folders.c messages.c mod_sources.c options.c support.c threads.c
            ${THORP_SYSTEM}/system.c)
target_include_directories(thorp_common PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(thorp_common PUBLIC thorp_files thorp)
target_compile_definitions(thorp_common PUBLIC _GNU_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
thorp_warnings(thorp_common)
if(WIN32)
    target_sources(thorp_common PRIVATE windows/posix_calls.c)
    target_compile_definitions(thorp_common PUBLIC _POSIX_THREAD_SAFE_FUNCTIONS)
    # So that a program needs no DLL of the compiler's.
    target_link_libraries(thorp_common PUBLIC -static)
endif()
if(THORP_SESSION)
    target_sources(thorp_common PRIVATE recordings.c)
    target_link_libraries(thorp_common PUBLIC thorp_session)
endif()
