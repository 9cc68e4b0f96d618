#include "town/production/bills.h"

#include "town/hauling/hauling.h"
#include "town/liquids/liquids.h"
#include "world/clock.h"
#include "world/goods/annex.h"
#include "world/pile.h"
#include "world/stock.h"
#include "world/usable.h"

enum {
    LOOKS_PER_HOUR = 2, // at bills that wait for what happens elsewhere
    LAST_NUMBER = UINT16_MAX - 1,
};

static const section bench_section;

static void link_benches(reader *r)
{
    for (int32_t type = 1; type <= rules_count(r->rules, &building_section); type++) {
        const name_list *jobs = rules_def(r->rules, &bench_section, type);
        for (int32_t i = 0; i < jobs->count; i++) {
            job_type_require(r, rules_data(r->rules, &building_section)->sources[type],
                             jobs->items[i], &craft_kind);
        }
    }
}

static const section bench_section = {
    .extends = &building_section,
    .link = link_benches,
    .shape = SHAPE(name_list, {.name = "bills", .type = KEY_NAMES, .section = &job_section}),
};

typedef struct bench {
    sparse bills; // by number
    char room[SPARSE_BYTES(sizeof(bill), 1)];
    int32_t last_number;
    int32_t in_hand, batches; // a bill, and for how many batches it wants inputs
    int32_t looks_at;
} bench;

static const sparse_form bill_form = {sizeof(bill), 1};

static void look_at_bills(world *w, entity_id id);
static const timer bench_timer = {.wake = look_at_bills};

static const table bench_table = {
    .name = "bench",
    .on = ON(ANNEX),
    .size = sizeof(bench),
    .fields = FIELDS(
        {"bills", FIELD_RECORD, .size = sizeof(bill), .count = LAST_NUMBER + 1, .sparse = 1,
         .fields = FIELDS(FIELD(bill, job, FIELD_NAME, .section = &job_section, .required = true),
                          FIELD(bill, times, FIELD_NUMBER, .max = NUMBER_LIMIT),
                          FIELD(bill, until, FIELD_NUMBER, .max = NUMBER_LIMIT),
                          FIELD(bill, done, FIELD_NUMBER, .max = NUMBER_LIMIT),
                          FIELD(bill, material, FIELD_NAME, .section = &material_section),
                          FIELD(bill, least_quality, FIELD_NUMBER, .max = QUALITY_BEST),
                          FIELD(bill, position, FIELD_NUMBER, .max = MOST_BILLS),
                          FIELD(bill, paused, FIELD_BOOL))},
        FIELD(bench, last_number, FIELD_NUMBER, .max = LAST_NUMBER),
        FIELD(bench, in_hand, FIELD_NUMBER, .max = LAST_NUMBER),
        FIELD(bench, batches, FIELD_NUMBER, .max = MOST_BATCHES),
        FIELD(bench, looks_at, FIELD_TIMER, .timer = &bench_timer)),
};

// NULL if it has never had a bill.
static bench *bench_of(const world *w, const building *b)
{
    bench *own = b ? annex_part(w, &bench_table, b->id) : NULL;
    return own && own->last_number ? own : NULL;
}

name_list bills_offered(const world *w, const building *b)
{
    return *(const name_list *)rules_def(w->rules, &bench_section, b->type);
}

bill *bill_get(const world *w, const building *b, int32_t number)
{
    const bench *own = bench_of(w, b);
    int32_t rank = own ? sparse_rank(&own->bills, number) : 0;
    if (!own || !number || rank == own->bills.count ||
        sparse_indexes(&own->bills)[rank] != number) {
        return NULL;
    }
    bill *found = (bill *)sparse_elements(&own->bills, bill_form) + rank;
    return found->job ? found : NULL;
}

bill_order bills_in_order(const world *w, const building *b)
{
    const bench *own = bench_of(w, b);
    bill_order all = {.count = 0};
    for (int32_t number = 0;
         own && all.count < MOST_BILLS && (number = sparse_next(&own->bills, number)) > 0;) {
        const bill *order = bill_get(w, b, number);
        int32_t i = order ? all.count++ : -1;
        for (; i > 0 && bill_get(w, b, all.numbers[i - 1])->position > order->position; i--) {
            all.numbers[i] = all.numbers[i - 1];
        }
        if (order) {
            all.numbers[i] = number;
        }
    }
    return all;
}

int32_t bill_in_hand(const world *w, const building *b)
{
    const bench *own = bench_of(w, b);
    return own && bill_get(w, b, own->in_hand) ? own->in_hand : 0;
}

int32_t bills_level(const world *w, const building *b, int32_t goods)
{
    const bill *order = bill_get(w, b, bill_in_hand(w, b));
    return order ? amount_list_get(recipe_def_of(w, order->job)->inputs, goods) *
                       bench_of(w, b)->batches
                 : 0;
}

static lot_filter filter_of(const world *w, const bill *order)
{
    const recipe_def *recipe = recipe_def_of(w, order->job);
    lot_filter filter = recipe->chooses ? *recipe->chooses : (lot_filter){0};
    filter.goods = filter.goods ? filter.goods : recipe->made_of;
    filter.material = order->material ? order->material : filter.material;
    filter.least_quality = max_i32(order->least_quality, filter.least_quality);
    filter.empty = true;
    return filter;
}

static seeker seeker_at(const world *w, const building *b)
{
    return seeker_beside(&(seeker){w, .at = b->entrance, .faction = b->faction}, b->id);
}

typedef struct want {
    int32_t goods;
    lot_filter filter;
} want;

static bool has_what_is_wanted(const seeker *s, entity_id id, const void *context)
{
    const want *wanted = context;
    return lots_to_spare(s->w, id, wanted->goods, &wanted->filter) > 0;
}

static bool can_be_had(const seeker *s, const building *b, amount input, lot_filter filter,
                       reasons *why)
{
    want wanted = {input.name, filter};
    search stores = {&supply_channel, input.name, .accept = has_what_is_wanted, .context = &wanted};
    int32_t there = lots_passing(s->w, b->id, input.name, &filter);
    int32_t incoming = stock_of(s->w, b->id, input.name)->incoming;
    if ((int64_t)there + incoming >= input.value) {
        return true;
    }
    if (goods_are_liquid(s->w, input.name)) {
        seeker asking = *s;
        asking.why = why;
        return liquid_find(&asking, &(liquid_wish){input.name, .spares_kept = true}, &(claim){0},
                           &(int32_t){0});
    }
    int64_t usable = there + usable_by(s, input.name);
    if (usable < input.value) {
        return REFUSE(why, WHY_TOO_FEW_INPUTS, usable, input.value, item_name(s->w, input.name));
    }
    return search_finds_any(s, &stores) ||
           REFUSE(why, WHY_NO_INPUT_SUITS, item_name(s->w, input.name));
}

static int32_t batches_to_stock(const seeker *s, const bill *order, reasons *why)
{
    amount_list outputs = production_outputs(s->w, order->job);
    if (!order->until || outputs.count == 0) {
        return MOST_BATCHES;
    }
    amount counted = outputs.items[0];
    int64_t units = usable_by(s, counted.name) + usable_coming(s->w, counted.name);
    if (units >= order->until) {
        return REFUSE(why, WHY_BILL_IS_MET, units, item_name(s->w, counted.name), order->until);
    }
    return clamp_i32((order->until - units - 1) / max_i32(counted.value, 1) + 1, 1, MOST_BATCHES);
}

int32_t bill_batches_due(const world *w, const building *b, const bill *order, reasons *why)
{
    const recipe_def *recipe = recipe_def_of(w, order->job);
    if (!name_list_has(bills_offered(w, b), order->job)) {
        return REFUSE(why, WHY_TAKES_NO_SUCH_BILL, building_name(w, b),
                      rules_name(w->rules, &job_section, order->job));
    }
    if (order->paused) {
        return REFUSE(why, WHY_PAUSED);
    }
    if (!building_works(b)) {
        return REFUSE(why, b->paused ? WHY_BUILDING_PAUSED : WHY_UNDER_WORKS, building_name(w, b));
    }
    seeker s = seeker_at(w, b);
    int32_t batches = min_i32(batches_to_stock(&s, order, why), recipe->batches);
    batches =
        order->times ? clamp_i32(order->times - order->done, 1, batches) * (batches > 0) : batches;
    if (batches == 0 || !crafting_vat_has_room(w, b->id, order->job, 1, why)) {
        return 0;
    }
    for (int32_t i = 0; i < recipe->inputs.count; i++) {
        if (!can_be_had(&s, b, recipe->inputs.items[i], filter_of(w, order), why)) {
            return 0;
        }
    }
    return batches;
}

bool bill_job_is_wanted(const world *w, const job *j, reasons *why)
{
    const building *b = building_get(w, j->target);
    const bill *order = bill_get(w, b, bill_in_hand(w, b));
    seeker s = seeker_at(w, b);
    return !order || batches_to_stock(&s, order, why) > 0;
}

// NULL if the bench has none on the board.
static job *job_of(const world *w, const building *b)
{
    FOR_EACH_LINKED(w, &target_jobs_relation, b->id, id) {
        job *j = job_get(w, id);
        if (!j->workplace && !j->leaving && job_def_of(w, j->type)->does == &craft_kind) {
            return j;
        }
    }
    return NULL;
}

static bool is_an_input(const world *w, const bill *order, int32_t item)
{
    amount_list inputs = recipe_def_of(w, order->job)->inputs;
    bool found = false;
    for (int32_t i = 0; i < inputs.count; i++) {
        found |= item_matches(w, item, inputs.items[i].name);
    }
    return found;
}

// What a later bill can use stays, or it would be carried away and back.
static void clear_the_bench(world *w, const building *b, int32_t item)
{
    const bill *order = bill_get(w, b, bill_in_hand(w, b));
    bill_order all = bills_in_order(w, b);
    bool is_of_use = false;
    for (int32_t i = 0; i < all.count; i++) {
        is_of_use |= is_an_input(w, bill_get(w, b, all.numbers[i]), item);
    }
    if (order && is_an_input(w, order, item)) {
        lot_filter unfit = filter_of(w, order);
        unfit.inverted = true;
        int32_t units = lots_to_spare(w, b->id, item, &unfit);
        if (units > 0) {
            stock_move_passing(w, b->id, pile_near(w, b->entrance, b->faction), item, units,
                               &unfit);
        }
    } else if (!is_of_use && !building_def_of(w, b->type)->storage) {
        stocking_put_out_surplus(w, b, item);
    }
}

static void take_in_hand(world *w, const building *b, int32_t number, int32_t batches)
{
    const bill *order = bill_get(w, b, number);
    const job *j = job_of(w, b);
    bench_of(w, b)->in_hand = number;
    bench_of(w, b)->batches = batches;
    lots_set_intake(w, b->id, order ? filter_of(w, order) : (lot_filter){0});
    if (j && (!order || j->type != order->job)) {
        entity_remove(w, j->id);
    }
    if (order && !job_of(w, b)) {
        job_post(w, (job_order){.type = order->job, .target = b->id, .spots = 1});
    }
    // A site's levels are its materials.
    name_list offered = b->state == THORP_SITE ? (name_list){0} : bills_offered(w, b);
    for (int32_t i = 0; i < offered.count; i++) {
        amount_list inputs = recipe_def_of(w, offered.items[i])->inputs;
        for (int32_t k = 0; k < inputs.count; k++) {
            stock_want(w, b->id, inputs.items[k].name,
                       crafting_level_needed(w, b, inputs.items[k].name));
        }
    }
}

// Work that someone has set out for is not taken from them.
static void choose(world *w, const building *b)
{
    bill_order all = bills_in_order(w, b);
    const job *j = job_of(w, b);
    int32_t number = j && j->takers > 0 ? bill_in_hand(w, b) : 0;
    int32_t batches = number ? bench_of(w, b)->batches : 0;
    map_commit(w);
    for (int32_t i = 0; i < all.count && !number && !w->heap.failed; i++) {
        batches = bill_batches_due(w, b, bill_get(w, b, all.numbers[i]), NULL);
        number = batches ? all.numbers[i] : 0;
    }
    take_in_hand(w, b, number, batches);
    for (int32_t item = 0; building_works(b) && (item = stock_next_item(w, b->id, item)) != 0;) {
        clear_the_bench(w, b, item);
    }
    if (all.count > 0) {
        timer_start(w, &bench_timer, annex_of(w, b->id), ticks_per_hour(w) / LOOKS_PER_HOUR);
    }
}

static void look_at_bills(world *w, entity_id id)
{
    const building *b = building_get(w, annex_owner(w, id));
    if (bench_of(w, b)) {
        choose(w, b);
    }
}

void bills_review_soon(world *w, entity_id id)
{
    if (annex_of(w, id) && bench_of(w, building_get(w, id))) {
        timer_start(w, &bench_timer, annex_of(w, id), 1);
    }
}

void bill_changed(world *w, const building *b, int32_t number)
{
    const bill *order = bill_get(w, b, number);
    if (number == bench_of(w, b)->in_hand && (!order || order->paused)) {
        take_in_hand(w, b, 0, 0);
    }
    bills_review_soon(w, b->id);
}

void bill_move(world *w, const building *b, int32_t number, int32_t position)
{
    bill_order all = bills_in_order(w, b);
    position = min_i32(position, max_i32(all.count - 1, 0));
    for (int32_t i = 0, next = 0; i < all.count; i++) {
        next += next == position;
        bill_get(w, b, all.numbers[i])->position = all.numbers[i] == number ? position : next++;
    }
}

int32_t bill_add(world *w, const building *b, bill order)
{
    bench *own = annex_edit(w, &bench_table, b->id);
    if (!own) {
        return 0;
    }
    own->last_number = own->last_number % LAST_NUMBER + 1;
    for (int32_t i = 0; i < MOST_BILLS && bill_get(w, b, own->last_number); i++) {
        own->last_number = own->last_number % LAST_NUMBER + 1;
    }
    bill *added = sparse_edit(&w->heap, &own->bills, bill_form, own->last_number);
    if (!added) {
        return 0;
    }
    *added = order;
    bill_move(w, b, own->last_number, order.position);
    bills_review_soon(w, b->id);
    return own->last_number;
}

void bill_remove(world *w, const building *b, int32_t number)
{
    sparse_remove(&w->heap, &bench_of(w, b)->bills, bill_form, number);
    bill_changed(w, b, number);
}

static void hear_worked(world *w, const notice *n)
{
    const building *b = annex_of(w, n->other) ? building_get(w, n->other) : NULL;
    int32_t number = bill_in_hand(w, b);
    bill *order = bill_get(w, b, number);
    if (!order || order->job != n->name) {
        return;
    }
    order->done = min_i32(order->done + 1, NUMBER_LIMIT);
    if (order->times && order->done >= order->times) {
        world_emit(w, (thorp_event){.type = "bill_done",
                                    .name = rules_name(w->rules, &job_section, order->job),
                                    .subject = b->id,
                                    .other = n->subject,
                                    .at = b->at,
                                    .amount = order->done});
        bill_remove(w, b, number);
    }
    choose(w, b);
}

static void hear_stock_changed(world *w, const notice *n)
{
    if (n->amount && id_kind(n->subject) == ENTITY_BUILDING) {
        bills_review_soon(w, n->subject);
    }
}

static void hear_building_changed(world *w, const notice *n)
{
    bills_review_soon(w, n->subject);
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        bills_review_soon(w, id);
    }
}

static bool restore_benches(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_ANNEX, id) {
        const building *b = building_get(w, annex_owner(w, id));
        if (bills_in_order(w, b).count > 0 && !bench_of(w, b)->looks_at) {
            text_format(problem, "building %lld has bills, and will never look at them",
                        (long long)b->id);
            return false;
        }
    }
    return true;
}

const mechanism bill_mechanism = {
    .sections = LIST(section, &bench_section),
    .tables = LIST(table, &bench_table),
    .listeners = LISTENERS({&topic_worked, hear_worked}, {&topic_stock_changed, hear_stock_changed},
                           {&topic_building_changed, hear_building_changed},
                           {&topic_content_changed, hear_content_changed}),
    .restore = restore_benches,
};
