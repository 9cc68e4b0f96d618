// Numbers as they are written in JSON, and exact arithmetic on them without floats.
#ifndef THORP_RULES_DECIMAL_H
#define THORP_RULES_DECIMAL_H

#include "base/text.h"

enum {
    DECIMAL_MOST_DIGITS = 100,
    DECIMAL_LONGEST_SPELLING = DECIMAL_MOST_DIGITS + 32,
};

// 0.DIGITS times ten to the `point`. The first and last digit are not '0', so zero has none.
typedef struct decimal {
    bool negative;
    int32_t count, point;
    char digits[DECIMAL_MOST_DIGITS];
} decimal;

// Reads all `size` bytes as a JSON number. Returns NULL, or what is wrong with them.
const char *decimal_parse(const char *spelling, size_t size, decimal *out);
// The one spelling that equal numbers share.
void decimal_write(text *out, const decimal *number);

// number * scale / divisor, with halves rounded away from zero; `divisor` is positive.
// Returns false if that does not fit.
bool decimal_scale(const decimal *number, int64_t scale, int32_t divisor, int64_t *out);
bool decimal_within(const decimal *number, int32_t low, int32_t high);

static inline bool decimal_is_whole(const decimal *number)
{
    return number->point >= number->count;
}

#endif
