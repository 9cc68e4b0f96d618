cmake_minimum_required(VERSION 3.21)
project(thorp VERSION 0.1.0 LANGUAGES C DESCRIPTION "A colony-simulation engine")

option(THORP_INSTALL "Add Thorp to what cmake --install installs" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

include(cmake/checks.cmake)
include(cmake/embed.cmake)
include(cmake/optional.cmake)
include(cmake/libraries.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
     src/base/*.c src/nav/*.c src/rules/*.c src/reasons/*.c src/kernel/*.c src/world/*.c src/mind/*.c
     src/town/*.c src/save/*.c src/sim/*.c)
thorp_add_library(thorp SOURCES ${core_sources})
target_compile_definitions(thorp_objects PRIVATE THORP_VERSION="${PROJECT_VERSION}")

include(cmake/extensions.cmake)

if(THORP_INSTALL)
    include(cmake/install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/amalgamation.cmake)
    # Programs look for the content above themselves, and the build folder may be anywhere.
    if(NOT EXISTS ${PROJECT_BINARY_DIR}/content)
        file(CREATE_LINK ${PROJECT_SOURCE_DIR}/content ${PROJECT_BINARY_DIR}/content
             RESULT linked SYMBOLIC)
    endif()
else()
    set(THORP_CONTENT_DIR ${PROJECT_SOURCE_DIR}/content CACHE INTERNAL "Holds the stock mod, base")
endif()

if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_TESTING "Build the tests, where cmocka is found" ON)
endif()
if(THORP_TESTS OR (PROJECT_IS_TOP_LEVEL AND BUILD_TESTING AND THORP_FILES))
    thorp_find_modules(CMOCKA cmocka)
    thorp_optional(THORP_TESTS CMOCKA_FOUND "the tests" "cmocka")
endif()
if(TARGET thorp_native) # scripts/test-web looks into it, and needs no cmocka
    add_executable(inspected_host EXCLUDE_FROM_ALL tests/inspector/host.c)
    target_link_libraries(inspected_host PRIVATE thorp_inspector thorp_files)
endif()
if(THORP_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
    add_subdirectory(examples)
elseif(PROJECT_IS_TOP_LEVEL AND MINGW AND THORP_ROOMS AND TARGET thorp_native)
    add_subdirectory(bindings/windows EXCLUDE_FROM_ALL)
endif()
