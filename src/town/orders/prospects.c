// Which ordered cells the diggers will come to: those beside the land of townsfolk, those beside
// such cells, and those beside any cave that such a cell will break into.
#include "base/json_writer.h"
#include "base/sort.h"
#include "reasons/telling.h"
#include "town/orders/digging.h"
#include "world/clock.h"

enum {
    REVIEWS_PER_HOUR = 4
};

// A cell that is to be dug, or a region, joined to others as in a disjoint-set forest.
typedef struct stop {
    int64_t name; // a faction, and then a cell's offset or the negative of a region
    int32_t leader;
    bool is_settled; // of a leader: townsfolk stand somewhere in its set
} stop;

typedef struct prospects {
    const world *w;
    heap heap;
    id_list jobs;
    VECTOR(stop) stops; // by name
} prospects;

static int64_t name_of(int32_t faction, int64_t place)
{
    return (int64_t)faction * (1LL << 32) + place;
}

static int64_t name_of_job(const world *w, const job *j)
{
    return name_of(j->faction, (int64_t)map_offset(&w->map, j->at));
}

static int64_t name_of_region(const world *w, int32_t faction, cell at)
{
    return name_of(faction, -(int64_t)map_region(&w->map, 0, at) - 1);
}

static bool stop_before(const void *a, const void *b)
{
    return ((const stop *)a)->name < ((const stop *)b)->name;
}

// NULL if there is no such stop.
static stop *leader_of(const prospects *p, int64_t name)
{
    stop *stops = p->stops.items;
    int32_t low = 0;
    for (int32_t high = p->stops.count; low < high;) {
        int32_t middle = (low + high) / 2;
        low = stops[middle].name < name ? middle + 1 : low;
        high = stops[middle].name < name ? high : middle;
    }
    if (low == p->stops.count || stops[low].name != name) {
        return NULL;
    }
    for (; stops[low].leader != low; low = stops[low].leader) {
        stops[low].leader = stops[stops[low].leader].leader;
    }
    return &stops[low];
}

static void add_stop(prospects *p, const job *j, int64_t name)
{
    (void)j;
    (void)VECTOR_PUSH(&p->heap, &p->stops, ((stop){.name = name}));
}

static void join_stop(prospects *p, const job *j, int64_t name)
{
    stop *own = leader_of(p, name_of_job(p->w, j));
    const stop *other = leader_of(p, name);
    if (own && other) {
        own->leader = other->leader;
    }
}

typedef void (*stop_visitor)(prospects *p, const job *j, int64_t name);

// Visits the cell if it is open or will be, and can then be entered by this direction.
static void visit_cell(prospects *p, const job *j, cell at, int32_t direction, stop_visitor visit)
{
    const world *w = p->w;
    const job *next = map_contains(&w->map, at) ? dig_job_at(w, at, j->faction) : NULL;
    int32_t leads = map_leads(&w->map, at) | (next ? dig_leads(w, next) : 0);
    if (direction >= DIRECTION_UP && !leads_join(dig_leads(w, j), leads, direction)) {
        return;
    }
    if (next) {
        visit(p, j, name_of_job(w, next));
    } else if (map_cost(&w->map, at)) {
        visit(p, j, name_of_region(w, j->faction, at));
    }
}

static void visit_neighbours(prospects *p, stop_visitor visit)
{
    for (int32_t i = 0; i < p->jobs.count; i++) {
        const job *j = job_get(p->w, p->jobs.items[i]);
        cell bottom = dig_bottom(p->w, j);
        visit(p, j,
              map_cost(&p->w->map, j->at) ? name_of_region(p->w, j->faction, j->at)
                                          : name_of_job(p->w, j));
        for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
            visit_cell(p, j, cell_toward(j->at, direction), direction, visit);
            if (!cell_equal(bottom, j->at)) {
                visit_cell(p, j, cell_toward(bottom, direction), direction, visit);
            }
        }
        visit_cell(p, j, cell_toward(j->at, DIRECTION_UP), DIRECTION_UP, visit);
        visit_cell(p, j, cell_toward(j->at, DIRECTION_DOWN), DIRECTION_DOWN, visit);
    }
}

static void settle(void *context, entity_id id)
{
    const prospects *p = context;
    const creature *c = creature_get(p->w, id);
    stop *leader = leader_of(p, name_of_region(p->w, c->faction, c->at));
    if (leader) {
        leader->is_settled = true;
    }
}

static prospects survey(const world *w)
{
    prospects p = {w, .heap = heap_make(&w->heap.allocator)};
    for (int32_t floor = 0; floor < w->map.floors; floor++) {
        index_visit(w, &digging_channel, 0, map_floor_bounds(&w->map, floor), ids_gather,
                    &(id_gatherer){&p.heap, &p.jobs});
    }
    ids_sort(&p.jobs);
    for (int32_t i = 0; i < p.jobs.count; i++) {
        add_stop(&p, NULL, name_of_job(w, job_get(w, p.jobs.items[i])));
    }
    visit_neighbours(&p, add_stop);
    sort_items(p.stops.items, p.stops.count, sizeof *p.stops.items, stop_before);
    for (int32_t i = 0; i < p.stops.count; i++) {
        p.stops.items[i].leader = i;
    }
    visit_neighbours(&p, join_stop);
    for (int32_t kind = rules_count(w->rules, &kind_section); kind > 0 && p.jobs.count; kind--) {
        for (int32_t floor = 0; kind_def_of(w, kind)->townsfolk && floor < w->map.floors; floor++) {
            index_visit(w, &creature_channel, kind, map_floor_bounds(&w->map, floor), settle, &p);
        }
    }
    return p;
}

static void forget(prospects *p)
{
    heap_free(&p->heap, p->jobs.items);
    heap_free(&p->heap, p->stops.items);
}

static bool is_cut_off(const prospects *p, const job *j)
{
    const stop *leader = p->heap.failed ? NULL : leader_of(p, name_of_job(p->w, j));
    return leader && !leader->is_settled;
}

// Counts them, and says why of the first.
static int32_t count_cut_off(prospects *p, const job **first, reasons *why)
{
    int32_t count = 0;
    for (int32_t i = p->jobs.count - 1; i >= 0; i--) {
        const job *j = job_get(p->w, p->jobs.items[i]);
        if (is_cut_off(p, j)) {
            *first = j;
            count++;
        }
    }
    if (count) {
        SAY(why, WHY_DIG_CUT_OFF, (*first)->at);
    }
    return count;
}

void dig_say_buried(const world *w, const job *j, reasons *why)
{
    prospects p = survey(w);
    SAY(why, is_cut_off(&p, j) ? WHY_DIG_CUT_OFF : WHY_DIG_BURIED, j->at);
    forget(&p);
}

static void review(world *w, entity_id town)
{
    (void)town;
    map_commit(w);
    prospects p = survey(w);
    reasons why = reasons_begin(&w->heap);
    const job *first = NULL;
    if (count_cut_off(&p, &first, &why)) {
        world_emit_explained(
            w, (thorp_event){.type = "dig_cut_off", .subject = first->id, .at = first->at}, &why);
    }
    reasons_forget(&why);
    w->heap.failed |= p.heap.failed;
    forget(&p);
}

typedef struct dig_review {
    int32_t due;
} dig_review;

static const timer review_timer = {.wake = review};

static const table review_table = {
    .name = "dig_review",
    .on = ON(TOWN),
    .size = sizeof(dig_review),
    .fields = FIELDS(FIELD(dig_review, due, FIELD_TIMER, .timer = &review_timer)),
};

// Not at once, since the way to it may be ordered next.
void dig_review_soon(world *w)
{
    timer_start(w, &review_timer, TOWN_ID, max_i32(ticks_per_hour(w) / REVIEWS_PER_HOUR, 1));
}

static void summarise_digging(const world *w, text *out)
{
    if (index_count(w, &digging_channel, 0) == 0 && w->map.floors == 1) {
        return;
    }
    prospects p = survey(w);
    reasons why = reasons_begin(out->heap);
    const job *first = NULL;
    json_open_object(out, "digging");
    json_write_integer(out, "cells", p.jobs.count);
    json_write_integer(out, "cut_off", count_cut_off(&p, &first, &why));
    if (first) {
        reasons_write(w->rules, &why, "reason", out);
    }
    json_close_object(out);
    reasons_forget(&why);
    forget(&p);
}

const mechanism dig_prospect_mechanism = {.tables = LIST(table, &review_table),
                                          .survey = summarise_digging};
