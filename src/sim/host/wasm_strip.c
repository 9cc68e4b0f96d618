#include "sim/host/wasm_strip.h"

#include <string.h>

enum {
    HEADER_SIZE = 8,
    CUSTOM_SECTION = 0,
    LONGEST_LENGTH = 5, // bytes of seven bits each
};

// With its kind and its length; 0 if it does not fit in what is left.
static size_t section_size(const uint8_t *section, size_t left)
{
    uint64_t length = 0;
    for (size_t i = 1; i <= LONGEST_LENGTH && i < left; i++) {
        length |= (uint64_t)(section[i] & 0x7fU) << (7 * (i - 1));
        if (section[i] < 0x80) {
            return length < left - i ? i + 1 + (size_t)length : 0;
        }
    }
    return 0;
}

size_t wasm_strip(const uint8_t *file, size_t size, uint8_t *out)
{
    size_t at = size >= HEADER_SIZE && memcmp(file, "\0asm", 4) == 0 ? HEADER_SIZE : size;
    size_t kept = at;
    memcpy(out, file, at);
    for (size_t step; (step = section_size(file + at, size - at)) != 0; at += step) {
        if (file[at] != CUSTOM_SECTION) {
            memcpy(out + kept, file + at, step);
            kept += step;
        }
    }
    memcpy(out + kept, file + at, size - at);
    return kept + size - at;
}
