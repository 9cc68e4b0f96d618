file(GLOB sources CONFIGURE_DEPENDS *.c)
thorp_add_library(thorp_session SOURCES ${sources} USES thorp_files thorp)
