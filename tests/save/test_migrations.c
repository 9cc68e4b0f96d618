// The frozen saves open whole in an engine whose tables have changed shape.
#include "kernel/border.h"
#include "save/saving.h"
#include "thorp/files.h"
#include "town/commute/commute.h"

#include <glob.h>

// The table "commuter", with its timer gone, a field renamed, and another turned into a flag.
typedef struct traveller {
    int32_t next_look, misses;
    bool has_missed;
    int32_t upgrades;
} traveller;

static const table traveller_table = {
    .name = "traveller",
    .formerly = "commuter",
    .on = ON(CREATURE),
    .size = sizeof(traveller),
    .fields = FIELDS(FIELD(traveller, next_look, FIELD_TICK, .formerly = "looks_after"),
                     FIELD(traveller, misses, FIELD_NUMBER, .derived = true, .retired = true),
                     FIELD(traveller, has_missed, FIELD_BOOL),
                     FIELD(traveller, upgrades, FIELD_NUMBER), FIELD_RETIRED("due")),
};

static const table forgetful_table = {.name = "commuter",
                                      .on = ON(CREATURE),
                                      .size = sizeof(traveller),
                                      .fields = FIELDS(FIELD(traveller, next_look, FIELD_TICK))};
static const table shrunken_table = {
    .name = "commuter",
    .on = ON(CREATURE),
    .size = sizeof(traveller),
    .fields = FIELDS(FIELD_RETIRED("looks_after"), FIELD_RETIRED("misses"), FIELD_RETIRED("due"))};
static const table retired_table = {.name = "commuter", .fields = (const field[]){{0}}};

static void upgrade_travellers(world *w, int32_t format)
{
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        traveller *t = part_of(w, &traveller_table, id);
        t->has_missed |= t->misses > 0;
        t->misses = 0;
        t->upgrades += format == 1;
    }
}

typedef struct engine {
    const table *tables[2];
    mechanism changed;
    const mechanism *mechanisms[REGISTRY_CAPACITY];
    thorp_bytes save;
    thorp_world_def def;
} engine;

// With NULL it is the engine as it is.
static void start_engine(engine *e, const table *instead, const char *path)
{
    *e = (engine){.tables = {instead}};
    e->changed = (mechanism){commute_mechanism.sections, e->tables,
                             .upgrade = instead == &traveller_table ? upgrade_travellers : NULL};
    thorp_rules *rules = NULL;
    assert_ok(thorp_save_read(path, &e->save, &failure));
    assert_ok(thorp_rules_create(NULL, &rules, &failure));
    for (int32_t i = 0; i < rules->catalog.count; i++) {
        const mechanism *m = rules->catalog.mechanisms[i];
        e->mechanisms[i] = instead && m == &commute_mechanism ? &e->changed : m;
    }
    rules->catalog.mechanisms = e->mechanisms;
    assert_ok(thorp_rules_add_save(rules, e->save.data, e->save.size, &failure));
    assert_ok(thorp_rules_finish(rules, &failure));
    thorp_world_def_init(&e->def, sizeof e->def);
    e->def.rules = rules;
}

static world *load(const engine *e)
{
    world *w = NULL;
    assert_ok(thorp_world_load(&e->def, e->save.data, e->save.size, &w, &failure));
    assert_ok(thorp_world_audit(w, &failure));
    return w;
}

static void stop_engine(engine *e, world *w)
{
    thorp_world_destroy(w);
    thorp_rules_destroy((thorp_rules *)e->def.rules);
    thorp_bytes_free(&e->save);
}

#define FIRST_SAVE THORP_SOURCE_DIR "/tests/save/frozen/format-1-simulation-001.thorp"

TEST(renamed_and_removed_fields_load_whole_from_every_frozen_save)
{
    glob_t saves;
    assert_int_equal(glob(THORP_SOURCE_DIR "/tests/save/frozen/*.thorp", 0, NULL, &saves), 0);
    for (size_t i = 0; i < saves.gl_pathc; i++) {
        engine plain;
        engine changed;
        start_engine(&plain, NULL, saves.gl_pathv[i]);
        start_engine(&changed, &traveller_table, saves.gl_pathv[i]);
        world *before = load(&plain);
        world *after = NULL;
        assert_ok(
            thorp_world_load(&changed.def, changed.save.data, changed.save.size, &after, &failure));
        int64_t ticks = 0;
        FOR_EACH_ENTITY(before, ENTITY_CREATURE, id) {
            const int32_t *commuter = part_of(before, commute_mechanism.tables[0], id);
            const traveller *t = part_of(after, &traveller_table, id);
            assert_int_equal(t->next_look, commuter[0]);
            assert_int_equal(t->misses + t->has_missed > 0, commuter[2] > 0);
            ticks += t->next_look;
        }
        assert_true(ticks > 0);
        stop_engine(&plain, before);
        stop_engine(&changed, after);
    }
    globfree(&saves);
}

TEST(an_upgrade_step_runs_once)
{
    engine e;
    start_engine(&e, &traveller_table, FIRST_SAVE);
    world *first = load(&e);
    world *second = reloaded(first, &e.def);
    entity_id someone = entity_next(second, ENTITY_CREATURE, 0);
    assert_int_equal(((traveller *)part_of(second, &traveller_table, someone))->upgrades, 1);
    thorp_world_destroy(first);
    stop_engine(&e, second);
}

TEST(retired_fields_and_tables_are_no_loss)
{
    const table *const tables[] = {&shrunken_table, &retired_table};
    for (int i = 0; i < 2; i++) {
        engine e;
        start_engine(&e, tables[i], FIRST_SAVE);
        stop_engine(&e, load(&e));
    }
}

TEST(a_field_that_is_simply_missing_is_refused_unless_it_may_be_dropped)
{
    engine e;
    world *w = NULL;
    thorp_bytes dropped;
    start_engine(&e, &forgetful_table, FIRST_SAVE);
    assert_fails(thorp_world_load(&e.def, e.save.data, e.save.size, &w, &failure),
                 THORP_ERROR_CONTENT, "field commuter.looks_after");
    assert_ok(thorp_world_load_dropping(&e.def, e.save.data, e.save.size, &w, &dropped, &failure));
    assert_contains((const char *)dropped.data, "field commuter.looks_after");
    thorp_bytes_free(&dropped);
    stop_engine(&e, w);
}

TEST(an_engine_that_outgrows_its_registry_says_so)
{
    static table tables[REGISTRY_CAPACITY];
    static const table *list[REGISTRY_CAPACITY + 1];
    for (int i = 0; i < REGISTRY_CAPACITY; i++) {
        tables[i] = retired_table;
        list[i] = &tables[i];
    }
    engine e;
    world *w = NULL;
    start_engine(&e, &retired_table, FIRST_SAVE);
    e.changed.tables = list;
    assert_fails(thorp_world_load(&e.def, e.save.data, e.save.size, &w, &failure),
                 THORP_ERROR_ARGUMENT, "raise REGISTRY_BITS");
    stop_engine(&e, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renamed_and_removed_fields_load_whole_from_every_frozen_save),
        cmocka_unit_test(an_upgrade_step_runs_once),
        cmocka_unit_test(retired_fields_and_tables_are_no_loss),
        cmocka_unit_test(a_field_that_is_simply_missing_is_refused_unless_it_may_be_dropped),
        cmocka_unit_test(an_engine_that_outgrows_its_registry_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
