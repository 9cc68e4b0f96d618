// A toy mechanism with every type of field, so that saving is tested apart from the real ones.
#ifndef THORP_TESTS_SAVE_TOY_H
#define THORP_TESTS_SAVE_TOY_H

#include "base/bytes.h"
#include "save/envelope.h"
#include "save/saving.h"
#include "sim/catalog.h"
#include "world/clock.h"

typedef struct pocket {
    int32_t color, count;
} pocket;

typedef struct toy {
    int32_t color, accent;
    int64_t wide;
    int16_t narrow;
    uint8_t byte;
    bool flag;
    int32_t bounded, alarm;
    int32_t doubled; // derived: twice `bounded`
    entity_id friend_id;
    cell target;
    blob note;
    pocket pockets[3];
} toy;

typedef struct paint {
    int32_t amount;
} paint;

static const section color_section = {
    .name = "colors",
    .noun = "color",
    .shape = &empty_shape,
};

static void ring(world *w, entity_id id)
{
    (void)w;
    (void)id;
}

static const timer toy_alarm = {ring};
static const relation toy_friend = {.name = "friend", .parents = ON(DEATH)};

static const field pocket_fields[] = {
    FIELD(pocket, color, FIELD_NAME, .section = &color_section, .required = true),
    FIELD(pocket, count, FIELD_NUMBER),
    {0},
};

static const field toy_fields[] = {
    FIELD(toy, color, FIELD_NAME, .section = &color_section, .required = true),
    FIELD(toy, accent, FIELD_NAME, .section = &color_section),
    FIELD(toy, wide, FIELD_NUMBER),
    FIELD(toy, doubled, FIELD_NUMBER, .derived = true),
    FIELD(toy, narrow, FIELD_NUMBER),
    FIELD(toy, byte, FIELD_NUMBER),
    FIELD(toy, flag, FIELD_BOOL),
    FIELD(toy, bounded, FIELD_NUMBER, .min = -5, .max = 100),
    FIELD(toy, alarm, FIELD_TIMER, .timer = &toy_alarm),
    FIELD(toy, friend_id, FIELD_ID, .relation = &toy_friend),
    FIELD(toy, target, FIELD_CELL),
    FIELD(toy, note, FIELD_BLOB),
    FIELD_ARRAY(toy, pockets, FIELD_RECORD, .fields = pocket_fields),
    {0},
};

static const table toy_table = {
    .name = "toy", .on = ON(DEATH), .size = sizeof(toy), .fields = toy_fields};

static const table paint_table = {
    .name = "paint",
    .on = ON(DEATH) | ON(TOWN),
    .keyed_by = &color_section,
    .size = sizeof(paint),
    .fields = (const field[]){FIELD(paint, amount, FIELD_NUMBER), {0}},
};

static inline toy *toy_of(const world *w, entity_id id)
{
    return part_of(w, &toy_table, id);
}

static inline int32_t color_named(const world *w, const char *name)
{
    return rules_find(w->rules, &color_section, name);
}

static inline paint *paint_of(const world *w, entity_id id, const char *color)
{
    return (paint *)part_of(w, &paint_table, id) + color_named(w, color);
}

static bool restore_toys(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_DEATH, id) {
        toy_of(w, id)->doubled = 2 * toy_of(w, id)->bounded;
    }
    return true;
}

static void note_change(world *w, const notice *n)
{
    (void)n;
    entity_get(w, TOWN_ID)->host_value++;
}

static const mechanism toy_mechanism = {
    .tables = LIST(table, &toy_table, &paint_table),
    .listeners = (const listener[]){{&topic_content_changed, note_change}, {0}},
    .restore = restore_toys,
};

// An earlier build, in which the table of paint did not exist yet.
static const mechanism early_toy_mechanism = {.tables = LIST(table, &toy_table),
                                              .restore = restore_toys};

#define TOY_TERRAIN                                                                                \
    "\"terrain\": [{\"name\": \"grass\", \"cost\": 2}, {\"name\": \"sand\", \"cost\": 3}]"
#define TOY_CONTENT                                                                                \
    "{" TOY_TERRAIN                                                                                \
    ", \"colors\": [{\"name\": \"red\"}, {\"name\": \"green\"}, {\"name\": \"blue\"}]}"

typedef struct toy_box {
    thorp_rules rules;
    const mechanism *mechanisms[3];
    thorp_world_def def;
} toy_box;

static inline toy_box *toy_box_of(const mechanism *m, const char *content)
{
    const section *sections[REGISTRY_CAPACITY] = {&color_section};
    int32_t count = 1;
    catalog engine = catalog_of_engine();
    for (int32_t i = 0; i < engine.count; i++) {
        for (const section *const *s = engine.mechanisms[i]->sections; s && *s; s++) {
            sections[count++] = *s;
        }
    }
    toy_box *box = calloc(1, sizeof *box);
    assert_non_null(box);
    thorp_rules *r = &box->rules;
    box->mechanisms[0] = &map_mechanism;
    box->mechanisms[1] = m;
    box->mechanisms[2] = &clock_mechanism;
    r->catalog = (catalog){.mechanisms = box->mechanisms, .count = COUNT_OF(box->mechanisms)};
    assert_true(rules_init(&r->rules, NULL, sections, count, &r->catalog));
    rules_begin_mod(&r->rules, "toy");
    rules_add_file(&r->rules, "toy.json", content, strlen(content));
    assert_int_equal(rules_finish(&r->rules, NULL), THORP_OK);
    r->merged.heap = &r->rules.heap;
    rules_write_merged(&r->rules, &r->merged);
    r->fingerprint = checksum_of(r->merged.data, r->merged.length);
    box->def = (thorp_world_def){.size = sizeof box->def, .rules = r, .seed = UINT64_MAX - 6};
    return box;
}

static inline void toy_box_free(toy_box *box)
{
    text_free(&box->rules.merged);
    rules_free(&box->rules.rules);
    free(box);
}

enum {
    FIRST_TOY = ENTITY_DEATH,
    THIRD_TOY = 2 << 4 | ENTITY_DEATH,
};

// Two toys with a free slot between them; the first has every field set.
static inline world *toy_world(const toy_box *box)
{
    world *w = NULL;
    assert_ok(world_create(&box->def, &box->rules.rules, &w, &failure));
    assert_true(w && map_init(w, 20, 10, 1) && entity_create(w, ENTITY_TOWN, (cell){0}));
    w->tick = 77;
    map_paint(w, (rect){3, 4, 5, 2}, rules_find(w->rules, &terrain_section, "sand"));
    for (int32_t i = 0; i < 3; i++) {
        entity *e = entity_create(w, ENTITY_DEATH, (cell){i, 9});
        toy_of(w, e->id)->color = color_named(w, "red");
    }
    entity_remove(w, 1 << 4 | ENTITY_DEATH);
    toy *t = toy_of(w, FIRST_TOY);
    *t = (toy){.color = color_named(w, "green"),
               .accent = color_named(w, "blue"),
               .wide = INT64_MIN,
               .narrow = -300,
               .byte = 200,
               .flag = true,
               .bounded = -5,
               .doubled = -10,
               .target = {19, 0},
               .pockets[2] = {color_named(w, "blue"), 7}};
    assert_true(blob_set(w, &t->note, "a\0\xff", 3));
    timer_start(w, &toy_alarm, FIRST_TOY, 5000);
    relation_set(w, &toy_friend, FIRST_TOY, THIRD_TOY);
    if (box->mechanisms[1] == &toy_mechanism) {
        paint_of(w, FIRST_TOY, "blue")->amount = 12;
    }
    map_commit(w);
    return w;
}

#endif
