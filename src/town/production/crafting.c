// Crafting: a standing job that turns a workshop's inputs into outputs at its door.
#include "town/production/production.h"

#include "world/building.h"
#include "world/pile.h"
#include "world/stock.h"

typedef struct recipe_def {
    amount_list inputs, outputs;
    int32_t batches; // for which haulers keep the inputs at hand
} recipe_def;

static const section recipe_section = {
    .extends = &job_section,
    .shape = SHAPE(
        recipe_def,
        KEY(recipe_def, inputs, KEY_AMOUNTS, .section = &item_section, .min = 1, .max = 10000),
        KEY(recipe_def, outputs, KEY_CUSTOM, .read = read_item_amounts),
        KEY(recipe_def, batches, KEY_NUMBER, .min = 1, .max = 1000, .fallback = 8)),
};

static const recipe_def *recipe_of(const world *w, const job *j)
{
    return rules_def(w->rules, &recipe_section, j->type);
}

static bool has_inputs(const world *w, const job *j, int32_t batches, text *why)
{
    amount_list inputs = recipe_of(w, j)->inputs;
    for (int32_t i = 0; i < inputs.count; i++) {
        int32_t there = stock_unclaimed(w, j->target, inputs.items[i].name);
        if (there < (int64_t)inputs.items[i].value * batches) {
            text_format(why, "it has %d of the %d %s that it needs", there,
                        inputs.items[i].value * batches, item_name(w, inputs.items[i].name));
            return false;
        }
    }
    return true;
}

static bool crafting_is_open(const world *w, const job *j, text *why)
{
    return production_is_wanted(w, recipe_of(w, j)->outputs, why) &&
           has_inputs(w, j, j->takers + 1, why);
}

static bool finish_batch(world *w, creature *c, job *j)
{
    const recipe_def *recipe = recipe_of(w, j);
    if (!has_inputs(w, j, 1, NULL)) {
        return false;
    }
    for (int32_t i = 0; i < recipe->inputs.count; i++) {
        stock_consume(w, j->target, recipe->inputs.items[i].name, recipe->inputs.items[i].value);
    }
    production_yield(w, c, j->type, pile_near(w, j->at, j->faction), recipe->outputs);
    return true;
}

static const job_kind craft_kind = {
    .name = "craft", .targets = ON(BUILDING), .open = crafting_is_open, .finish = finish_batch};

// Works out again what the building wants of the inputs of one of its recipes.
static void order_inputs(world *w, const notice *n)
{
    const job *changed = job_get(w, n->subject);
    if (!changed || job_def_of(w, changed->type)->does != &craft_kind ||
        !building_get(w, changed->target)) {
        return;
    }
    amount_list inputs = recipe_of(w, changed)->inputs;
    for (int32_t i = 0; i < inputs.count; i++) {
        int32_t wanted = 0;
        FOR_EACH_LINKED(w, &target_jobs_relation, changed->target, id) {
            const job *j = job_get(w, id);
            const recipe_def *recipe = recipe_of(w, j);
            wanted =
                max_i32(wanted, j->leaving ? 0
                                           : amount_list_get(recipe->inputs, inputs.items[i].name) *
                                                 recipe->batches);
        }
        stock_want(w, changed->target, inputs.items[i].name, wanted);
    }
}

const mechanism crafting_mechanism = {
    .sections = LIST(section, &recipe_section),
    .jobs = LIST(job_kind, &craft_kind),
    .listeners = LISTENERS({&topic_created, order_inputs}, {&topic_removing, order_inputs}),
};
