# The compiler's checks: warnings for the source, and sanitizers for everything.
option(THORP_WERROR "Treat warnings in the source as errors" OFF)
option(THORP_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

function(thorp_warnings target)
    if(MSVC)
        return() # it has none of these options
    endif()
    target_compile_options(
        ${target} PRIVATE -Wall -Wextra -Wconversion -Wvla
                          "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                          $<IF:$<C_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>
                          $<$<BOOL:${THORP_WERROR}>:-Werror>)
    # An enum is how C names an integer constant, so one may well meet a double.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
endfunction()

if(THORP_SANITIZE)
    add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
    # Debian 12's ASan crashes at random in position-independent programs on kernels that
    # randomise addresses widely.
    string(APPEND CMAKE_EXE_LINKER_FLAGS " -no-pie")
endif()
