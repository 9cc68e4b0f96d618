# Renames what ARCHIVE defines outside the public API: text_format becomes thorp_internal_text_format.
# Usage: cmake -DNM=... -DOBJCOPY=... -DLIBRARY=thorp -DARCHIVE=libthorp.a -P prefix-internals.cmake
execute_process(COMMAND ${NM} --extern-only --defined-only --portability ${ARCHIVE}
                OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)

# Some targets put an underscore before every C name. Names with more are the compiler's own.
set(lead "")
if(listing MATCHES "\n_thorp_")
    set(lead _)
endif()
string(REGEX MATCHALL "\n(__odr_asan[._a-z]*\\.)?${lead}[A-Za-z][A-Za-z0-9_]* " names "${listing}")
list(TRANSFORM names STRIP)
list(REMOVE_DUPLICATES names)
list(FILTER names EXCLUDE REGEX "^${lead}thorp_")

if(names)
    list(TRANSFORM names REPLACE "^${lead}(.+)$" "\\0 ${lead}${LIBRARY}_internal_\\1\n")
    file(WRITE ${ARCHIVE}.renames ${names})
    execute_process(COMMAND ${OBJCOPY} --redefine-syms=${ARCHIVE}.renames ${ARCHIVE}
                    COMMAND_ERROR_IS_FATAL ANY)
endif()
