file(GLOB sources CONFIGURE_DEPENDS *.c)
thorp_add_library(thorp_steward SOURCES ${sources} USES thorp)
