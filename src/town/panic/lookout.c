// Threats do the looking, so the rest pay nothing. Those of one neighbourhood look on the same
// ticks, and those of one camp on the same land in one square look as a pack, so a crowd costs no
// more for each of its members than a few.
#include "town/panic/panic.h"

#include "base/sort.h"
#include "mind/mind.h"
#include "world/needs.h"
#include "world/sheet.h"

enum {
    // With nobody within this many cells of being frightened, a threat looks less often.
    CALM_MARGIN = 8,
    CALM_LOOK_TICKS = 7 * LOOK_TICKS,
    SQUARE = 16,
    NEIGHBOURHOOD = 16 * SQUARE,
    MOST_SECOND_LOOKS = 8, // at other members of a pack, when the nearest is behind a wall
};

typedef struct looker {
    entity_id id;
    cell at;
    uint64_t pack;
    uint64_t land; // its movement class and region
} looker;

typedef VECTOR(looker) looker_list;

typedef struct sighting {
    entity_id victim, threat;
    int32_t distance;
} sighting;

// What a pack finds, before anyone is told.
typedef struct watch {
    const looker *members;
    int32_t count, looks;
    bool anyone_close, anyone_in_danger;
} watch;

// Empty between ticks.
typedef struct lookout {
    id_list due;
    looker_list threats, arrivals;
    VECTOR(watch) watches;
    VECTOR(sighting) sightings;
} lookout;

static lookout *lookout_of(const world *w)
{
    return world_cache(w, &lookout_mechanism);
}

static void release_lookout(world *w, void *cache)
{
    lookout *l = cache;
    heap_free(&w->heap, l->due.items);
    heap_free(&w->heap, l->threats.items);
    heap_free(&w->heap, l->arrivals.items);
    heap_free(&w->heap, l->watches.items);
    heap_free(&w->heap, l->sightings.items);
}

static void note_due(world *w, entity_id id)
{
    (void)VECTOR_PUSH(&w->heap, &lookout_of(w)->due, id);
}

const timer look_timer = {.wake = note_due};

static camp camp_of(const world *w, entity_id id)
{
    const creature *c = creature_get(w, id);
    return (camp){c->kind, c->faction};
}

static void enlist(world *w, looker_list *list, entity_id id)
{
    cell at = entity_position(w, id);
    camp own = camp_of(w, id);
    uint64_t pack = (uint64_t)own.kind << 40 | (uint64_t)(uint8_t)own.faction << 32 |
                    (uint64_t)(at.y / SQUARE) << 12 | (uint64_t)(at.x / SQUARE);
    seeker s = seeker_for(w, creature_get(w, id), NULL);
    (void)VECTOR_PUSH(&w->heap, list,
                      (looker){id, at, pack, (uint64_t)s.movement << 32 | (uint32_t)s.region});
}

static bool looker_before(const void *left, const void *right)
{
    const looker *a = left;
    const looker *b = right;
    return a->pack != b->pack   ? a->pack < b->pack
           : a->land != b->land ? a->land < b->land
                                : a->id < b->id;
}

// Empties the list.
static void each_pack(world *w, looker_list *list,
                      void (*visit)(world *w, const looker *members, int32_t count))
{
    sort_items(list->items, list->count, sizeof *list->items, looker_before);
    for (int32_t first = 0, end = 0; first < list->count; first = end) {
        while (end < list->count && list->items[end].pack == list->items[first].pack &&
               list->items[end].land == list->items[first].land) {
            end++;
        }
        visit(w, list->items + first, end - first);
    }
    list->count = 0;
}

// The index may be a leg behind a walker.
static rect surroundings(const world *w, const looker *members, int32_t count, int32_t timid_kind,
                         int32_t margin)
{
    rect area = rect_of(members[0].at);
    for (int32_t i = 1; i < count; i++) {
        area = rect_including(area, members[i].at);
    }
    return rect_grown(area, panic_reach(w, timid_kind) / STRAIGHT_STEP + margin + WALK_LEG);
}

typedef struct pack {
    const world *w;
    thorp_nav_search *paths;
    watch *found;
    world *noting; // the same world, if the sightings are to be noted in it
    camp camp;
    // For each row of the square that has members, the one nearest to each column.
    const looker *nearest[SQUARE][SQUARE];
    int32_t rows[SQUARE], row_count;
    rect square;
    const looker *members;
    int32_t count;
    // Those in view are fetched from memory together.
    void (*see)(struct pack *p, entity_id id);
    entity_id in_view[PAGES_AT_ONCE];
    int32_t waiting;
} pack;

static void chart_pack(pack *p)
{
    bool charted[SQUARE] = {0};
    for (const looker *member = p->members; member < p->members + p->count; member++) {
        int32_t row = member->at.y % SQUARE;
        for (int32_t column = 0; column < SQUARE; column++) {
            const looker **best = &p->nearest[row][column];
            int32_t x = p->square.x + column;
            if (!charted[row] || abs_i32(member->at.x - x) < abs_i32((*best)->at.x - x)) {
                *best = member;
            }
        }
        if (!charted[row]) {
            charted[row] = true;
            p->rows[p->row_count++] = row;
        }
    }
}

static void offer_threat(sighting *best, cell at, const looker *member)
{
    int32_t distance = cell_distance(at, member->at);
    if (distance < best->distance && member->id != best->victim) {
        *best = (sighting){best->victim, member->id, distance};
    }
}

// The chart would name a member of the pack itself, so one that fears its own camp asks them all.
static sighting nearest_member(const pack *p, entity_id victim, bool is_of_the_camp)
{
    cell at = entity_position(p->w, victim);
    sighting best = {victim, 0, INT32_MAX};
    int32_t column = rect_nearest_cell(p->square, at).x % SQUARE;
    for (int32_t i = 0; i < (is_of_the_camp ? p->count : p->row_count); i++) {
        offer_threat(&best, at, is_of_the_camp ? &p->members[i] : p->nearest[p->rows[i]][column]);
    }
    return best;
}

// In plain sight with nothing between, or heard round a corner, and then only as far on foot.
static bool could_get_at(const pack *p, entity_id threat, const creature *victim, cell at)
{
    seeker s = seeker_for(p->w, creature_get(p->w, threat), p->paths);
    return (search_line_is_open(p->w, s.at, at) && !search_line_is_barred(&s, s.at, at)) ||
           search_walk(&s, &at, 1, NULL) <= panic_reach(p->w, victim->kind);
}

// Puts in `seen` a member that is a danger, if the nearest is not.
static bool is_in_danger(const pack *p, const creature *victim, sighting *seen)
{
    cell at = entity_position(p->w, victim->id);
    seeker land = seeker_for(p->w, creature_get(p->w, seen->threat), NULL);
    // What cannot walk at all frightens by being there, as a scarecrow does.
    if (kind_def_of(p->w, p->camp.kind)->speed == 0) {
        return true;
    }
    if (seeker_region_at(&land, at) != land.region) {
        return false;
    }
    if (could_get_at(p, seen->threat, victim, at)) {
        return true;
    }
    for (int32_t i = 0, looks = 0; i < p->count && looks < MOST_SECOND_LOOKS; i++) {
        const looker *member = &p->members[i];
        sighting other = {victim->id, member->id, cell_distance(at, member->at)};
        if (other.distance <= panic_reach(p->w, victim->kind) && member->id != victim->id &&
            member->id != seen->threat && ++looks && could_get_at(p, member->id, victim, at)) {
            *seen = other;
            return true;
        }
    }
    return false;
}

// One who has fled indoors stays while the threat does, until a need leaves it no choice.
static bool minds_threats(const world *w, const creature *c)
{
    if (!creature_is_sheltered(w, c)) {
        return true;
    }
    name_list needs = kind_def_of(w, c->kind)->needs;
    bool hides = fear_of(w, c)->until > w->tick;
    for (int32_t i = 0; hides && i < needs.count; i++) {
        hides =
            need_value(w, c, needs.items[i]) > 0 || !need_deadly_drain(w, c, needs.items[i], true);
    }
    return hides;
}

static void spot(pack *p, entity_id id)
{
    const world *w = p->w;
    camp own = camp_of(w, id);
    p->found->looks++;
    if (!is_hostile(w, p->camp, own)) {
        return;
    }
    sighting seen =
        nearest_member(p, id, own.kind == p->camp.kind && own.faction == p->camp.faction);
    int32_t beyond = seen.distance - panic_reach(w, own.kind);
    p->found->anyone_close |= beyond <= CALM_MARGIN * STRAIGHT_STEP;
    const creature *c = creature_get(w, id);
    if (beyond > 0 || creature_is_downed(w, c) || !minds_threats(w, c) ||
        !is_in_danger(p, c, &seen)) {
        return;
    }
    p->found->anyone_in_danger = true;
    if (p->noting) {
        (void)VECTOR_PUSH(&p->noting->heap, &lookout_of(w)->sightings, seen);
    }
}

static void spot_any_danger(pack *p, entity_id id)
{
    if (!p->found->anyone_in_danger) {
        spot(p, id);
    }
}

static void spot_anyone_close(pack *p, entity_id id)
{
    if (!p->found->anyone_close) {
        spot(p, id);
    }
}

static void begin_pack(pack *p, const world *w, thorp_nav_search *paths, watch *found)
{
    cell at = found->members[0].at;
    *p = (pack){w,
                paths,
                found,
                .camp = camp_of(w, found->members[0].id),
                .members = found->members,
                .count = found->count,
                .square = {at.x - at.x % SQUARE, at.y - at.y % SQUARE, SQUARE, SQUARE}};
    chart_pack(p);
}

static void see_those_in_view(pack *p)
{
    for (int32_t i = 0; i < p->waiting; i++) {
        walk_prefetch(p->w, p->in_view[i]);
    }
    for (int32_t i = 0; i < p->waiting; i++) {
        p->see(p, p->in_view[i]);
    }
    p->waiting = 0;
}

static void come_into_view(void *context, entity_id id)
{
    pack *p = context;
    p->in_view[p->waiting++] = id;
    if (p->waiting == PAGES_AT_ONCE) {
        see_those_in_view(p);
    }
}

static void look_around(pack *p, int32_t margin, void (*see)(pack *p, entity_id id))
{
    p->see = see;
    for (int32_t kind = rules_count(p->w->rules, &kind_section); kind > 0; kind--) {
        if (is_hostile(p->w, p->camp, (camp){kind, ANY_FACTION})) {
            index_visit(p->w, &creature_channel, kind,
                        surroundings(p->w, p->members, p->count, kind, margin), come_into_view, p);
        }
    }
    see_those_in_view(p);
}

static void post_watch(world *w, const looker *members, int32_t count)
{
    (void)VECTOR_PUSH(&w->heap, &lookout_of(w)->watches,
                      (watch){.members = members, .count = count});
}

static void keep_watch(const world *w, thorp_nav_search *paths, void *watches, int32_t index)
{
    // A copy, since neighbours in the list share a cache line.
    watch found = ((watch *)watches)[index];
    pack p;
    begin_pack(&p, w, paths, &found);
    look_around(&p, 0, spot_any_danger);
    if (!found.anyone_close) {
        look_around(&p, CALM_MARGIN, spot_anyone_close);
    }
    ((watch *)watches)[index] = found;
}

static void end_watch(world *w, watch *found)
{
    if (found->anyone_in_danger) {
        pack p;
        begin_pack(&p, w, planner_paths(w), found);
        p.noting = w;
        look_around(&p, 0, spot);
    }
    w->counts.looks += found->looks;
    cell at = found->members[0].at;
    int32_t turn = w->tick + at.x / NEIGHBOURHOOD + cell_row(at) / NEIGHBOURHOOD;
    int32_t wait = (found->anyone_close ? LOOK_TICKS : CALM_LOOK_TICKS) - turn % LOOK_TICKS;
    for (int32_t i = 0; i < found->count; i++) {
        timer_start(w, &look_timer, found->members[i].id, wait);
    }
}

// A threat whose timer is 0 is among this tick's lookers already.
static void alert(void *context, entity_id id)
{
    world *w = context;
    const creature *c = creature_get(w, id);
    w->counts.looks++;
    if (fear_of(w, c)->looks && creature_is_threat(w, c)) {
        timer_stop(w, &look_timer, id);
        enlist(w, &lookout_of(w)->threats, id);
    }
}

// Someone who appears from nowhere may be in range of a threat that is looking seldom.
static void alert_threats(world *w, const looker *arrivals, int32_t count)
{
    camp timid = camp_of(w, arrivals[0].id);
    for (int32_t kind = rules_count(w->rules, &kind_section); kind > 0; kind--) {
        if (is_hostile(w, (camp){kind, ANY_FACTION}, timid)) {
            index_visit(w, &creature_channel, kind,
                        surroundings(w, arrivals, count, timid.kind, CALM_MARGIN), alert, w);
        }
    }
}

static bool sighting_before(const void *left, const void *right)
{
    const sighting *a = left;
    const sighting *b = right;
    return a->victim != b->victim       ? a->victim < b->victim
           : a->distance != b->distance ? a->distance < b->distance
                                        : a->threat < b->threat;
}

static void look(world *w, const notice *n)
{
    (void)n;
    lookout *l = lookout_of(w);
    if (l->due.count == 0 || !planner_paths(w)) {
        return;
    }
    for (int32_t i = 0; i < l->due.count; i++) {
        const creature *c = creature_get(w, l->due.items[i]);
        if (c && creature_is_threat(w, c)) {
            enlist(w, &l->threats, c->id);
        }
        if (c && fear_of(w, c)->has_arrived) {
            fear_of(w, c)->has_arrived = false;
            enlist(w, &l->arrivals, c->id);
        }
    }
    l->due.count = 0;
    each_pack(w, &l->arrivals, alert_threats);
    each_pack(w, &l->threats, post_watch);
    planner_share(w, l->watches.count, l->watches.items, keep_watch);
    for (int32_t i = 0; i < l->watches.count && !w->heap.failed; i++) {
        end_watch(w, &l->watches.items[i]);
    }
    l->watches.count = 0;
    sighting *seen = l->sightings.items;
    sort_items(seen, l->sightings.count, sizeof *seen, sighting_before);
    for (int32_t i = 0; i < l->sightings.count; i++) {
        if (i == 0 || seen[i].victim != seen[i - 1].victim) {
            frighten(w, creature_get(w, seen[i].victim), seen[i].threat);
        }
    }
    l->sightings.count = 0;
}

void lookout_join(world *w, const creature *c)
{
    if (!(creature_is_threat(w, c) || (w->tick > 0 && panic_reach(w, c->kind)))) {
        return;
    }
    fear *f = fear_of(w, c);
    f->has_arrived = true;
    // A look that is due already stays, or frequent moves could put it off for ever.
    if (f->looks != w->tick || w->tick == 0) {
        timer_start(w, &look_timer, c->id, 1);
    }
}

static void hear_arrival(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    if (c) {
        lookout_join(w, c);
    }
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        lookout_join(w, creature_get(w, id));
    }
}

const mechanism lookout_mechanism = {
    .listeners =
        LISTENERS({&topic_woken, look}, {&topic_created, hear_arrival},
                  {&topic_displaced, hear_arrival}, {&topic_content_changed, hear_content_changed}),
    .cache_size = sizeof(lookout),
    .release = release_lookout,
};
