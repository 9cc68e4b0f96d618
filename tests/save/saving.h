// Saving and loading that must succeed.
#ifndef THORP_TESTS_SAVE_SAVING_H
#define THORP_TESTS_SAVE_SAVING_H

#include "base/testing.h"
#include "thorp/save.h"

// Pass it to every call, and assert_ok prints its message.
static thorp_error failure;

#define assert_ok(call)                                                                            \
    do {                                                                                           \
        if ((call) != THORP_OK) {                                                                  \
            fail_msg("%s", failure.message);                                                       \
        }                                                                                          \
    } while (0)

#define assert_fails(call, code, words)                                                            \
    do {                                                                                           \
        assert_int_equal((call), (code));                                                          \
        assert_contains(failure.message, (words));                                                 \
    } while (0)

static inline thorp_bytes save_of(const thorp_world *w)
{
    thorp_bytes save;
    assert_ok(thorp_world_save(w, &save, &failure));
    return save;
}

// Saves `w` and loads that under `def`.
static inline thorp_result reload(const thorp_world *w, const thorp_world_def *def,
                                  thorp_world **out)
{
    thorp_bytes save = save_of(w);
    thorp_result result = thorp_world_load(def, save.data, save.size, out, &failure);
    thorp_bytes_free(&save);
    return result;
}

static inline thorp_world *reloaded(const thorp_world *w, const thorp_world_def *def)
{
    thorp_world *loaded = NULL;
    assert_ok(reload(w, def, &loaded));
    return loaded;
}

static inline void flip_bit(thorp_bytes *bytes, size_t bit)
{
    ((uint8_t *)bytes->data)[bit / 8] ^= (uint8_t)(1U << bit % 8);
}

#endif
