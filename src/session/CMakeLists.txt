find_package(PkgConfig REQUIRED)
pkg_check_modules(libcrypto REQUIRED IMPORTED_TARGET GLOBAL libcrypto)

file(GLOB sources CONFIGURE_DEPENDS *.c)
thorp_add_library(thorp_session SOURCES ${sources} USES thorp_files thorp LINKS PkgConfig::libcrypto)
