# A toolchain file for 64-bit Windows, with Debian's gcc-mingw-w64-x86-64-win32. scripts/build-windows
# uses it, and fetches zstd.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
# Left to itself, pkg-config would offer the Linux zstd.
if(NOT DEFINED ENV{PKG_CONFIG_LIBDIR})
    set(THORP_ZSTD OFF CACHE BOOL "Compress saves with zstd")
endif()
