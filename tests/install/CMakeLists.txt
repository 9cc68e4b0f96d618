# A game's project, which finds an installed Thorp or fetches one. scripts/test-install builds it.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES C CXX)
enable_testing()

if(THORP_URL)
    include(FetchContent)
    FetchContent_Declare(thorp GIT_REPOSITORY ${THORP_URL} GIT_TAG ${THORP_TAG})
    FetchContent_MakeAvailable(thorp)
    add_subdirectory(${thorp_SOURCE_DIR}/examples examples)
    set(forms "")
else()
    find_package(thorp 0.1 REQUIRED COMPONENTS files steward)
    set(forms _static _shared)
    add_executable(plugin_host plugin_host.c)
    target_link_libraries(plugin_host PRIVATE thorp::hooks)
    add_test(NAME plugin_host COMMAND plugin_host)
    add_executable(serving serving.c)
    target_link_libraries(serving PRIVATE thorp::socket)
    add_test(NAME serving COMMAND serving)
endif()

# Compiled as C++, the host proves that the headers give C linkage.
set_source_files_properties(host.c PROPERTIES LANGUAGE CXX)
foreach(form "" ${forms})
    add_executable(host${form} host.c ${CLASHES})
    target_link_libraries(host${form} PRIVATE thorp::files${form} thorp::steward${form})
    add_test(NAME host${form} COMMAND host${form})
    set_tests_properties(host${form} PROPERTIES ENVIRONMENT THORP_CONTENT=${THORP_CONTENT_DIR})
endforeach()

# A plug-in for a game engine takes the static library into a shared one.
add_library(plugin MODULE host.c)
target_link_libraries(plugin PRIVATE thorp::files thorp::steward)
