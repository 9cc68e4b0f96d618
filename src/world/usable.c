#include "world/usable.h"

#include "world/building.h"
#include "world/clock.h"
#include "world/doors.h"
#include "world/stock.h"

enum {
    EVERYWHERE, // what is carried, and what has not been placed yet
    FIRST_DISTRICT,
    NOWHERE = FIRST_DISTRICT + 30, // what is spoken for, or found no district free
    DISTRICTS,
};

enum {
    HOURS_BETWEEN_LOOKS = 8, // of a home or a pile; a store looks hourly
    KEPT_FOR_BUILDINGS = 12, // districts that no pile can found
    SAMPLED = 64,            // townsfolk, at least, to see where they live
    MOST_SHORES = 16,
    LEAST_PART = 4, // of the townsfolk, whose shortage is the town's
};

typedef struct district {
    cell at;
    int32_t faction;
    int32_t holders;
} district;

typedef struct districts {
    district all[DISTRICTS];
} districts;

typedef struct address {
    int32_t district;
    int32_t looks_at;
} address;

typedef struct totals {
    int64_t in[DISTRICTS];
    int64_t coming;
} totals;

static void look_around(world *w, entity_id id);
static const timer look_timer = {.wake = look_around};

static const table district_table = {
    .name = "districts",
    .on = ON(TOWN),
    .size = sizeof(districts),
    .fields = FIELDS(
        FIELD_ARRAY(districts, all, FIELD_RECORD,
                    .fields = FIELDS(FIELD(district, at, FIELD_CELL),
                                     FIELD(district, faction, FIELD_NUMBER, .max = UINT8_MAX),
                                     FIELD(district, holders, FIELD_NUMBER, .derived = true)))),
};

static const table address_table = {
    .name = "address",
    .on = ON(BUILDING) | ON(PILE),
    .size = sizeof(address),
    .hot = SIZE_MAX,
    .fields = FIELDS(FIELD(address, district, FIELD_NUMBER, .max = NOWHERE),
                     FIELD(address, looks_at, FIELD_TIMER, .timer = &look_timer)),
};

static const table totals_table = {
    .name = "usable",
    .on = ON(TOWN),
    .keyed_by = &item_section,
    .size = sizeof(totals),
    .fields = FIELDS(FIELD_ARRAY(totals, in, FIELD_NUMBER, .derived = true),
                     FIELD(totals, coming, FIELD_NUMBER, .derived = true)),
};

static district *districts_of(const world *w)
{
    return ((districts *)part_of(w, &district_table, TOWN_ID))->all;
}

static totals *totals_of(const world *w, int32_t goods)
{
    return (totals *)part_of(w, &totals_table, TOWN_ID) + goods;
}

static address *address_of(const world *w, entity_id id)
{
    return part_of(w, &address_table, id);
}

void usable_note(world *w, entity_id holder, int32_t goods, int64_t units)
{
    bool is_carried = !holder || id_kind(holder) == ENTITY_CREATURE;
    totals_of(w, goods)->in[is_carried ? EVERYWHERE : address_of(w, holder)->district] += units;
}

void usable_expect(world *w, amount_list items, int32_t times)
{
    for (int32_t i = 0; i < items.count; i++) {
        name_list tags = item_def_of(w, items.items[i].name)->tags;
        for (int32_t k = 0; k <= tags.count; k++) {
            totals_of(w, k ? tags.items[k - 1] : items.items[i].name)->coming +=
                (int64_t)items.items[i].value * times;
        }
    }
}

int64_t usable_spoken_for(const world *w, int32_t goods)
{
    return totals_of(w, goods)->in[NOWHERE];
}

int64_t usable_coming(const world *w, int32_t goods)
{
    return totals_of(w, goods)->coming;
}

int64_t usable_by(const seeker *s, int32_t goods)
{
    const district *all = districts_of(s->w);
    const int64_t *in = totals_of(s->w, goods)->in;
    int64_t units = in[EVERYWHERE];
    for (int32_t i = FIRST_DISTRICT; i < NOWHERE; i++) {
        if (in[i] && all[i].faction == s->faction && seeker_region_at(s, all[i].at) == s->region) {
            units += in[i];
        }
    }
    return units;
}

typedef struct shore {
    seeker s;
    int32_t heads; // of those sampled
} shore;

// Returns how many townsfolk were sampled.
static int32_t sample_townsfolk(const world *w, shore shores[MOST_SHORES])
{
    const pool *p = &w->pools[ENTITY_CREATURE];
    int32_t stride = max_i32(population_of(w) / SAMPLED, 1) | 1;
    int32_t sampled = 0;
    for (int32_t slot = 0; slot < p->generations.count; slot += stride) {
        bool is_used = p->used.items[slot / POOL_PAGE] >> slot % POOL_PAGE & 1U;
        const creature *c = is_used ? creature_get(w, pool_block(p, slot)->id) : NULL;
        if (!c || !creature_is_townsfolk(w, c)) {
            continue;
        }
        seeker s = seeker_for(w, c, NULL);
        shore *own = shores;
        while (own < shores + MOST_SHORES - 1 && own->heads &&
               (own->s.faction != s.faction || seeker_region_at(&own->s, s.at) != own->s.region)) {
            own++;
        }
        own->s = own->heads++ ? own->s : s;
        sampled++;
    }
    return sampled;
}

int64_t usable_as_committed(const world *w, int32_t goods)
{
    shore shores[MOST_SHORES] = {0};
    int32_t sampled = w->heap.failed ? 0 : sample_townsfolk(w, shores);
    int32_t most = 0;
    int32_t counted = 0;
    for (int32_t i = 0; i < MOST_SHORES; i++) {
        most = max_i32(most, shores[i].heads);
    }
    int32_t least = max_i32(min_i32(most, sampled / LEAST_PART), 1);
    for (int32_t i = 0; i < MOST_SHORES; i++) {
        counted += shores[i].heads >= least ? shores[i].heads : 0;
    }
    int64_t units = ledger_of(w)[goods].held;
    for (int32_t i = 0; i < MOST_SHORES; i++) {
        if (shores[i].heads >= least) {
            int64_t own = usable_by(&shores[i].s, goods) * counted / shores[i].heads;
            units = own < units ? own : units;
        }
    }
    return units;
}

int64_t usable_in_town(world *w, int32_t goods)
{
    map_commit(w);
    return usable_as_committed(w, goods);
}

static void move_to(world *w, entity_id id, int32_t number)
{
    address *own = address_of(w, id);
    for (int32_t goods = 0; own->district != number && (goods = stock_next(w, id, goods)) != 0;) {
        totals_of(w, goods)->in[own->district] -= stock_of(w, id, goods)->count;
        totals_of(w, goods)->in[number] += stock_of(w, id, goods)->count;
    }
    districts_of(w)[own->district].holders -= own->district != EVERYWHERE;
    districts_of(w)[number].holders += number != EVERYWHERE;
    own->district = number;
}

static bool is_same_land(const world *w, cell a, cell b)
{
    for (int32_t movement = rules_count(w->rules, &movement_section); movement >= 0; movement--) {
        if (map_region(&w->map, movement, a) != map_region(&w->map, movement, b)) {
            return false;
        }
    }
    return true;
}

// The first on the same land, or else a new one.
static int32_t district_at(const world *w, cell at, const entity *holder)
{
    district *all = districts_of(w);
    int32_t faction = holder->faction;
    int32_t first_allowed =
        FIRST_DISTRICT + (id_kind(holder->id) == ENTITY_PILE ? KEPT_FOR_BUILDINGS : 0);
    int32_t unused = NOWHERE;
    for (int32_t i = FIRST_DISTRICT; i < NOWHERE; i++) {
        if (!all[i].holders) {
            unused = i >= first_allowed ? min_i32(unused, i) : unused;
        } else if (all[i].faction == faction && is_same_land(w, all[i].at, at)) {
            return i;
        }
    }
    if (unused != NOWHERE) {
        all[unused] = (district){at, faction, 0};
    }
    return unused;
}

static bool is_spoken_for(const world *w, const building *b)
{
    return b && (b->state == THORP_SITE || !building_def_of(w, b->type)->storage);
}

static void look_around(world *w, entity_id id)
{
    cell cells[PLACE_MOST_CELLS];
    if (is_spoken_for(w, building_get(w, id))) {
        return;
    }
    map_commit(w);
    if (!w->heap.failed) {
        move_to(w, id,
                place_cells(w, id, cells) ? district_at(w, cells[0], entity_get(w, id)) : NOWHERE);
        int32_t period = ticks_per_hour(w) *
                         (building_is_a_store(w, building_get(w, id)) ? 1 : HOURS_BETWEEN_LOOKS);
        dice d = {.key = id};
        timer_start(w, &look_timer, id, period - (w->tick + dice_below(&d, period)) % period);
    }
}

// It looks on the next tick, so that many edits share one commit of the map.
static void hear_holder(world *w, const notice *n)
{
    if (!table_attaches(&address_table, n->subject)) {
        return;
    }
    if (is_spoken_for(w, building_get(w, n->subject))) {
        move_to(w, n->subject, NOWHERE);
    } else {
        timer_start(w, &look_timer, n->subject, 1);
    }
}

static void hear_removing(world *w, const notice *n)
{
    if (table_attaches(&address_table, n->subject)) {
        move_to(w, n->subject, EVERYWHERE);
    }
}

static void move_buried_districts(world *w, const notice *n)
{
    for (district *d = districts_of(w) + FIRST_DISTRICT; d < districts_of(w) + NOWHERE; d++) {
        if (d->holders && rect_contains(n->area, d->at) && !map_cost(&w->map, d->at)) {
            map_open_cell(w, d->at, &d->at);
        }
    }
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        hear_holder(w, &(notice){.subject = id});
    }
}

// Format 1 had no districts.
static void place_old_holders(world *w, int32_t format)
{
    for (int32_t kind = ENTITY_BUILDING; format == 1 && kind <= ENTITY_PILE; kind++) {
        FOR_EACH_ENTITY(w, (entity_kind)kind, id) {
            bool spoken_for = is_spoken_for(w, building_get(w, id));
            *address_of(w, id) = spoken_for ? (address){NOWHERE, 0} : (address){0, w->tick + 1};
        }
    }
}

static bool restore_districts(world *w, text *problem)
{
    (void)problem;
    for (int32_t kind = ENTITY_BUILDING; kind <= ENTITY_PILE; kind++) {
        FOR_EACH_ENTITY(w, (entity_kind)kind, id) {
            int32_t number = address_of(w, id)->district;
            districts_of(w)[number].holders += number != EVERYWHERE;
        }
    }
    return true;
}

const mechanism usable_mechanism = {
    .tables = LIST(table, &district_table, &address_table, &totals_table),
    .listeners =
        LISTENERS({&topic_created, hear_holder}, {&topic_building_changed, hear_holder},
                  {&topic_removing, hear_removing}, {&topic_map_changed, move_buried_districts},
                  {&topic_content_changed, hear_content_changed}),
    .upgrade = place_old_holders,
    .restore = restore_districts,
};
