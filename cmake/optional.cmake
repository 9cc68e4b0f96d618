# Parts that need a library which a machine may lack.

# Sets PREFIX_FOUND, and makes the target PkgConfig::PREFIX, if pkg-config has all the modules.
macro(thorp_find_modules prefix)
    if(NOT CMAKE_CROSSCOMPILING)
        find_package(PkgConfig QUIET)
        if(PKG_CONFIG_FOUND)
            pkg_check_modules(${prefix} QUIET IMPORTED_TARGET GLOBAL ${ARGN})
        endif()
    endif()
endmacro()

# Says that a part is missing, unless its option turned it off. If that asked for it, it stops.
function(thorp_leave_out option part needs)
    if(${option})
        message(FATAL_ERROR "${option} is on, but cannot be built without ${needs}.")
    elseif(NOT DEFINED ${option} AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
        message(NOTICE "Thorp leaves out ${part}, for lack of ${needs}.")
    endif()
endfunction()

# Turns an option that was not given on if `available`, or else leaves its part out. The default is
# not cached, so that the part comes once its library is installed.
macro(thorp_optional option available part needs)
    if(NOT ${available})
        thorp_leave_out(${option} "${part}" "${needs}")
        set(${option} OFF)
    elseif(NOT DEFINED ${option})
        set(${option} ${PROJECT_IS_TOP_LEVEL})
    endif()
endmacro()
