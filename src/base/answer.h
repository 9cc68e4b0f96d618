// How every library answers its caller. It is all inline, since one library cannot link to the
// internals of another.
#ifndef THORP_BASE_ANSWER_H
#define THORP_BASE_ANSWER_H

#include "base/def.h"
#include "thorp/base.h"

// Fills a caller's struct of another size: extra members are cut off or zeroed.
static inline void hand_out(void *out, size_t out_size, const void *value, size_t size)
{
    if (out) {
        memset(out, 0, out_size);
        memcpy(out, value, out_size < size ? out_size : size);
    }
}

// Starts a def whose defaults are all zero.
static inline void def_init(void *def, size_t size)
{
    hand_out(def, size, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
}

static inline thorp_result error_memory(thorp_error *error)
{
    return thorp_error_set(error, THORP_ERROR_MEMORY, "Thorp ran out of memory.");
}

#endif
