# `cmake --build build --target amalgamation` writes the core as one thorp.c and one thorp.h.
find_program(THORP_PYTHON python3)
if(THORP_PYTHON)
    add_custom_target(
        amalgamation VERBATIM
        COMMAND ${THORP_PYTHON} -B ${PROJECT_SOURCE_DIR}/scripts/amalgamate
                --root ${PROJECT_SOURCE_DIR} --xxhash ${THORP_XXHASH_HEADER}
                --version ${PROJECT_VERSION} --out ${PROJECT_BINARY_DIR}/amalgamation
                ${core_sources})
endif()
