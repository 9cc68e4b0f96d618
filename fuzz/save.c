// Any bytes as a save, behind a good checksum. One that loads must pass the audit and run on.
// An input that lacks the header is only the state, and follows the stock content and schema.
#include "base/bytes.h"
#include "save/envelope.h"
#include "save/fill.h"
#include "save/tamper.h"
#include "support.h"

#include <stdlib.h>

enum {
    TICKS = 200,
    MOST_TAMPERINGS = 3,
    MOST_DIFFERENCES = 10,
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

static bool is_whole(const uint8_t *data, size_t size)
{
    return size >= SAVE_HEADER_SIZE && memcmp(data, SAVE_MAGIC, SAVE_MAGIC_SIZE) == 0;
}

static thorp_bytes sealed(const uint8_t *data, size_t size)
{
    size_t start = is_whole(data, size) ? 0 : state_offset();
    thorp_bytes save = {.size = start + size + SAVE_CHECKSUM_SIZE};
    save.data = calloc(save.size, 1);
    if (!save.data) {
        abort();
    }
    memcpy(save.data, town_save()->data, start);
    memcpy(save.data + start, data, size);
    envelope_seal(save.data, save.size);
    return save;
}

// Most changes to raw bytes only break the packing, so this also changes fields by their tables.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    dice d = {.key = seed};
    if (dice_below(&d, 4) == 0 || is_whole(data, size)) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    thorp_bytes save = sealed(data, size);
    thorp_bytes changed = {0};
    thorp_world_def def = def_under(stock_rules());
    save_reader r;
    world *w = NULL;
    if (save_open(&r, NULL, save.data, save.size, NULL) == THORP_OK &&
        fill_world(&r, &def, NULL, &w, NULL) == THORP_OK) {
        for (int32_t left = dice_between(&d, 1, MOST_TAMPERINGS); left > 0; left--) {
            tamper(w, &d, NULL);
        }
        (void)thorp_world_save(w, &changed, NULL);
    }
    size_t state_size = changed.size - state_offset() - SAVE_CHECKSUM_SIZE;
    if (changed.data && state_size <= capacity) {
        memcpy(data, changed.data + state_offset(), size = state_size);
    } else {
        size = LLVMFuzzerMutate(data, size, capacity);
    }
    world_destroy(w);
    save_close(&r);
    thorp_bytes_free(&changed);
    thorp_bytes_free(&save);
    return size;
}

static void read_without_rules(const thorp_bytes *save)
{
    thorp_bytes out;
    thorp_allocator allocator = limited_allocator();
    insist_json(thorp_save_dump(&allocator, save->data, save->size, &out, &failure), &out);
    (void)succeeded(thorp_save_diff(&allocator, town_save()->data, town_save()->size, save->data,
                                    save->size, MOST_DIFFERENCES, &out, &failure));
    thorp_bytes_free(&out);
    (void)succeeded(thorp_save_chunk(&allocator, save->data, save->size, "host", &out, &failure));
    thorp_bytes_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    thorp_bytes save = sealed(data, size);
    thorp_bytes dropped = {0};
    thorp_world *town;
    thorp_world_def def = def_under(stock_rules());
    thorp_result result = thorp_world_load(&def, save.data, save.size, &town, &failure);
    if (result == THORP_ERROR_CONTENT) {
        result = thorp_world_load_dropping(&def, save.data, save.size, &town, &dropped, &failure);
    }
    if (succeeded(result)) {
        insist_sound(town);
        run_and_check(town, TICKS);
        thorp_world_destroy(town);
    }
    // These are slow, and learn little from a change of one number.
    if (result != THORP_OK || checksum_of(data, size) % 8 == 0) {
        read_without_rules(&save);
    }
    thorp_bytes_free(&dropped);
    thorp_bytes_free(&save);
    return 0;
}
