# The libraries round the core. Each can be left out, and none changes a result until it is used.
include(CMakeDependentOption)

option(THORP_FILES "Build libthorp_files, which the programs need" ON)
cmake_dependent_option(THORP_ZSTD "Compress saves with zstd" ON THORP_FILES OFF)
cmake_dependent_option(THORP_SESSION "Build libthorp_session, for recordings" ON THORP_FILES OFF)

if(THORP_FILES)
    add_subdirectory(src/files)
endif()
if(THORP_SESSION)
    add_subdirectory(src/session)
endif()
