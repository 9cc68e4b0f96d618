// What a plugin may use. These numbers are part of the simulation: docs/modding.md lists them.
#ifndef THORP_HOOKS_BOUNDS_H
#define THORP_HOOKS_BOUNDS_H

enum {
    PAGE_BYTES = 64 << 10,
    MOST_PAGES = 128,
    MOST_CALL_DEPTH = 200,

    FUEL_PER_CALL = 1000000,
    FUEL_PER_CONDITION = 50000,

    // An instruction or a local variable costs 1, but for these.
    COST_OF_CALL = 10,
    COST_OF_IMPORT = 20,
    COST_OF_LOOKUP = 100,
    COST_OF_EVENT = 1000,
    COST_OF_COMMAND = 5000,
    COST_OF_CELL = 2, // of a command's rect
    COST_OF_PAGE = 1000,
    BYTES_PER_FUEL = 8,

    LONGEST_PLUGIN_NAME = 64, // of an action, a condition or an event
    LONGEST_TEXT = 255,
    LONGEST_COMMAND = 4095,

    // Scripts. Their other costs are in lua/script.h.
    LONGEST_STRING = 4096,
    MOST_STATE = 1 << 20, // bytes, as saved
    MOST_VALUES = 100,    // in a "..."

    // These bound the loader's work. No compiler's output comes near them.
    MOST_TYPES = 1000,
    MOST_PARAMETERS = 64,
    MOST_IMPORTS = 100,
    MOST_FUNCTIONS = 20000,
    MOST_LOCALS = 20000,
    MOST_GLOBALS = 1000,
    MOST_TABLE_ENTRIES = 20000,
    MOST_SEGMENTS = 1000,
    MOST_NESTING = 1000,
    MOST_ENTRY_POINTS = 128,
};

#endif
