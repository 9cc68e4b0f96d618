// cmocka with the headers that it needs first, and an allocator that fails when told to.
#ifndef THORP_TESTS_BASE_TESTING_H
#define THORP_TESTS_BASE_TESTING_H

#include "thorp/base.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_contains(whole, part)                                                               \
    do {                                                                                           \
        if (!strstr((whole), (part))) {                                                            \
            fail_msg("expected <%s> in <%s>", (part), (whole));                                    \
        }                                                                                          \
    } while (0)

// Refuses request number `fail_at`, counted from 1, and no other.
typedef struct counting_memory {
    int fail_at;
    int requests;
    int live_blocks;
} counting_memory;

static inline void *counting_resize(void *context, void *block, size_t size)
{
    counting_memory *memory = context;
    if (size == 0) {
        memory->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++memory->requests == memory->fail_at) {
        return NULL;
    }
    memory->live_blocks += block == NULL;
    return realloc(block, size);
}

// Runs `work` with each of its allocations failing in turn: it must say so, and leak nothing.
// Returns how many allocations it makes.
static inline int fail_each_allocation(thorp_result (*work)(const thorp_allocator *, void *),
                                       void *context)
{
    for (int fail_at = 1;; fail_at++) {
        counting_memory memory = {.fail_at = fail_at};
        thorp_result result = work(&(thorp_allocator){counting_resize, &memory}, context);
        assert_int_equal(memory.live_blocks, 0);
        if (memory.requests < fail_at) {
            assert_int_not_equal(result, THORP_ERROR_MEMORY);
            return memory.requests;
        }
        assert_int_equal(result, THORP_ERROR_MEMORY);
    }
}

#endif
