// A plugin's file is never run, or even shown to the interpreter. It is read here, and written out
// again as a module that holds only what plugins may use, and that counts its own fuel and depth.
#ifndef THORP_HOOKS_MODULE_H
#define THORP_HOOKS_MODULE_H

#include "binary.h"
#include "hooks/bounds.h"

enum {
    SECTION_CUSTOM,
    SECTION_TYPES,
    SECTION_IMPORTS,
    SECTION_FUNCTIONS,
    SECTION_TABLE,
    SECTION_MEMORY,
    SECTION_GLOBALS,
    SECTION_EXPORTS,
    SECTION_START,
    SECTION_ELEMENTS,
    SECTION_CODE,
    SECTION_DATA,
    SECTION_DATA_COUNT,
    SECTION_KINDS,
};

// The imports that the written module has after the file's own. They stand in for instructions.
enum {
    HELPER_KEEP, // (address, offset): a store is about to change memory
    HELPER_GROW,
    HELPER_COPY,
    HELPER_FILL,
    HELPER_COUNT,
};

// The globals that it has after the file's own.
enum {
    GAUGE_FUEL,      // left; it traps when this or the next falls below zero
    GAUGE_DEPTH,     // of calls, left
    GAUGE_TENTATIVE, // nonzero while what is stored will have to be undone
    GAUGE_COUNT,
};

// A letter for each parameter, a colon, and one for the result if there is one: i for i32, I for
// i64. (i64, i32) -> i32 is "Ii:i".
typedef struct signature {
    char letters[MOST_PARAMETERS + 3];
} signature;

// What is known of the written module. Functions have their numbers in it.
typedef struct module {
    uint8_t imports[MOST_IMPORTS + HELPER_COUNT]; // their numbers for import_at
    uint32_t own_imports, own_globals;
    uint16_t variables[MOST_GLOBALS]; // the globals that can change
    uint32_t variable_count;
    uint32_t first_pages, most_pages; // the latter as the file declares it, or UINT32_MAX
    uint32_t start;                   // 0 for none, since that is always an import
} module;

// The work of one translation.
typedef struct translation {
    module *module;
    cursor sections[SECTION_KINDS]; // `at` is NULL for one that is missing
    writer out;
    signature types[MOST_TYPES];
    uint16_t function_types[MOST_IMPORTS + MOST_FUNCTIONS]; // by the file's numbers
    uint32_t type_count, function_count;
    uint32_t table_size;
} translation;

// Fills `t->module` and `t->out`, or else `refusal`. `t` starts zeroed but for `module`.
void module_translate(translation *t, const uint8_t *bytes, size_t size, thorp_error *refusal);
// Refuses a function of the file that is not as `wanted`. `verb` is "imports" or "exports".
void module_expect(const translation *t, cursor name, const char *verb, uint32_t function,
                   const char *wanted);
// Copies the body of a function with its metering.
void meter_function(translation *t, cursor *body, uint32_t function);

static inline const char *signature_of(const translation *t, uint32_t function)
{
    return t->types[t->function_types[function]].letters;
}

static inline uint32_t renumbered(const module *m, uint32_t function)
{
    return function < m->own_imports ? function : function + HELPER_COUNT;
}

// For printing a name from the file with "%.*s".
static inline int shown_length(cursor name)
{
    return bytes_left(&name) < 100 ? (int)bytes_left(&name) : 100;
}

#endif
