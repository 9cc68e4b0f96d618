#include "support.h"

#include "save/reading.h"
#include "save/tamper.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEMORY_LIMIT = 24 << 20,
    BLOCK_HEAD = 16, // holds the block's size, and keeps its alignment
    TOWN_TICKS = 1500,
    EXPLAINED_ONE_IN = 3,
    MOST_VIEWED = 16,
};

thorp_error failure;

void insist(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "It does not hold that %s. The last error: %s\n", what, failure.message);
        abort();
    }
}

bool succeeded(thorp_result result)
{
    insist(result == THORP_OK || (failure.code == result && failure.message[0]),
           "a failure has a message");
    return result == THORP_OK;
}

static void *limited_resize(void *context, void *block, size_t size)
{
    size_t *held = context;
    char *head = block ? (char *)block - BLOCK_HEAD : NULL;
    size_t former = 0;
    if (head) {
        memcpy(&former, head, sizeof former);
    }
    if (size > MEMORY_LIMIT - (*held - former)) {
        return NULL;
    }
    *held += size - former;
    if (size == 0) {
        free(head);
        return NULL;
    }
    head = realloc(head, BLOCK_HEAD + size);
    if (!head) {
        abort();
    }
    memcpy(head, &size, sizeof size);
    return head + BLOCK_HEAD;
}

thorp_allocator limited_allocator(void)
{
    static size_t held;
    return (thorp_allocator){limited_resize, &held};
}

thorp_world_def def_under(const thorp_rules *content)
{
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = content;
    def.allocator = limited_allocator();
    return def;
}

const thorp_rules *stock_rules(void)
{
    static thorp_rules *stock;
    if (!stock) {
        insist(succeeded(thorp_rules_create(NULL, &stock, &failure)) &&
                   succeeded(thorp_rules_add_path(stock, THORP_ROOT "/content/base", &failure)) &&
                   succeeded(thorp_rules_finish(stock, &failure)),
               "the stock content loads");
    }
    return stock;
}

const thorp_bytes *town_scenario(void)
{
    static thorp_bytes scenario;
    insist(scenario.data || succeeded(thorp_file_read(THORP_ROOT "/tests/save/town.json",
                                                      MEMORY_LIMIT, &scenario, &failure)),
           "the town's scenario can be read");
    return &scenario;
}

thorp_world *town_under(const thorp_rules *content)
{
    thorp_world *town = NULL;
    thorp_world_def def = def_under(content);
    def.scenario = town_scenario()->data;
    def.scenario_size = town_scenario()->size;
    (void)succeeded(thorp_world_create(&def, &town, &failure));
    return town;
}

const thorp_bytes *town_save(void)
{
    static thorp_bytes save;
    if (!save.data) {
        thorp_world *town = town_under(stock_rules());
        insist(town && succeeded(thorp_world_step(town, TOWN_TICKS, &failure)) &&
                   succeeded(thorp_world_save(town, &save, &failure)),
               "the town runs and saves");
        thorp_world_destroy(town);
    }
    return &save;
}

size_t state_offset(void)
{
    static size_t offset;
    if (!offset) {
        save_reader r;
        const thorp_bytes *save = town_save();
        insist(succeeded(save_open(&r, NULL, save->data, save->size, &failure)), "a save opens");
        offset = (size_t)((const char *)r.schema.bytes + r.schema.size - save->data);
        save_close(&r);
    }
    return offset;
}

thorp_rules *rules_from(bool on_stock, const void *bytes, size_t size)
{
    const text *stock = &stock_rules()->merged;
    thorp_allocator allocator = limited_allocator();
    thorp_rules *made = NULL;
    if (succeeded(thorp_rules_create(&allocator, &made, &failure)) &&
        (!on_stock ||
         succeeded(thorp_rules_add_file(made, "stock", stock->data, stock->length, &failure))) &&
        succeeded(thorp_rules_begin_mod(made, "fuzz", &failure)) &&
        succeeded(thorp_rules_add_file(made, "fuzz.json", bytes, size, &failure)) &&
        succeeded(thorp_rules_finish(made, &failure))) {
        return made;
    }
    thorp_rules_destroy(made);
    return NULL;
}

void insist_sound(const thorp_world *w)
{
    thorp_result result = thorp_world_audit(w, &failure);
    insist(result == THORP_OK || result == THORP_ERROR_MEMORY, "the audit passes");
}

void insist_json(thorp_result result, thorp_bytes *bytes)
{
    if (succeeded(result)) {
        thorp_json *root = NULL;
        insist(succeeded(thorp_json_take(bytes, &root, &failure)), "what Thorp writes is JSON");
        thorp_json_destroy(root);
    }
}

void look_at(const thorp_world *w)
{
    uint64_t digest = thorp_world_digest(w);
    thorp_bytes bytes;
    thorp_town town;
    thorp_entity seen[MOST_VIEWED];
    thorp_world_town(w, &town, sizeof town);
    (void)thorp_world_view(w, (thorp_rect){0, 0, town.width, town.height}, seen, MOST_VIEWED,
                           sizeof *seen);
    insist_json(thorp_world_summary(w, &bytes, &failure), &bytes);
    for (int32_t kind = THORP_CREATURE; kind <= THORP_PLANT; kind++) {
        int32_t count = 0;
        for (thorp_id id = 0; (id = thorp_world_next(w, kind, id)) != 0; count++) {
            insist(thorp_world_entity(w, id, seen, sizeof *seen), "a listed entity exists");
            if ((digest + (uint64_t)count) % EXPLAINED_ONE_IN == 0 && count < MOST_VIEWED) {
                insist_json(thorp_world_explain(w, id, &bytes, &failure), &bytes);
            }
        }
    }
    uint64_t after = thorp_world_digest(w);
    insist(after == digest || after == 0, "looking changes nothing");
}

void run_and_check(thorp_world *w, int64_t ticks)
{
    if (succeeded(thorp_world_step(w, ticks, &failure))) {
        look_at(w);
        thorp_result result = thorp_world_audit(w, &failure);
        insist(result != THORP_ERROR_CHECK || is_fault_of_input(failure.message),
               "the audit passes");
    }
}
