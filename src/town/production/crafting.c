// Crafting: a standing job, or a bill's, that turns a workshop's inputs into outputs at its door.
#include "town/production/production.h"

#include "base/json_writer.h"
#include "town/hauling/hauling.h"
#include "town/production/bills.h"
#include "world/clock.h"
#include "world/goods/annex.h"
#include "world/pile.h"
#include "world/skills.h"
#include "world/stock.h"
#include "world/usable.h"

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

// What the batches in a vat will be like: all as the last.
static const table vintage_table = {
    .name = "vintage", .on = ON(ANNEX), .size = sizeof(lot), .fields = lot_fields};

// A liquid goes into the vessels that were among the inputs, or else stays in the workshop.
static void turn_out(world *w, entity_id maker, const building *b, vat batch, lot pattern)
{
    const recipe_def *recipe = recipe_def_of(w, batch.recipe);
    amount_list outputs = production_outputs(w, batch.recipe);
    entity_id pile = pile_near(w, b->entrance, b->faction);
    dice d = world_dice(w, maker, "yield");
    for (int32_t i = 0; i < outputs.count; i++) {
        lot made = pattern;
        made.item = outputs.items[i].name;
        made.count = production_units(&d, outputs.items[i].value, batch.percent);
        bool is_liquid = item_def_of(w, made.item)->liquid;
        if (is_liquid && recipe->vessel) {
            lot vessels = pattern;
            vessels.item = recipe->vessel;
            vessels.count =
                max_i32(amount_list_get(recipe->inputs, vessels.item) * batch.batches, 1);
            vessels.liquid = made.item;
            vessels.filled =
                min_i32(made.count / vessels.count, item_def_of(w, vessels.item)->holds);
            made.count = vessels.filled * vessels.count;
            stock_return_lot(w, pile, vessels);
        } else {
            stock_make_lot(w, is_liquid ? b->id : pile, made);
        }
        if (made.count) {
            world_emit(w, (thorp_event){.type = "crafted",
                                        .name = item_name(w, made.item),
                                        .subject = b->id,
                                        .other = maker == b->id ? 0 : maker,
                                        .at = b->at,
                                        .amount = made.count});
        }
    }
}

static void empty_vat(world *w, entity_id id)
{
    vat *v = part_of(w, &vat_table, id);
    const lot *vintage = annex_part(w, &vintage_table, id);
    vat ready = *v;
    expect_batches(w, id, -1);
    *v = (vat){0};
    turn_out(w, id, building_get(w, id), ready, vintage ? *vintage : (lot){0});
    bills_review_soon(w, id);
}

// Without a filter, this is as the board may ask it.
static bool has_inputs(const world *w, const job *j, int32_t batches, const lot_filter *filter,
                       reasons *why)
{
    amount_list inputs = recipe_def_of(w, j->type)->inputs;
    for (int32_t i = 0; i < inputs.count; i++) {
        int32_t there = lots_to_spare(w, j->target, inputs.items[i].name, filter);
        if (there < (int64_t)inputs.items[i].value * batches) {
            return REFUSE(why, WHY_LACKS_INPUTS, there, inputs.items[i].value * batches,
                          item_name(w, inputs.items[i].name));
        }
    }
    return true;
}

bool crafting_vat_has_room(const world *w, entity_id workshop, int32_t job_type, int32_t batches,
                           reasons *why)
{
    const vat *v = part_of(w, &vat_table, workshop);
    const recipe_def *recipe = recipe_def_of(w, job_type);
    if (!recipe->unattended_hours || !v->ready_at ||
        (v->recipe == job_type && v->batches + batches <= recipe->batches)) {
        return true;
    }
    return REFUSE(why, WHY_BATCHES_NOT_READY, v->ready_at - w->tick);
}

// A job without a workplace is a bill's, and its bench has seen to the rest.
static bool crafting_is_open(const world *w, const job *j, reasons *why)
{
    return (!j->workplace || (source_has_more(w, j, why) &&
                              production_is_wanted(w, j, production_outputs(w, j->type), why) &&
                              crafting_vat_has_room(w, j->target, j->type, j->takers + 1, why))) &&
           has_inputs(w, j, j->takers + 1, NULL, why);
}

static bool plan_batch(const seeker *s, const job *j, plan *out)
{
    (void)out;
    return j->workplace ||
           (source_has_more(s->w, j, s->why) && bill_job_is_wanted(s->w, j, s->why));
}

static bool has_met_its_bill(const world *w, const creature *c, const job *j)
{
    (void)c;
    return !j->workplace && !bill_job_is_wanted(w, j, NULL);
}

static void fill_vat(world *w, const job *j, int64_t percent, lot pattern)
{
    vat *v = part_of(w, &vat_table, j->target);
    lot *vintage = lot_is_plain(&pattern) ? annex_part(w, &vintage_table, j->target)
                                          : annex_edit(w, &vintage_table, j->target);
    if (vintage) {
        *vintage = pattern;
    }
    expect_batches(w, j->target, -1);
    v->recipe = j->type;
    v->batches = min_i32(v->batches + 1, MOST_BATCHES);
    expect_batches(w, j->target, 1);
    v->percent = clamp_i32(v->percent + percent, 0, NUMBER_LIMIT);
    timer_start(w, &vat_timer, j->target, recipe_def_of(w, j->type)->unattended_hours);
}

static bool keeps_anything(const world *w, amount_list outputs)
{
    bool keeps = false;
    for (int32_t i = 0; i < outputs.count; i++) {
        keeps |= item_def_of(w, outputs.items[i].name)->properties != 0;
    }
    return keeps;
}

// The outputs take their material from the input that they are made of. If that has a quality,
// theirs is halfway between it and the worker's.
static lot pattern_from(const world *w, const creature *c, int32_t job_type, lot source)
{
    if (recipe_def_of(w, job_type)->vessel) {
        return lot_as_kept(w, source);
    }
    if (!keeps_anything(w, production_outputs(w, job_type))) {
        return (lot){0};
    }
    int32_t quality = skill_quality(w, c, job_type);
    if (item_keeps(item_def_of(w, source.item), KEEPS_QUALITY)) {
        quality = (quality + source.quality + 1) / 2;
    }
    return (lot){.maker = c->id, .material = source.material, .quality = quality};
}

static bool batch_is_ready(const world *w, const job *j, reasons *why)
{
    return has_inputs(w, j, 1, j->workplace ? NULL : lots_intake(w, j->target), why) &&
           crafting_vat_has_room(w, j->target, j->type, 1, why);
}

static bool finish_batch(world *w, creature *c, job *j)
{
    const recipe_def *recipe = recipe_def_of(w, j->type);
    const lot_filter *filter = j->workplace ? NULL : lots_intake(w, j->target);
    if (!batch_is_ready(w, j, NULL)) {
        return false;
    }
    lot source = {0};
    for (int32_t i = 0; i < recipe->inputs.count; i++) {
        const amount *input = &recipe->inputs.items[i];
        stock_consume_passing(w, j->target, input->name, input->value, filter,
                              input->name == recipe->made_of ? &source : NULL);
    }
    int64_t percent = production_percent(w, c, j->type);
    percent = percent * source_draw(w, j) / 100;
    lot pattern = pattern_from(w, c, j->type, source);
    if (recipe->unattended_hours) {
        fill_vat(w, j, percent, pattern);
    } else {
        turn_out(w, c->id, building_get(w, j->target),
                 (vat){j->type, 1, .percent = (int32_t)percent}, pattern);
    }
    return true;
}

const job_kind craft_kind = {.name = "craft",
                             .targets = ON(BUILDING),
                             .yields_each_bout = true,
                             .open = crafting_is_open,
                             .plan = plan_batch,
                             .is_contested = has_met_its_bill,
                             .is_ready = batch_is_ready,
                             .finish = finish_batch};

int32_t crafting_level_needed(const world *w, const building *b, int32_t goods)
{
    const stocking_def *stocking = stocking_of(w, b);
    // Where deliveries wait until half is gone, that half must be enough for a batch.
    int32_t least_batches = stocking && stocking->at_half ? 2 : 1;
    int32_t level = stocking && building_works(b) ? amount_list_get(stocking->levels, goods) : 0;
    FOR_EACH_LINKED(w, &target_jobs_relation, b->id, id) {
        const job *j = job_get(w, id);
        const recipe_def *recipe = recipe_def_of(w, j->type);
        int32_t batches = j->leaving || !j->workplace ? 0 : max_i32(recipe->batches, least_batches);
        level = max_i32(level, amount_list_get(recipe->inputs, goods) * batches);
    }
    return max_i32(level, bills_level(w, b, goods) * least_batches);
}

// Works out again what the building wants of the inputs of one of its recipes.
static void order_inputs(world *w, const notice *n)
{
    const job *changed = job_get(w, n->subject);
    if (!changed || job_def_of(w, changed->type)->does != &craft_kind ||
        !building_get(w, changed->target) ||
        (!changed->workplace && !building_get(w, changed->target)->leaving)) {
        return;
    }
    const building *b = building_get(w, changed->target);
    amount_list inputs = recipe_def_of(w, changed->type)->inputs;
    for (int32_t i = 0; i < inputs.count; i++) {
        stocking_set_level(w, b, inputs.items[i].name,
                           crafting_level_needed(w, b, inputs.items[i].name));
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
    .tables = LIST(table, &vat_table, &vintage_table),
    .jobs = LIST(job_kind, &craft_kind),
    .listeners = LISTENERS({&topic_created, order_inputs}, {&topic_removing, order_inputs},
                           {&topic_removing, spill_vat}),
};
