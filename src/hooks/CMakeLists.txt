thorp_add_library(thorp_hooks STATIC SOURCES absent.c USES thorp)
