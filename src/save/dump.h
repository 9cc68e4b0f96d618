// A save's values as JSON.
#ifndef THORP_SAVE_DUMP_H
#define THORP_SAVE_DUMP_H

#include "save/reading.h"

enum {
    // The most bytes of JSON for each byte of a save. Real saves give about 5.
    DUMP_MOST_GROWTH = 64
};

// Writes a value that is not a record. `name` is its key, or NULL.
void dump_scalar(text *out, const char *name, const saved_value *value);

#endif
