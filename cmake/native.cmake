# thorp_native: the libraries that the bindings use, as one shared library to put in a package.
add_library(thorp_native SHARED)
foreach(part thorp thorp_files thorp_steward thorp_inspector)
    get_target_property(links ${part} THORP_LINKS)
    target_sources(thorp_native PRIVATE $<TARGET_OBJECTS:${part}_objects>)
    target_link_libraries(thorp_native PRIVATE ${links})
endforeach()
set_target_properties(thorp_native PROPERTIES LINKER_LANGUAGE C)
if(WIN32)
    set_target_properties(thorp_native PROPERTIES PREFIX "")
endif()
thorp_restrict_exports(thorp_native)

# The C side of the bindings' benchmarks.
add_library(poses_bench SHARED EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/poses/frames.c)
target_include_directories(poses_bench PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(poses_bench PRIVATE thorp_native)
thorp_warnings(poses_bench)
