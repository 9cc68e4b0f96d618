file(GLOB sources CONFIGURE_DEPENDS *.c)
# A library can call only the public functions of another, so both ends compile the protocol.
foreach(shared buffer secret support wire)
    list(APPEND sources ${PROJECT_SOURCE_DIR}/src/session/${shared}.c)
endforeach()
get_target_property(crypto thorp_session THORP_LINKS)
thorp_add_library(thorp_rooms SOURCES ${sources} USES thorp_session thorp_files thorp LINKS ${crypto})
