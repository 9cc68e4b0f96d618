# CPack's settings: a .deb on Linux and a .zip elsewhere. scripts/release uses them.
set(CPACK_PACKAGE_CONTACT "The Thorp authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_VENDOR Thorp)
set(CPACK_PACKAGE_DESCRIPTION
    "Thorp gives a game citizens with needs, goals, jobs and paths. This package holds
the C libraries and their headers, the thorp program and the stock town.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_GENERATOR ZIP)
string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_SYSTEM_NAME)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(CPACK_GENERATOR DEB)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
    # pkg-config and the static libraries ask for the -dev packages.
    if(THORP_ZSTD)
        list(APPEND needed libzstd-dev)
    endif()
    if(THORP_SESSION)
        list(APPEND needed libssl-dev)
    endif()
    if(THORP_GAME)
        list(APPEND needed fonts-dejavu-core fonts-wqy-microhei)
    endif()
    list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
    if(THORP_HOOKS)
        list(APPEND suggested wabt clang lld) # to link the runtime; to build plugins
    endif()
    if(THORP_MODS)
        list(APPEND suggested libcurl4-openssl-dev libarchive-dev) # to build against it
    endif()
    if(THORP_SCRIPTS)
        list(APPEND suggested liblua5.4-dev) # to link the runtime
    endif()
    if(THORP_SOCKET)
        # For building against libthorp_socket, and for TLS in front of the server.
        list(APPEND suggested libwebsockets-dev nginx)
    endif()
    list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
endif()

include(CPack)
