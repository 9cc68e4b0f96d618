# The game on Windows, which has a zip of its own: all that a player needs lies beside the program.

# The others go by their files' names, since SDL2_image's package asks for a libpng that it does not use.
find_package(SDL2 REQUIRED CONFIG PATHS ${THORP_GAME_PARTS} NO_DEFAULT_PATH)
set(archives SDL2_ttf SDL2_image SDL2_mixer freetype expat)
list(TRANSFORM archives REPLACE ".+" "${THORP_GAME_PARTS}/lib/lib\\0.a")
target_link_libraries(thorp_game_objects PUBLIC SDL2::SDL2main ${archives} SDL2::SDL2-static)
target_compile_definitions(thorp_game_objects PRIVATE XML_STATIC)

enable_language(RC)
target_sources(thorp_game PRIVATE ../common/windows/program.rc)
set_target_properties(thorp_game PROPERTIES WIN32_EXECUTABLE ON)
# Linux's stack, so that a town or a drawing that fits there fits here.
target_link_options(thorp_game PRIVATE LINKER:--stack,8388608)

# Only what asks for the game by name builds or installs it.
set_target_properties(thorp_game thorp_game_objects PROPERTIES EXCLUDE_FROM_ALL ON)
set(game COMPONENT game EXCLUDE_FROM_ALL)
install(TARGETS thorp_game RUNTIME DESTINATION . ${game})
install(FILES ${THORP_RUNTIME_FILES} ${PROJECT_SOURCE_DIR}/docs/playing.md DESTINATION . ${game})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION licences RENAME thorp.txt ${game})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/content ${THORP_RUNTIME_LICENCES} ${THORP_GAME_PARTS}/fonts
                  ${THORP_GAME_PARTS}/licences DESTINATION . ${game})
