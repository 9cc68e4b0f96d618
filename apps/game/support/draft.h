// Text that grows in memory. Not a stream, for which Windows would need a file for every sprite.
#ifndef GAME_DRAFT_H
#define GAME_DRAFT_H

#include <thorp/base.h>

// Start from zeroes, and free `text`, which ends in a zero once anything has been added.
typedef struct draft {
    char *text;
    size_t length, capacity;
    bool failed; // memory ran out, and the text is not whole
} draft;

void draft_add(draft *d, const char *bytes, size_t count);
void draft_put(draft *d, const char *text);
void draft_print(draft *d, const char *format, ...) THORP_FORMAT(2);

#endif
