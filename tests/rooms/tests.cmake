# The tests of rooms share a network in memory and a tiny town.
add_library(test_network STATIC rooms/burrow.c rooms/network.c)
target_include_directories(test_network PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_network PUBLIC thorp_rooms PkgConfig::CMOCKA)

file(GLOB room_tests RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/test_*.c)
list(TRANSFORM room_tests REPLACE "^test_(.*)\\.c$" "rooms_\\1")
foreach(name ${room_tests})
    # The session's objects let a test write messages of its own.
    target_link_libraries(${name} PRIVATE thorp_session_objects test_network thorp_steward)
endforeach()
