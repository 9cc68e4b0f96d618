// Crafting: a standing job that turns a workshop's inputs into outputs at its door.
#include "town/production/production.h"

#include "base/json_writer.h"
#include "town/hauling/hauling.h"
#include "world/clock.h"
#include "world/pile.h"
#include "world/stock.h"
#include "world/usable.h"

enum {
    MOST_BATCHES = 1000
};

typedef struct recipe_def {
    amount_list inputs;
    int32_t batches;          // for which haulers keep the inputs at hand, and that the vat holds
    int32_t unattended_hours; // from the last bout until the outputs appear
} recipe_def;

static const section recipe_section = {
    .extends = &job_section,
    .shape = SHAPE(
        recipe_def,
        KEY(recipe_def, inputs, KEY_AMOUNTS, .section = &item_section, .min = 1, .max = 10000),
        KEY(recipe_def, batches, KEY_NUMBER, .min = 1, .max = MOST_BATCHES, .fallback = 8),
        KEY(recipe_def, unattended_hours, KEY_HOURS, .max = 50000)),
};

// The batches that are passing their unattended time, all of one recipe.
typedef struct vat {
    int32_t recipe, batches;
    int32_t percent; // of the outputs, summed over the batches
    int32_t ready_at;
} vat;

static void empty_vat(world *w, entity_id id);
static const timer vat_timer = {.wake = empty_vat};

static const table vat_table = {
    .name = "vat",
    .on = ON(BUILDING),
    .size = sizeof(vat),
    .fields = FIELDS(FIELD(vat, recipe, FIELD_NAME, .section = &job_section),
                     FIELD(vat, batches, FIELD_NUMBER, .max = MOST_BATCHES),
                     FIELD(vat, percent, FIELD_NUMBER, .max = NUMBER_LIMIT),
                     FIELD(vat, ready_at, FIELD_TIMER, .timer = &vat_timer)),
};

static void expect_batches(world *w, entity_id id, int32_t sign)
{
    const vat *v = part_of(w, &vat_table, id);
    usable_expect(w, production_outputs(w, v->recipe), sign * v->batches);
}

static void empty_vat(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    vat *v = part_of(w, &vat_table, id);
    vat ready = *v;
    expect_batches(w, id, -1);
    *v = (vat){0};
    production_make(w, id, id, pile_near(w, b->entrance, b->faction),
                    production_outputs(w, ready.recipe), ready.percent);
}

static const recipe_def *recipe_of(const world *w, const job *j)
{
    return rules_def(w->rules, &recipe_section, j->type);
}

static bool has_inputs(const world *w, const job *j, int32_t batches, reasons *why)
{
    amount_list inputs = recipe_of(w, j)->inputs;
    for (int32_t i = 0; i < inputs.count; i++) {
        int32_t there = stock_unclaimed(w, j->target, inputs.items[i].name);
        if (there < (int64_t)inputs.items[i].value * batches) {
            return REFUSE(why, WHY_LACKS_INPUTS, there, inputs.items[i].value * batches,
                          item_name(w, inputs.items[i].name));
        }
    }
    return true;
}

static bool vat_has_room(const world *w, const job *j, int32_t batches, reasons *why)
{
    const vat *v = part_of(w, &vat_table, j->target);
    const recipe_def *recipe = recipe_of(w, j);
    if (!recipe->unattended_hours || !v->ready_at ||
        (v->recipe == j->type && v->batches + batches <= recipe->batches)) {
        return true;
    }
    return REFUSE(why, WHY_BATCHES_NOT_READY, v->ready_at - w->tick);
}

static bool crafting_is_open(const world *w, const job *j, reasons *why)
{
    return source_has_more(w, j, why) &&
           production_is_wanted(w, j, production_outputs(w, j->type), why) &&
           vat_has_room(w, j, j->takers + 1, why) && has_inputs(w, j, j->takers + 1, why);
}

static void fill_vat(world *w, const job *j, int64_t percent)
{
    vat *v = part_of(w, &vat_table, j->target);
    expect_batches(w, j->target, -1);
    v->recipe = j->type;
    v->batches = min_i32(v->batches + 1, MOST_BATCHES);
    expect_batches(w, j->target, 1);
    v->percent = clamp_i32(v->percent + percent, 0, NUMBER_LIMIT);
    timer_start(w, &vat_timer, j->target, recipe_of(w, j)->unattended_hours);
}

static bool finish_batch(world *w, creature *c, job *j)
{
    const recipe_def *recipe = recipe_of(w, j);
    if (!has_inputs(w, j, 1, NULL) || !vat_has_room(w, j, 1, NULL)) {
        return false;
    }
    for (int32_t i = 0; i < recipe->inputs.count; i++) {
        stock_consume(w, j->target, recipe->inputs.items[i].name, recipe->inputs.items[i].value);
    }
    int64_t percent = production_percent(w, c, j->type);
    percent = percent * source_draw(w, j) / 100;
    if (recipe->unattended_hours) {
        fill_vat(w, j, percent);
    } else {
        production_make(w, c->id, j->target, pile_near(w, j->at, j->faction),
                        production_outputs(w, j->type), percent);
    }
    return true;
}

static const job_kind craft_kind = {.name = "craft",
                                    .targets = ON(BUILDING),
                                    .yields_each_bout = true,
                                    .open = crafting_is_open,
                                    .finish = finish_batch};

static int32_t level_needed(const world *w, const building *b, int32_t goods)
{
    const stocking_def *stocking = stocking_of(w, b);
    // Where deliveries wait until half is gone, that half must be enough for a batch.
    int32_t least_batches = stocking && stocking->at_half ? 2 : 1;
    int32_t level = stocking && building_works(b) ? amount_list_get(stocking->levels, goods) : 0;
    FOR_EACH_LINKED(w, &target_jobs_relation, b->id, id) {
        const job *j = job_get(w, id);
        const recipe_def *recipe = recipe_of(w, j);
        int32_t batches = j->leaving ? 0 : max_i32(recipe->batches, least_batches);
        level = max_i32(level, amount_list_get(recipe->inputs, goods) * batches);
    }
    return level;
}

// Works out again what the building wants of the inputs of one of its recipes.
static void order_inputs(world *w, const notice *n)
{
    const job *changed = job_get(w, n->subject);
    if (!changed || job_def_of(w, changed->type)->does != &craft_kind ||
        !building_get(w, changed->target)) {
        return;
    }
    const building *b = building_get(w, changed->target);
    amount_list inputs = recipe_of(w, changed)->inputs;
    for (int32_t i = 0; i < inputs.count; i++) {
        stocking_set_level(w, b, inputs.items[i].name, level_needed(w, b, inputs.items[i].name));
    }
}

static void describe_vat(const world *w, entity_id id, text *out)
{
    const vat *v = building_get(w, id) ? part_of(w, &vat_table, id) : NULL;
    if (v && v->ready_at) {
        json_open_object(out, "unattended");
        json_write_string(out, "job", rules_name(w->rules, &job_section, v->recipe));
        json_write_integer(out, "batches", v->batches);
        json_write_integer(out, "ready_at", v->ready_at);
        json_close_object(out);
    }
}

static void spill_vat(world *w, const notice *n)
{
    if (building_get(w, n->subject)) {
        expect_batches(w, n->subject, -1);
    }
}

static bool restore_vats(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        expect_batches(w, id, 1);
    }
    return true;
}

const mechanism crafting_mechanism = {
    .restore = restore_vats,
    .describe = describe_vat,
    .tables = LIST(table, &vat_table),
    .sections = LIST(section, &recipe_section),
    .jobs = LIST(job_kind, &craft_kind),
    .listeners = LISTENERS({&topic_created, order_inputs}, {&topic_removing, order_inputs},
                           {&topic_removing, spill_vat}),
};
