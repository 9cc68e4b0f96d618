// Fixed-width little-endian numbers, and checksums, for the headers of files.
#ifndef THORP_BASE_BYTES_H
#define THORP_BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t little_endian_get(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size > 0) {
        value = value << 8 | bytes[--size];
    }
    return value;
}

static inline void little_endian_put(uint8_t *bytes, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++, value >>= 8) {
        bytes[i] = (uint8_t)value;
    }
}

// XXH3, 64 bits.
uint64_t checksum_of(const void *bytes, size_t size);

#endif
