# A project of its own, which embeds Thorp as a game would. scripts/test-platforms builds it for
# each compiler and CPU.
cmake_minimum_required(VERSION 3.20)
project(thorp_probe LANGUAGES C)

add_subdirectory(../.. thorp)
add_executable(probe probe.c)
set_target_properties(probe PROPERTIES SUFFIX "")
target_link_libraries(probe PRIVATE thorp)
thorp_warnings(probe)
