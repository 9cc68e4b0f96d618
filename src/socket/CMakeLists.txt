find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
thorp_add_library(thorp_socket SOURCES ${sources} USES thorp_rooms thorp_session thorp_files thorp
                  LINKS PkgConfig::libwebsockets PkgConfig::${socket_tls} ${CMAKE_THREAD_LIBS_INIT})
target_compile_definitions(thorp_socket_objects PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE
                           _FILE_OFFSET_BITS=64)
