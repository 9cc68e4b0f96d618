# libwabt.a is not position-independent, so this library has no shared form.
if(THORP_HOOKS)
    file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
    list(FILTER sources EXCLUDE REGEX "/absent\\.c$")
    find_package(Threads REQUIRED)
    # By name, so that a host written in C links it without knowing of C++.
    set(system_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER system_libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
    thorp_add_library(thorp_hooks STATIC SOURCES ${sources} USES thorp
                      LINKS ${THORP_WABT_LIBRARY} ${system_libraries} ${CMAKE_THREAD_LIBS_INIT})
    target_include_directories(thorp_hooks_objects SYSTEM PRIVATE ${THORP_WABT_HEADERS})
    # Later versions of wabt take spans and so need C++20, under which 1.0.32 does not compile.
    file(STRINGS ${THORP_WABT_HEADERS}/wabt/interp/binary-reader-interp.h spans REGEX "[Ss]pan")
    if(spans)
        target_compile_definitions(thorp_hooks_objects PRIVATE WABT_TAKES_SPANS)
        target_compile_features(thorp_hooks_objects PRIVATE cxx_std_20)
    endif()
    set_target_properties(thorp_hooks_objects PROPERTIES CXX_STANDARD 17
                                                         CXX_VISIBILITY_PRESET hidden)
    # libwabt.a has no type information, which UBSan's check of virtual calls needs.
    target_compile_options(thorp_hooks_objects PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
else()
    thorp_add_library(thorp_hooks STATIC SOURCES absent.c USES thorp)
endif()
