#include "world/walk.h"

#include "kernel/labels.h"
#include "world/clock.h"
#include "world/needs.h"
#include "world/search.h"

enum {
    PACE_UNIT = 256,
    PLAIN_STEP_COST = 2 * 4 * STRAIGHT_STEP, // the step that a kind's speed is given for
    SLOWEST_PACE = 1 << 22,
};

const topic topic_walk_ended = {"walk ended"};
const topic topic_displaced = {"displaced"};

typedef struct walk {
    int32_t leg_ends;
    int32_t step_began;
    int32_t pace; // ticks per PACE_UNIT of step cost
    int32_t next; // the step that leaves creature.at
    int32_t length;
    uint8_t steps[ROUTE_STEPS / 2]; // two to a byte, the earlier in the low half
    cell bound_for;                 // of a steered creature, whose walk has no steps
} walk;

static const timer leg_timer;

static const table walk_table = {
    .name = "walk",
    .on = ON(CREATURE),
    .size = sizeof(walk),
    .hot = CACHE_LINE,
    .fields = FIELDS(FIELD(walk, leg_ends, FIELD_TIMER, .timer = &leg_timer),
                     FIELD(walk, step_began, FIELD_TICK),
                     FIELD(walk, pace, FIELD_NUMBER, .max = SLOWEST_PACE),
                     FIELD(walk, next, FIELD_NUMBER, .max = ROUTE_STEPS),
                     FIELD(walk, length, FIELD_NUMBER, .max = ROUTE_STEPS),
                     FIELD_ARRAY(walk, steps, FIELD_NUMBER), FIELD(walk, bound_for, FIELD_CELL)),
};

static walk *walk_of(const world *w, const creature *c)
{
    return creature_part(w, &walk_table, c);
}

// Up and down are stored after the compass.
static int32_t step_of(const walk *way, int32_t step)
{
    int32_t stored = way->steps[(uint32_t)step / 2] >> ((uint32_t)step % 2 * 4) & 15;
    return stored < DIRECTION_COUNT ? stored : DIRECTION_UP + stored % 2;
}

static int32_t stored_step(int32_t direction)
{
    return direction < DIRECTION_COUNT ? direction : DIRECTION_COUNT + direction % 2;
}

static int32_t facing_after(const creature *c, int32_t direction)
{
    return direction < DIRECTION_COUNT ? direction : c->facing;
}

// 0 if the step cannot be taken. `here` spares a run of steps from finding each cell anew, and is
// NULL for the first.
static inline int32_t step_ticks(const world *w, const walk *way, cell from, int32_t step,
                                 const uint8_t **here)
{
    if (step >= way->length || (!*here && !map_cost(&w->map, from))) {
        return 0;
    }
    int32_t direction = step_of(way, step);
    int32_t cost;
    if (direction < DIRECTION_COUNT) {
        *here = *here ? *here : &w->map.costs[map_offset(&w->map, from)];
        cost = map_level_step(&w->map, from, direction, here);
    } else {
        *here = NULL;
        cost = map_step_cost(&w->map, from, direction);
    }
    return cost ? max_i32(1, (cost * way->pace + PACE_UNIT / 2) / PACE_UNIT) : 0;
}

typedef struct progress {
    cell at;
    int32_t next, step_began;
    int32_t step_ticks; // of the step in hand, or 0
} progress;

static progress progress_now(const world *w, const creature *c)
{
    const walk *way = walk_of(w, c);
    progress p = {c->at, way->next, way->step_began, 0};
    const uint8_t *here = NULL;
    while ((p.step_ticks = step_ticks(w, way, p.at, p.next, &here)) != 0 &&
           p.step_ticks <= w->tick - p.step_began) {
        p.at = cell_toward(p.at, step_of(way, p.next++));
        p.step_began += p.step_ticks;
    }
    return p;
}

gait walk_gait(const world *w, const creature *c)
{
    const walk *way = walk_of(w, c);
    progress p = progress_now(w, c);
    if (p.step_ticks == 0) {
        return (gait){p.at, p.at, c->facing, 0};
    }
    int32_t facing = step_of(way, p.next);
    if (facing >= DIRECTION_COUNT) {
        return (gait){p.at, p.at, c->facing, 0}; // so that no picture slides between floors
    }
    return (gait){p.at, cell_toward(p.at, facing), facing,
                  clamp_i32((int64_t)(w->tick - p.step_began) * 256 / p.step_ticks, 0, 255)};
}

int32_t walk_cells_ahead(const world *w, const creature *c, cell *out, int32_t capacity)
{
    const walk *way = walk_of(w, c);
    progress p = progress_now(w, c);
    int32_t count = p.step_ticks ? way->length - p.next : 0;
    for (int32_t i = 0; i < min_i32(count, capacity); i++) {
        out[i] = p.at = cell_toward(p.at, step_of(way, p.next + i));
    }
    return count;
}

cell entity_position(const world *w, entity_id id)
{
    const creature *c = creature_get(w, id);
    return c ? progress_now(w, c).at : entity_get(w, id)->at;
}

void walk_prefetch(const world *w, entity_id id)
{
    entity_prefetch_head(w, id);
    PREFETCH(part_of(w, &walk_table, id));
}

bool walk_is_under_way(const world *w, const creature *c)
{
    return walk_of(w, c)->leg_ends != 0;
}

static void put_at(world *w, creature *c, cell at)
{
    index_move(w, &creature_channel, c->kind, c->id, c->at, at);
    c->at = at;
}

// So that nothing behind the walker is read from the map again. The rest is for book_steps.
static void take_steps(const world *w, creature *c, progress p, solo *taken)
{
    walk *way = walk_of(w, c);
    taken->name = c->kind;
    taken->amount = p.next - way->next;
    taken->from = c->at;
    taken->to = p.at;
    if (taken->amount > 0) {
        c->facing = facing_after(c, step_of(way, p.next - 1));
        c->at = p.at;
        way->next = p.next;
        way->step_began = p.step_began;
    }
}

static void book_steps(world *w, const solo *taken)
{
    if (taken->amount > 0) {
        tally_of(w)->cells_walked += kind_def_of(w, taken->name)->townsfolk ? taken->amount : 0;
        index_move(w, &creature_channel, taken->name, taken->id, taken->from, taken->to);
    }
}

static void advance(world *w, creature *c, progress p)
{
    solo taken = {.id = c->id};
    take_steps(w, c, p, &taken);
    book_steps(w, &taken);
}

static void catch_up(world *w, creature *c)
{
    advance(w, c, progress_now(w, c));
}

// A flight of stairs ends a leg, so that a walker is always listed on the floor that it is on.
static int32_t leg_end(const world *w, const walk *way)
{
    int32_t end = min_i32(way->length, way->next + WALK_LEG);
    for (int32_t step = way->next; w->map.floors > 1 && step < end; step++) {
        end = step_of(way, step) < DIRECTION_COUNT ? end : step + 1;
    }
    return end;
}

static cell leg_end_cell(const world *w, const walk *way, cell at)
{
    for (int32_t step = way->next, end = leg_end(w, way); step < end; step++) {
        at = cell_toward(at, step_of(way, step));
    }
    return at;
}

// The ticks to the end of the next leg. If the map has cut it, the route ends with the step in
// hand.
static int64_t time_leg(const world *w, const creature *c)
{
    walk *way = walk_of(w, c);
    int32_t first = step_ticks(w, way, c->at, way->next, &(const uint8_t *){NULL});
    // A step that the map has just made quicker still ends in the future.
    way->step_began = max_i32(way->step_began, w->tick + 1 - max_i32(first, 1));
    int64_t ticks = 0;
    cell at = c->at;
    const uint8_t *here = NULL;
    for (int32_t step = way->next, end = leg_end(w, way); step < end; step++) {
        int32_t taken = step_ticks(w, way, at, step, &here);
        if (w->map.bars &&
            map_is_barred(&w->map, c->movement, cell_toward(at, step_of(way, step)))) {
            first = step == way->next ? 0 : first;
            taken = 0;
        }
        if (taken == 0) {
            way->length = way->next + (first > 0);
            ticks = first;
            break;
        }
        ticks += taken;
        at = cell_toward(at, step_of(way, step));
    }
    return way->step_began + ticks - w->tick;
}

static void begin_leg(world *w, const creature *c)
{
    if (!c->steered) {
        timer_start(w, &leg_timer, c->id, time_leg(w, c));
    }
}

static int32_t pace_now(const world *w, const creature *c)
{
    const kind_def *kind = kind_def_of(w, c->kind);
    int64_t speed =
        (int64_t)kind->speed * modifiers_percent(w, &c->head, kind->speed_modifiers) / 100;
    return clamp_i32((int64_t)TICKS_PER_SECOND * 1000 * PACE_UNIT / PLAIN_STEP_COST /
                         (speed > 0 ? speed : 1),
                     1, SLOWEST_PACE);
}

// If the host falls silent the walk ends, and the action that plans again asks once more.
static void await_host(world *w, const creature *c)
{
    timer_start(w, &leg_timer, c->id, ticks_per_hour(w));
}

static void hand_to_host(world *w, const creature *c, const route *r)
{
    cell end = c->at;
    for (int32_t step = 0; step < r->length; step++) {
        end = cell_toward(end, r->steps[step]);
    }
    walk_of(w, c)->bound_for = end;
    await_host(w, c);
    world_emit(w, (thorp_event){.type = "walk_request", .subject = c->id, .at = end});
}

void walk_follow_host(world *w, creature *c, cell at)
{
    c->facing = cell_equal(c->at, at) ? c->facing : cell_direction(c->at, at);
    put_at(w, c, at);
    await_host(w, c);
}

cell walk_bound_for(const world *w, const creature *c)
{
    return walk_is_under_way(w, c) ? walk_of(w, c)->bound_for : c->at;
}

int64_t walk_ticks(const world *w, const creature *c, int64_t cost)
{
    return cost * pace_now(w, c) / PACE_UNIT;
}

static void start_pace(const world *w, const creature *c)
{
    walk_of(w, c)->pace = pace_now(w, c);
    walk_of(w, c)->step_began = w->tick;
}

static void store_route(walk *way, const route *r)
{
    way->length = r->length;
    for (int32_t step = 0; step < r->length; step++) {
        way->steps[step / 2] |= (uint8_t)(stored_step(r->steps[step]) << (step % 2 * 4));
    }
}

void walk_begin(world *w, creature *c, const route *r)
{
    walk_stop(w, c);
    creature_set_inside(w, c, 0);
    start_pace(w, c);
    if (c->steered) {
        hand_to_host(w, c, r);
    } else {
        store_route(walk_of(w, c), r);
        begin_leg(w, c);
    }
}

bool walk_begin_solo(const world *w, const creature *c, const route *r, solo *out)
{
    if (c->inside || c->steered || walk_of(w, c)->pace || !conditions_suit_solos(w)) {
        return false;
    }
    start_pace(w, c);
    store_route(walk_of(w, c), r);
    timer_start_solo(w, &leg_timer, out, time_leg(w, c));
    return true;
}

void walk_stop(world *w, creature *c)
{
    walk *way = walk_of(w, c);
    if (way->pace) {
        catch_up(w, c);
        *way = (walk){0};
        if (c->steered) {
            world_emit(w, (thorp_event){.type = "walk_closed", .subject = c->id, .at = c->at});
        }
    }
}

// A change of the map times the legs near it anew, so a leg that runs out was walked to its end.
// That end may still be blocked: for one who was walled in with no refuge, or in a forged save.
static progress progress_at_leg_end(const world *w, const creature *c)
{
    const walk *way = walk_of(w, c);
    progress whole = {leg_end_cell(w, way, c->at), leg_end(w, way), w->tick, 0};
    return map_cost(&w->map, whole.at) ? whole : progress_now(w, c);
}

static void end_leg(world *w, entity_id id)
{
    creature *c = creature_get(w, id);
    const walk *way = walk_of(w, c);
    advance(w, c, progress_at_leg_end(w, c));
    if (way->next < way->length) {
        begin_leg(w, c);
        return;
    }
    walk_stop(w, c);
    world_announce(w, &topic_walk_ended, (notice){.subject = id});
}

static bool is_on_last_leg(const world *w, const creature *c)
{
    return leg_end(w, walk_of(w, c)) == walk_of(w, c)->length;
}

static bool walk_on(const world *w, solo *out)
{
    creature *c = creature_get(w, out->id);
    if (is_on_last_leg(w, c)) {
        return false;
    }
    take_steps(w, c, progress_at_leg_end(w, c), out);
    timer_start_solo(w, &leg_timer, out, time_leg(w, c));
    return true;
}

static void prefetch_next_leg(const world *w, const walk *way, cell from)
{
    cell at = leg_end_cell(w, way, from);
    map_prefetch(&w->map, at);
    int32_t end = min_i32(way->length, leg_end(w, way) + WALK_LEG);
    for (int32_t step = leg_end(w, way); step < end; step++) {
        at = cell_toward(at, step_of(way, step));
        map_prefetch(&w->map, at);
    }
}

// One who walks on needs little of itself.
static void prefetch_walking_on(const world *w, entity_id id, int32_t round)
{
    const creature *c = creature_get(w, id);
    const walk *way = walk_of(w, c);
    if (round > 1 || is_on_last_leg(w, c)) {
        return;
    }
    if (round == 0) {
        PREFETCH(&c->movement);
        PREFETCH(&way->steps[way->next / 2]);
        PREFETCH(&way->steps[min_i32(way->length - 1, way->next + 2 * WALK_LEG) / 2]);
    } else {
        prefetch_next_leg(w, way, c->at);
    }
}

// One who arrives looks at what it has claimed.
static void prefetch_legs(const world *w, entity_id id, int32_t round)
{
    const creature *c = creature_get(w, id);
    if (round == PREFETCH_ROUNDS - 1) {
        return;
    }
    if (!is_on_last_leg(w, c)) {
        prefetch_walking_on(w, id, round);
    } else if (round == 0) {
        entity_prefetch(w, id);
    } else {
        if (round == 1) {
            prefetch_next_leg(w, walk_of(w, c), c->at);
        }
        FOR_EACH_CLAIM(w, c, held) {
            place_prefetch(w, held->target, round - 1);
        }
    }
}

static const timer leg_timer = {end_leg, prefetch_legs, {walk_on, book_steps, prefetch_walking_on}};

void walk_teleport(world *w, creature *c, cell to)
{
    walk_stop(w, c);
    put_at(w, c, to);
    creature_set_inside(w, c, 0);
    world_announce(w, &topic_displaced, (notice){.subject = c->id});
}

typedef struct roundup {
    world *w;
    rect area;
    id_list *out;
} roundup;

bool creature_is_within(const world *w, const creature *c, rect area)
{
    const walk *way = walk_of(w, c);
    return rect_contains(rect_grown(area, leg_end(w, way) - way->next), c->at) &&
           rect_contains(area, entity_position(w, c->id));
}

static void round_up(void *context, entity_id id)
{
    roundup *r = context;
    if (creature_is_within(r->w, creature_get(r->w, id), r->area)) {
        (void)VECTOR_PUSH(&r->w->heap, r->out, id);
    }
}

void creatures_within(world *w, rect area, id_list *out)
{
    for (int32_t kind = rules_count(w->rules, &kind_section); kind > 0; kind--) {
        index_visit(w, &creature_channel, kind, rect_grown(area, WALK_LEG), round_up,
                    &(roundup){w, area, out});
    }
    ids_sort(out);
}

void walk_trace(world *w, const creature *c)
{
    progress p = progress_now(w, c);
    if (p.next > walk_of(w, c)->next && p.step_began == w->tick) {
        world_emit(w, (thorp_event){.type = "step", .subject = c->id, .at = p.at});
    }
}

// Those whose present leg could touch `area`.
static void each_creature_near(world *w, rect area, void (*visit)(world *w, creature *c))
{
    id_list near = {0};
    index_collect(w, &creature_channel, rect_grown(area, WALK_LEG + 1), &near);
    for (int32_t i = 0; i < near.count && !w->heap.failed; i++) {
        visit(w, creature_get(w, near.items[i]));
    }
    heap_free(&w->heap, near.items);
}

// Catching up moves a walker, perhaps out of the area that the next search covers. So it also
// starts a fresh leg: whoever is not found again then has a leg that the change cannot touch.
static void settle(world *w, creature *c)
{
    if (walk_is_under_way(w, c)) {
        catch_up(w, c);
        begin_leg(w, c);
    }
}

// Back the way it came if it can, so that it does not end up beyond a new wall or river.
static void step_out_of_blocked_cell(world *w, creature *c)
{
    cell from = c->at;
    cell refuge = cell_toward(from, (c->facing + DIRECTION_COUNT / 2) % DIRECTION_COUNT);
    if (!map_is_open(w, refuge) && !map_open_cell(w, from, &refuge)) {
        return;
    }
    walk_teleport(w, c, refuge);
    if (w->tracing && label_of(w, c->id) && cell_distance(from, refuge) <= DIAGONAL_STEP) {
        world_emit(w, (thorp_event){.type = "step", .subject = c->id, .at = refuge});
    }
}

static void adapt_to_map(world *w, creature *c)
{
    if (map_cost(&w->map, c->at) == 0) {
        step_out_of_blocked_cell(w, c);
    } else if (walk_is_under_way(w, c)) {
        begin_leg(w, c);
    }
}

static void before_map_change(world *w, const notice *n)
{
    each_creature_near(w, n->area, settle);
}

static void after_map_change(world *w, const notice *n)
{
    each_creature_near(w, n->area, adapt_to_map);
}

static void after_content_change(world *w, const notice *n)
{
    (void)n;
    for (int32_t floor = 0; floor < w->map.floors; floor++) {
        each_creature_near(w, map_floor_bounds(&w->map, floor), adapt_to_map);
    }
}

static bool has_new_pace(const world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    return walk_is_under_way(w, c) && pace_now(w, c) != walk_of(w, c)->pace;
}

// The part of the step in hand that is done stays done.
static void change_pace(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    walk *way = walk_of(w, c);
    int32_t pace = walk_is_under_way(w, c) ? pace_now(w, c) : way->pace;
    if (pace != way->pace) {
        catch_up(w, c);
        int64_t done = (int64_t)(w->tick - way->step_began) * pace / way->pace;
        way->step_began = w->tick - clamp_i32(done, 0, w->tick);
        way->pace = pace;
        begin_leg(w, c);
    }
}

static bool restore_walks(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const walk *way = walk_of(w, creature_get(w, id));
        bool walking = way->leg_ends != 0;
        if (way->next > way->length || way->step_began > w->tick || walking != (way->pace != 0) ||
            ((!walking || creature_get(w, id)->steered) && way->length)) {
            text_format(problem, "the walk of creature %lld contradicts itself", (long long)id);
            return false;
        }
    }
    return true;
}

const mechanism walk_mechanism = {
    .tables = LIST(table, &walk_table),
    .listeners = LISTENERS(
        {&topic_map_changing, before_map_change}, {&topic_map_changed, after_map_change},
        {&topic_needs_reviewed, change_pace}, {&topic_content_changed, after_content_change}),
    .concern = {&topic_needs_reviewed, has_new_pace},
    .restore = restore_walks,
};
