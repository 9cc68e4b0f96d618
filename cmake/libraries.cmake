# Makes a library in its static and shared forms, each of which exports only thorp_ names.
include(GNUInstallDirs)

set(shared_by_default OFF)
if(PROJECT_IS_TOP_LEVEL AND (WIN32 OR NOT CMAKE_CROSSCOMPILING) AND NOT THORP_SANITIZE)
    set(shared_by_default ON)
endif()
option(THORP_SHARED "Build shared libraries beside the static ones" ${shared_by_default})
if(BUILD_SHARED_LIBS)
    set(THORP_SHARED ON)
endif()

# A cross compiler must not see the host's include folder, so the header is taken out of it.
find_file(THORP_XXHASH_HEADER xxhash.h PATHS /usr/include /usr/local/include
          CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT THORP_XXHASH_HEADER)
    message(FATAL_ERROR "Thorp needs xxhash.h: install libxxhash-dev, or set THORP_XXHASH_HEADER.")
endif()
configure_file(${THORP_XXHASH_HEADER} ${PROJECT_BINARY_DIR}/xxhash/xxhash.h COPYONLY)

function(thorp_add_objects name)
    add_library(${name} OBJECT ${ARGN})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/include
                               PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_include_directories(${name} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/xxhash)
    set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden)
    # So that a host can link the static form into a shared library of its own.
    if(UNIX)
        set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    thorp_warnings(${name})
endfunction()

# Gives the archive's internal names a prefix, so that none clashes with a name of the host's.
function(thorp_prefix_internals name)
    if(NOT CMAKE_OBJCOPY OR NOT CMAKE_NM OR EMSCRIPTEN OR MSVC OR
       "${CMAKE_C_COMPILER_TARGET} ${CMAKE_C_FLAGS}" MATCHES wasm)
        message(STATUS "Without objcopy for this target, lib${name}.a keeps its internal names")
        return()
    endif()
    # objcopy cannot rename inside link-time bytecode, nor the stubs of MinGW's larger code model.
    set_target_properties(${name}_objects PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    target_compile_options(${name}_objects PRIVATE -fno-lto)
    if(MINGW AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        target_compile_options(${name}_objects PRIVATE -mcmodel=small)
    endif()
    add_custom_command(
        TARGET ${name} POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DLIBRARY=${name}
                -DARCHIVE=$<TARGET_FILE:${name}>
                -P ${PROJECT_SOURCE_DIR}/cmake/prefix-internals.cmake)
endfunction()

function(thorp_restrict_exports target)
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR})
    if(NOT APPLE AND NOT MSVC)
        target_link_options(${target} PRIVATE
                            "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
    endif()
endfunction()

# Makes `target` the library `name` in one form, "static" or "shared".
function(thorp_add_form target name form uses links)
    string(TOUPPER ${form} type)
    add_library(${target} ${type} $<TARGET_OBJECTS:${name}_objects>)
    string(REGEX REPLACE "^thorp_" "" short ${name})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${short}_${form}
                                               LINKER_LANGUAGE C)
    add_library(thorp::${short}_${form} ALIAS ${target})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${target} PUBLIC ${uses} PRIVATE ${links})
endfunction()

# thorp_add_library(NAME [STATIC] SOURCES file... [USES thorp...] [LINKS other...]) makes:
#   NAME_objects  the compiled sources: set definitions here, and link it to test internals
#   NAME          the static library, which the programs link
#   NAME_shared   the shared library, if THORP_SHARED is on and STATIC is not given
#   NAME_default  what hosts know as thorp::thorp or thorp::files; it follows BUILD_SHARED_LIBS
# One library can call only the public functions of another.
function(thorp_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 given "STATIC" "" "SOURCES;USES;LINKS")
    thorp_add_objects(${name}_objects ${given_SOURCES})
    target_link_libraries(${name}_objects PRIVATE ${given_LINKS})

    set(static_uses ${given_USES})
    # A host that links shared libraries must not get a second copy of them through this one.
    if(given_STATIC AND PROJECT_IS_TOP_LEVEL)
        list(TRANSFORM static_uses REPLACE "^(thorp_|)(.+)$"
             "$<BUILD_INTERFACE:\\0>$<INSTALL_INTERFACE:thorp::\\2>")
    elseif(given_STATIC)
        list(TRANSFORM static_uses APPEND _default)
    endif()
    thorp_add_form(${name} ${name} static "${static_uses}" "${given_LINKS}")
    thorp_prefix_internals(${name})
    if(THORP_SHARED AND NOT given_STATIC)
        list(TRANSFORM given_USES APPEND _shared OUTPUT_VARIABLE shared_uses)
        thorp_add_form(${name}_shared ${name} shared "${shared_uses}" "${given_LINKS}")
        thorp_restrict_exports(${name}_shared)
    endif()

    string(REGEX REPLACE "^thorp_" "" short ${name})
    add_library(${name}_default INTERFACE)
    add_library(thorp::${short} ALIAS ${name}_default)
    set_target_properties(${name}_default PROPERTIES EXPORT_NAME ${short})
    if(BUILD_SHARED_LIBS AND NOT given_STATIC)
        target_link_libraries(${name}_default INTERFACE ${name}_shared)
    else()
        target_link_libraries(${name}_default INTERFACE ${name})
    endif()

    set_target_properties(${name} PROPERTIES THORP_USES "${given_USES}"
                                             THORP_LINKS "${given_LINKS}")
    set_property(GLOBAL APPEND PROPERTY THORP_LIBRARIES ${name})
endfunction()
