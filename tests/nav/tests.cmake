# What the path tests need beyond the library.
find_package(Threads REQUIRED)
target_link_libraries(nav_threads PRIVATE Threads::Threads)
foreach(name nav_movingai nav_published)
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/apps/cli/bench/movingai.c)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/apps/cli)
endforeach()
set_tests_properties(nav_published PROPERTIES SKIP_RETURN_CODE 77)
if(TARGET thorp_cli)
    add_test(NAME nav_path_command
             COMMAND ${CMAKE_CURRENT_LIST_DIR}/path-command $<TARGET_FILE:thorp_cli>)
endif()
