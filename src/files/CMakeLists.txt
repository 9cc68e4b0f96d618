set(zstd "")
if(THORP_ZSTD)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
    set(zstd PkgConfig::libzstd)
endif()

set(threads "")
if(NOT WIN32)
    find_package(Threads REQUIRED)
    set(threads ${CMAKE_THREAD_LIBS_INIT})
    set_source_files_properties(posix/workers.c PROPERTIES COMPILE_DEFINITIONS "_GNU_SOURCE;_DARWIN_C_SOURCE")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c ${THORP_SYSTEM}/*.c)
thorp_add_library(thorp_files SOURCES ${sources} USES thorp LINKS ${zstd} ${threads})
target_compile_definitions(thorp_files_objects PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64
                           $<$<BOOL:${THORP_ZSTD}>:THORP_WITH_ZSTD>)
