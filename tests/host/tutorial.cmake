# Runs the program that was built from docs/getting-started.md, and compares its output with the page's.
# Usage: cmake -DPROGRAM=FILE -P tutorial.cmake, in the folder that holds the page's blocks.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ mine.text promised)
if(NOT printed STREQUAL promised)
    message(FATAL_ERROR "The tutorial says:\n${promised}but its program prints:\n${printed}")
endif()
