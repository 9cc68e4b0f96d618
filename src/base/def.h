// Reading the host's defs, which start with their size so that they can grow between versions.
// A new member must start at or after the old sizeof: older callers leave their padding unset.
#ifndef THORP_BASE_DEF_H
#define THORP_BASE_DEF_H

#include <stdint.h>
#include <string.h>

// Members that the caller's version lacks are zero. All are if `given` is NULL, or if its size is
// no struct's and so could cut a pointer in two.
static inline void def_read(void *out, size_t size, const void *given)
{
    uint32_t given_size = given ? *(const uint32_t *)given : 0;
    memset(out, 0, size);
    if (given && given_size % sizeof(void *) == 0) {
        memcpy(out, given, given_size < size ? given_size : size);
    }
}

#endif
