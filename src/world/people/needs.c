#include "world/needs.h"

#include "world/claims.h"
#include "world/clock.h"
#include "world/search.h"
#include "world/sheet.h"
#include "world/stock.h"

enum {
    // Weather and the like change without telling anyone, so rates are also reviewed by the clock.
    HOURS_BETWEEN_REVIEWS = 1,
    HOURS_BETWEEN_REVIEWS_AT_REST = 6,
    // With a deadly need at 0, help that has just come within reach must be noticed in time.
    REVIEWS_PER_HOUR_IN_PERIL = 4,
    // How long death waits for someone who has what would save them in reach.
    REPRIEVE_HOURS = 12,
};

const topic topic_needs_reviewed = {"needs reviewed"};
const topic topic_consumed = {"consumed"};

static void watch_rate_conditions(reader *r)
{
    for (int32_t need = rules_count(r->rules, &need_section); need > 0; need--) {
        const need_def *def = rules_def(r->rules, &need_section, need);
        for (int32_t i = 0; i < def->rates.count; i++) {
            conditions_watch(r->rules, def->rates.items[i].when);
        }
    }
}

#define KEY_RATE(record, is_required)                                                              \
    KEY(record, per_hour, KEY_PER_HOUR, .min = -1000, .max = 1000, .scale = NEED_POINT,            \
        .required = (is_required))

const section need_section = {
    .name = "needs",
    .noun = "need",
    .most = NEED_MOST,
    .link = watch_rate_conditions,
    .shape = SHAPE(
        need_def, KEY_RATE(need_def, false),
        KEY(need_def, rates, KEY_LIST,
            .shape = SHAPE(need_rate, KEY_CONDITIONS(need_rate, when), KEY_RATE(need_rate, true))),
        KEY(need_def, kills_by, KEY_NAME, .section = &cause_section),
        KEY(need_def, grace_hours, KEY_HOURS, .max = 10000)),
};

typedef struct need_row {
    int32_t lack; // NEED_FULL less the value at `reviewed`, so that a zeroed row is a full need
    int32_t rate;
    int32_t emptied; // the tick at which it reached 0, if it is still there
} need_row;

typedef struct vitals {
    int32_t reviewed;
    int32_t alarm;
    int32_t resting, rest_rate;
} vitals;

static const timer alarm_timer;

static const table need_table = {
    .name = "needs",
    .on = ON(CREATURE),
    .keyed_by = &need_section,
    .size = sizeof(need_row),
    .hot = SIZE_MAX,
    .fields = FIELDS(FIELD(need_row, lack, FIELD_NUMBER, .max = NEED_FULL),
                     FIELD(need_row, rate, FIELD_NUMBER, .min = -NEED_FULL, .max = NEED_FULL),
                     FIELD(need_row, emptied, FIELD_TICK)),
};

static const table vitals_table = {
    .name = "vitals",
    .on = ON(CREATURE),
    .size = sizeof(vitals),
    .hot = SIZE_MAX,
    .fields = FIELDS(FIELD(vitals, reviewed, FIELD_TICK),
                     FIELD(vitals, alarm, FIELD_TIMER, .timer = &alarm_timer),
                     FIELD(vitals, resting, FIELD_NAME, .section = &need_section),
                     FIELD(vitals, rest_rate, FIELD_NUMBER, .min = -NEED_FULL, .max = NEED_FULL)),
};

static need_row *rows_of(const world *w, const creature *c)
{
    return creature_part(w, &need_table, c);
}

static vitals *vitals_of(const world *w, const creature *c)
{
    return creature_part(w, &vitals_table, c);
}

static const need_def *need_def_of(const world *w, int32_t need)
{
    return rules_def(w->rules, &need_section, need);
}

bool creature_has_need(const world *w, const creature *c, int32_t need)
{
    return name_list_has(kind_def_of(w, c->kind)->needs, need);
}

static int32_t value_after(const need_row *row, int32_t ticks)
{
    return clamp_i32(NEED_FULL - row->lack + (int64_t)row->rate * ticks, 0, NEED_FULL);
}

int32_t need_value(const world *w, const creature *c, int32_t need)
{
    return value_after(&rows_of(w, c)[need], w->tick - vitals_of(w, c)->reviewed);
}

int32_t need_value_of(const world *w, entity_id id, int32_t need)
{
    const creature *c = creature_get(w, id);
    return c && creature_has_need(w, c, need) ? need_value(w, c, need) : -1;
}

void need_values(const world *w, const creature *c, int32_t out[NEED_MOST + 1])
{
    for (int32_t need = rules_count(w->rules, &need_section); need >= 0; need--) {
        out[need] = -1;
    }
    const need_row *rows = rows_of(w, c);
    int32_t ticks = w->tick - vitals_of(w, c)->reviewed;
    name_list needs = kind_def_of(w, c->kind)->needs;
    for (int32_t i = 0; i < needs.count; i++) {
        out[needs.items[i]] = value_after(&rows[needs.items[i]], ticks);
    }
}

int32_t need_empty_since(const world *w, const creature *c, int32_t need)
{
    const need_row *row = &rows_of(w, c)[need];
    return row->lack == NEED_FULL && need_value(w, c, need) == 0 ? row->emptied : -1;
}

static void store_value(const world *w, need_row *row, int32_t value)
{
    row->emptied = value > 0 ? 0 : row->lack == NEED_FULL ? row->emptied : w->tick;
    row->lack = NEED_FULL - value;
}

// Brings every value up to this tick, so that rates can change.
static void catch_up(const world *w, const creature *c)
{
    vitals *v = vitals_of(w, c);
    need_row *rows = rows_of(w, c);
    name_list needs = kind_def_of(w, c->kind)->needs;
    for (int32_t i = 0; v->reviewed != w->tick && i < needs.count; i++) {
        need_row *row = &rows[needs.items[i]];
        store_value(w, row, value_after(row, w->tick - v->reviewed));
    }
    v->reviewed = w->tick;
}

static int32_t rate_now(const world *w, const creature *c, const need_def *def)
{
    int64_t rate = def->per_hour;
    for (int32_t i = 0; i < def->rates.count; i++) {
        rate += conditions_hold(w, &c->head, def->rates.items[i].when, NULL)
                    ? def->rates.items[i].per_hour
                    : 0;
    }
    return clamp_i32(rate, -NEED_FULL, NEED_FULL);
}

int32_t need_deadly_drain(const world *w, const creature *c, int32_t need, bool at_worst)
{
    const need_def *def = need_def_of(w, need);
    if (!def->kills_by) {
        return 0;
    }
    if (!at_worst) {
        creature outside = *c;
        outside.inside = 0;
        return max_i32(-rate_now(w, &outside, def), 0);
    }
    int64_t rate = def->per_hour;
    for (int32_t i = 0; i < def->rates.count; i++) {
        rate += min_i32(def->rates.items[i].per_hour, 0);
    }
    return clamp_i32(-rate, 0, NEED_FULL);
}

static int64_t ticks_to_next_event(const world *w, const need_def *def, const need_row *row)
{
    int32_t value = NEED_FULL - row->lack;
    if (value == 0 && row->rate <= 0) {
        int64_t left = (int64_t)row->emptied + def->grace_hours - w->tick;
        int32_t soon = ticks_per_hour(w) / REVIEWS_PER_HOUR_IN_PERIL;
        return !def->kills_by ? TICK_LIMIT : left >= 0 && left < soon ? left : soon;
    }
    int32_t gap = row->rate < 0 ? value : INT32_MAX;
    for (int32_t i = 0; i < def->watched_count; i++) {
        if (row->rate < 0 && def->watched[i] < value) {
            gap = min_i32(gap, value - def->watched[i]);
        } else if (row->rate > 0 && def->watched[i] >= value && def->watched[i] < NEED_FULL) {
            gap = min_i32(gap, def->watched[i] + 1 - value);
        }
    }
    return gap == INT32_MAX ? TICK_LIMIT : divide_up(gap, abs_i32(row->rate));
}

// Returns the ticks until the next review.
static int64_t revise_rates(const world *w, const creature *c)
{
    catch_up(w, c);
    const vitals *v = vitals_of(w, c);
    int32_t period =
        ticks_per_hour(w) * (v->resting ? HOURS_BETWEEN_REVIEWS_AT_REST : HOURS_BETWEEN_REVIEWS);
    int64_t wait = min_i32(period - (int32_t)(clock_time_of(w, c->id) % ticks_per_hour(w)),
                           statuses_change_in(w, c->id));
    name_list needs = kind_def_of(w, c->kind)->needs;
    // One who is downed cannot see to its needs, so they wait, and so does their grace.
    bool downed = creature_is_downed(w, c);
    for (int32_t i = 0; i < needs.count; i++) {
        const need_def *def = need_def_of(w, needs.items[i]);
        need_row *row = &rows_of(w, c)[needs.items[i]];
        row->rate = downed ? 0 : v->resting == needs.items[i] ? v->rest_rate : rate_now(w, c, def);
        row->emptied = downed && row->lack == NEED_FULL ? w->tick : row->emptied;
        int64_t ticks = ticks_to_next_event(w, def, row);
        wait = ticks < wait ? ticks : wait;
    }
    return wait;
}

static void review(world *w, const creature *c)
{
    int64_t wait = revise_rates(w, c);
    // An alarm that is due already stays, or frequent reviews could put off a death for ever.
    if (vitals_of(w, c)->alarm != w->tick || w->tick == 0) {
        timer_start(w, &alarm_timer, c->id, wait);
    }
    world_announce(w, &topic_needs_reviewed, (notice){.subject = c->id});
}

void need_set(world *w, creature *c, int32_t need, int64_t value)
{
    if (creature_has_need(w, c, need)) {
        catch_up(w, c);
        store_value(w, &rows_of(w, c)[need], clamp_i32(value, 0, NEED_FULL));
        review(w, c);
    }
}

void needs_change(world *w, creature *c, amount_list changes, int32_t times)
{
    for (int32_t i = 0; i < changes.count; i++) {
        amount change = changes.items[i];
        need_set(w, c, change.name, need_value(w, c, change.name) + (int64_t)change.value * times);
    }
}

void need_rest(world *w, creature *c, int32_t need, int32_t rate)
{
    vitals_of(w, c)->resting = need;
    vitals_of(w, c)->rest_rate = rate;
    review(w, c);
}

bool creature_rests_in_peril(const world *w, const creature *c)
{
    int32_t resting = vitals_of(w, c)->resting;
    if (!resting || need_def_of(w, resting)->kills_by) {
        return false;
    }
    name_list needs = kind_def_of(w, c->kind)->needs;
    for (int32_t i = 0; i < needs.count; i++) {
        if (need_def_of(w, needs.items[i])->kills_by &&
            need_empty_since(w, c, needs.items[i]) >= 0) {
            return true;
        }
    }
    return false;
}

typedef enum rescue {
    RESCUE_NONE,
    RESCUE_UNDER_WAY,
    RESCUE_IGNORED,
} rescue;

static bool item_meets(const world *w, int32_t item, int32_t need)
{
    return amount_list_get(item_def_of(w, item)->effects, need) > 0;
}

bool item_saves_life(const world *w, int32_t item)
{
    amount_list effects = item_def_of(w, item)->effects;
    for (int32_t i = 0; i < effects.count; i++) {
        if (effects.items[i].value > 0 && need_def_of(w, effects.items[i].name)->kills_by) {
            return true;
        }
    }
    return false;
}

static rescue rescue_for(world *w, const creature *c, int32_t need)
{
    FOR_EACH_CLAIM(w, c, held) {
        if (held->type == CLAIM_GOODS && item_meets(w, held->item, need)) {
            return RESCUE_UNDER_WAY;
        }
    }
    map_commit(w);
    for (int32_t item = 1;
         !w->heap.failed && creature_is_townsfolk(w, c) && item <= item_count(w->rules); item++) {
        seeker s = seeker_for(w, c, NULL);
        if (item_meets(w, item, need) &&
            (stock_unclaimed(w, c->id, item) > 0 ||
             search_nearest(&s, &(search){.channel = &supply_channel, .key = item}))) {
            return RESCUE_IGNORED;
        }
    }
    return RESCUE_NONE;
}

// Only the audit reads this.
typedef struct neglect {
    entity_id victim;
    int32_t need, tick;
} neglect;

static bool succumbs(world *w, const creature *c, int32_t need)
{
    const need_def *def = need_def_of(w, need);
    int32_t since = need_empty_since(w, c, need);
    int64_t overdue = (int64_t)w->tick - since - def->grace_hours;
    if (!def->kills_by || since < 0 || overdue < 0 || rows_of(w, c)[need].rate > 0 ||
        creature_is_downed(w, c)) {
        return false;
    }
    rescue help = rescue_for(w, c, need);
    if (help != RESCUE_NONE && overdue < (int64_t)REPRIEVE_HOURS * ticks_per_hour(w)) {
        return false;
    }
    if (help == RESCUE_IGNORED) {
        *(neglect *)world_cache(w, &need_mechanism) = (neglect){c->id, need, w->tick};
    }
    return true;
}

static void ring_alarm(world *w, entity_id id)
{
    creature *c = creature_get(w, id);
    catch_up(w, c);
    name_list needs = kind_def_of(w, c->kind)->needs;
    for (int32_t i = 0; i < needs.count; i++) {
        if (rows_of(w, c)[needs.items[i]].lack == NEED_FULL && succumbs(w, c, needs.items[i])) {
            creature_die(w, c, need_def_of(w, needs.items[i])->kills_by);
            return;
        }
    }
    review(w, c);
}

static bool ring_solo(const world *w, solo *out)
{
    if (!conditions_suit_solos(w)) {
        return false;
    }
    const creature *c = creature_get(w, out->id);
    catch_up(w, c);
    name_list needs = kind_def_of(w, c->kind)->needs;
    for (int32_t i = 0; i < needs.count; i++) {
        if (rows_of(w, c)[needs.items[i]].lack == NEED_FULL &&
            need_def_of(w, needs.items[i])->kills_by) {
            return false;
        }
    }
    timer_start_solo(w, &alarm_timer, out, revise_rates(w, c));
    out->amount = world_cares(w, &topic_needs_reviewed, (notice){.subject = c->id});
    return true;
}

static void tell_of_review(world *w, const solo *done)
{
    if (done->amount) {
        world_announce(w, &topic_needs_reviewed, (notice){.subject = done->id});
    }
}

static const timer alarm_timer = {.wake = ring_alarm,
                                  .solo = {.wake = ring_solo, .finish = tell_of_review}};

static void review_subject(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    if (c) {
        review(w, c);
    }
}

static void review_everyone(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        review(w, creature_get(w, id));
    }
}

static bool restore_needs(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const vitals *v = vitals_of(w, creature_get(w, id));
        if (v->alarm == 0 || v->reviewed > w->tick) {
            text_format(problem, "the needs of creature %lld will never be looked at again",
                        (long long)id);
            return false;
        }
    }
    return true;
}

static bool audit_needs(const world *w, text *problem)
{
    const neglect *last = world_cache(w, &need_mechanism);
    if (last->victim) {
        text_format(
            problem, "creature %lld died for lack of %s at tick %d with free supply in reach",
            (long long)last->victim, rules_name(w->rules, &need_section, last->need), last->tick);
    }
    return !last->victim;
}

const mechanism need_mechanism = {
    .sections = LIST(section, &need_section),
    .tables = LIST(table, &need_table, &vitals_table),
    .listeners =
        LISTENERS({&topic_created, review_subject}, {&topic_circumstances_changed, review_subject},
                  {&topic_content_changed, review_everyone}),
    .cache_size = sizeof(neglect),
    .restore = restore_needs,
    .audit = audit_needs,
};
