# What `cmake --install` and CPack deliver: libraries, headers, programs, man pages and content.
include(CMakePackageConfigHelpers)

set(content_dir ${CMAKE_INSTALL_DATADIR}/thorp/content)

# Sets `out` to `folder` as pkg-config finds it from its own file, so that an install can be moved.
function(thorp_pkg_config_path out folder)
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
               OUTPUT_VARIABLE libdir)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${libdir}/pkgconfig)
    set(${out} "\${pcfiledir}/${folder}" PARENT_SCOPE)
endfunction()

function(thorp_install_pkg_config name)
    get_target_property(requires ${name} THORP_USES)
    list(JOIN requires " " requires)
    get_target_property(links ${name} THORP_LINKS)
    set(libs_private ${links})
    list(FILTER libs_private EXCLUDE REGEX "::")
    list(TRANSFORM libs_private REPLACE "^[^-/].*" "-l\\0")
    list(JOIN libs_private " " libs_private)
    list(FILTER links INCLUDE REGEX "^PkgConfig::")
    list(TRANSFORM links REPLACE "^PkgConfig::" "")
    list(JOIN links " " requires_private)
    set_property(GLOBAL APPEND PROPERTY THORP_MODULES ${links})
    thorp_pkg_config_path(includedir ${CMAKE_INSTALL_INCLUDEDIR})
    thorp_pkg_config_path(contentdir ${content_dir})
    # With no shared form, every host needs what the static one does.
    set(libs "")
    if(NOT TARGET ${name}_shared)
        set(libs " ${libs_private}")
    endif()
    configure_file(cmake/thorp.pc.in pkgconfig/${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${name}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# The page comes from the program's --help, so the two cannot disagree.
function(thorp_install_program target)
    install(TARGETS ${target})
    if(CMAKE_CROSSCOMPILING)
        return()
    endif()
    get_target_property(name ${target} OUTPUT_NAME)
    set(pages ${PROJECT_BINARY_DIR}/man/${name})
    set(script ${PROJECT_SOURCE_DIR}/cmake/man-pages.cmake)
    # At install time, so that an ordinary build never has to run what it has built.
    install(CODE "execute_process(COMMAND [[${CMAKE_COMMAND}]] [[-DPROGRAM=$<TARGET_FILE:${target}>]]
                      -DVERSION=${PROJECT_VERSION} [[-DOUT=${pages}]] -P [[${script}]]
                      COMMAND_ERROR_IS_FATAL ANY)")
    install(DIRECTORY ${pages}/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()

get_property(libraries GLOBAL PROPERTY THORP_LIBRARIES)
foreach(name ${libraries})
    install(TARGETS ${name} ${name}_default EXPORT thorp)
    if(TARGET ${name}_shared)
        install(TARGETS ${name}_shared EXPORT thorp)
        # A host's search path does not reach a library that only another library needs.
        set_target_properties(${name}_shared PROPERTIES INSTALL_RPATH $ORIGIN)
    endif()
    thorp_install_pkg_config(${name})
endforeach()

foreach(target thorp_cli thorp_game thorp_server)
    if(TARGET ${target} AND NOT (WIN32 AND target STREQUAL thorp_game)) # which installs itself
        thorp_install_program(${target})
    endif()
endforeach()

if(THORP_SERVER)
    install(FILES deploy/thorp-server@.service DESTINATION lib/systemd/system)
    install(FILES deploy/nginx.conf DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

# On Windows, the DLLs of others that ours need.
install(FILES ${THORP_RUNTIME_FILES} TYPE BIN)
install(DIRECTORY ${THORP_RUNTIME_LICENCES} DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY include/thorp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY content/ DESTINATION ${content_dir})
# Laid out as in the source, so that the pages' links to each other hold.
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR}
        PATTERN __pycache__ EXCLUDE PATTERN .mypy_cache EXCLUDE)
file(GLOB pages RELATIVE ${PROJECT_SOURCE_DIR} README.md CHANGELOG.md bindings/*/README.md
     bindings/*/examples/*.cs bindings/*/examples/*.py)
foreach(page ${pages})
    cmake_path(GET page PARENT_PATH folder)
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder})
endforeach()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/thorp)
get_property(modules GLOBAL PROPERTY THORP_MODULES)
configure_package_config_file(cmake/thorp-config.cmake.in thorp-config.cmake
                              INSTALL_DESTINATION ${config_dir} PATH_VARS content_dir)
write_basic_package_version_file(thorp-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT thorp NAMESPACE thorp:: FILE thorp-targets.cmake DESTINATION ${config_dir})
install(FILES ${PROJECT_BINARY_DIR}/thorp-config.cmake
              ${PROJECT_BINARY_DIR}/thorp-config-version.cmake DESTINATION ${config_dir})

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/packages.cmake)
endif()
