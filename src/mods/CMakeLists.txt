file(GLOB sources CONFIGURE_DEPENDS *.c)
thorp_add_library(thorp_mods SOURCES ${sources} USES thorp_files thorp
                  LINKS PkgConfig::libcurl PkgConfig::libarchive PkgConfig::libcrypto)
target_compile_definitions(thorp_mods_objects PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE
                           _FILE_OFFSET_BITS=64)
