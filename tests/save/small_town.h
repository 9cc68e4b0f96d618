// The stock content and the small town of town.json, through the public API.
#ifndef THORP_TESTS_SAVE_SMALL_TOWN_H
#define THORP_TESTS_SAVE_SMALL_TOWN_H

#include "save/saving.h"
#include "support/town.h"
#include "thorp/files.h"

// `mod` may be NULL, and may use single quotes.
static inline thorp_rules *stock_with(const char *mod)
{
    thorp_rules *made = town_rules(mod);
    assert_ok(thorp_rules_finish(made, &failure));
    return made;
}

// For the stock rules if `content` is NULL. Those and the scenario are read once and kept.
static inline thorp_world_def town_def(const thorp_rules *content)
{
    static thorp_rules *stock;
    static thorp_bytes scenario;
    if (!stock) {
        stock = stock_with(NULL);
        assert_ok(thorp_file_read(THORP_SOURCE_DIR "/tests/save/town.json", THORP_MAX_CONTENT_FILE,
                                  &scenario, &failure));
    }
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = content ? content : stock;
    def.scenario = scenario.data;
    def.scenario_size = scenario.size;
    return def;
}

static inline void step(thorp_world *w, int64_t ticks)
{
    assert_ok(thorp_world_step(w, ticks, &failure));
}

// It may use single quotes.
static inline void give(thorp_world *w, const char *command)
{
    char *spelling = town_json("%s", command);
    assert_ok(thorp_world_command(w, spelling, NULL, &failure));
    free(spelling);
}

static inline thorp_world *town_at(const thorp_rules *content, int64_t tick)
{
    thorp_world *w;
    thorp_world_def def = town_def(content);
    assert_ok(thorp_world_create(&def, &w, &failure));
    step(w, tick);
    return w;
}

static inline thorp_world *copy_of(const thorp_world *w)
{
    thorp_world_def def = town_def(thorp_world_rules(w));
    return reloaded(w, &def);
}

#endif
