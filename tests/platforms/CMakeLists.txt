# A project of its own, which embeds Thorp as a game would. scripts/test-platforms builds it for
# each compiler and CPU.
cmake_minimum_required(VERSION 3.20)
project(thorp_probe LANGUAGES C)

add_subdirectory(../.. thorp)
add_executable(probe probe.c)
set_target_properties(probe PROPERTIES SUFFIX "")
target_link_libraries(probe PRIVATE thorp)
thorp_warnings(probe)

add_executable(compare_kernels ../nav/compare_kernels.c)
set_target_properties(compare_kernels PROPERTIES SUFFIX "")
target_include_directories(compare_kernels PRIVATE ../../src)
target_link_libraries(compare_kernels PRIVATE thorp)
thorp_warnings(compare_kernels)
