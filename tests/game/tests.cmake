# Each tests/game/test_*.c links the whole game, and runs without a display or a sound device.
set(game_tests ${test_sources})
list(FILTER game_tests INCLUDE REGEX "/game/test_[^/]*$")
foreach(source ${game_tests})
    string(REGEX REPLACE "^.*/test_(.*)\\.c$" "game_\\1" name ${source})
    target_link_libraries(${name} PRIVATE thorp_game_objects)
    set_tests_properties(${name} PROPERTIES
                         ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_AUDIODRIVER=dummy")
endforeach()

if(THORP_MODS)
    target_compile_definitions(game_fetching_mods PRIVATE THORP_PYTHON="${THORP_SCHEMA_PYTHON}")
endif()

add_test(NAME game_text_keys COMMAND ${CMAKE_CURRENT_LIST_DIR}/text_keys.py)

if(THORP_CLI)
    target_compile_definitions(game_window PRIVATE
                               THORP_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    add_dependencies(game_window thorp_game thorp_cli)
else()
    set_target_properties(game_window PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(game_window PROPERTIES DISABLED ON)
endif()
