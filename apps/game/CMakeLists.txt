find_package(Threads REQUIRED)

# Everything but main, so that tests and benchmarks can link it. Headers are named from this folder.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
if(THORP_SOCKET)
    list(FILTER sources EXCLUDE REGEX "/play_no_room.c$")
else()
    list(FILTER sources EXCLUDE REGEX "/play_room.c$")
endif()
add_library(thorp_game_objects OBJECT ${sources})
target_include_directories(thorp_game_objects PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(thorp_game_objects PUBLIC $<$<BOOL:${THORP_SOCKET}>:thorp_socket> thorp_hooks
                      thorp_steward thorp_common $<TARGET_NAME_IF_EXISTS:PkgConfig::THORP_SDL>
                      Threads::Threads m)
if(THORP_MODS)
    target_link_libraries(thorp_game_objects PUBLIC thorp_mods)
    set_source_files_properties(setup/mod_task.c PROPERTIES COMPILE_DEFINITIONS THORP_WITH_MODS)
endif()
# SDL.h would bring in the compiler's vector headers, which take longer to read than the rest.
foreach(header IMMINTRIN MMINTRIN XMMINTRIN EMMINTRIN PMMINTRIN MM3DNOW ARM_NEON)
    target_compile_definitions(thorp_game_objects PUBLIC SDL_DISABLE_${header}_H)
endforeach()
thorp_warnings(thorp_game_objects)

add_executable(thorp_game main.c)
set_target_properties(thorp_game PROPERTIES OUTPUT_NAME thorp-game)
target_link_libraries(thorp_game PRIVATE thorp_game_objects)
thorp_warnings(thorp_game)

if(WIN32)
    include(windows.cmake)
elseif(THORP_INSTALL)
    install(FILES thorp-game.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${PROJECT_SOURCE_DIR}/content/base/art/ui/icon.svg RENAME thorp-game.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
