// The commute pass. Once a day, or less often while it finds nothing, each worker looks at a few
// workplaces near home and a few houses near work, and makes the swap of jobs or houses that saves
// the most walking for all concerned. Every swap lowers the town's sum of commutes, so the pass
// settles.
#include "town/commute/commute.h"

#include "base/json_writer.h"
#include "base/sort.h"
#include "mind/mind.h"
#include "town/lives/homes.h"
#include "town/lives/lives.h"
#include "town/staffing/staffing.h"
#include "world/sheet.h"

enum {
    NEIGHBOURS = 6,      // buildings looked at around one point
    MOST_PER_PLACE = 16, // workers looked at in one workplace, and residents of a house that swaps
    MOST_MISSES = 2,
    SHORTLIST = 3, // swaps that are tried on foot
    LOOKS = 3,     // points looked around: the door itself, then ever farther from it
};

typedef struct commute_def {
    int32_t least_saving; // in cells
} commute_def;

static const section commute_section = {
    .name = "commute",
    .noun = "commute pass",
    .single = true,
    .shape = SHAPE(commute_def, KEY(commute_def, least_saving, KEY_NUMBER, .min = 1, .max = 8192,
                                    .fallback = 4)),
};

static const channel staffed_channel = {.name = "staffed workplaces"};

typedef struct commuter {
    int32_t looks_after; // at the end of its first goal from this tick on, so never in its sleep
    int32_t due;
    int32_t misses; // in a row; each doubles the days until the next look
} commuter;

static void look(world *w, entity_id id);
static const timer look_timer = {.wake = look};

static const table commuter_table = {
    .name = "commuter",
    .on = ON(CREATURE),
    .size = sizeof(commuter),
    .hot = SIZE_MAX,
    .fields = FIELDS(FIELD(commuter, looks_after, FIELD_TICK),
                     FIELD(commuter, misses, FIELD_NUMBER, .max = MOST_MISSES),
                     FIELD(commuter, due, FIELD_TIMER, .timer = &look_timer)),
};

// Measures commutes: in a straight line, or with `paths` as they are walked.
typedef struct gauge {
    const world *w;
    thorp_nav_search *paths;
} gauge;

// Of jobs, with a creature, or of houses, with a building. The value is the saving in a straight
// line, by which it can be seen whether anyone has moved since.
typedef finding swap;

// One worker's look for a swap.
typedef struct outing {
    const world *w;
    const creature *c;
    int64_t least; // saving in a straight line
    swap best[SHORTLIST + 1];
    int32_t count;
} outing;

// In cell_distance units.
static inline int64_t commute_length(const gauge *g, const creature *c, const building *home,
                                     const building *work)
{
    if (!home || !work) {
        return 0;
    }
    if (!g->paths) {
        return cell_distance(home->entrance, work->entrance);
    }
    seeker s = {g->w, .at = home->entrance, .paths = g->paths, .movement = c->movement};
    s = seeker_beside(&s, home->id);
    return search_walk_to(&s, work->id);
}

// By living and working there instead, times the percentage that the walker's traits give it.
static int64_t saved_for(const gauge *g, const creature *c, entity_id home, entity_id workplace)
{
    const world *w = g->w;
    int64_t length = commute_length(g, c, building_get(w, c->home), building_get(w, c->workplace)) -
                     commute_length(g, c, building_get(w, home), building_get(w, workplace));
    return length ? length * traits_commute_percent(w, c) : 0;
}

static int64_t saved_by_jobs(const gauge *g, const creature *a, const creature *b)
{
    return saved_for(g, a, a->home, b->workplace) + saved_for(g, b, b->home, a->workplace);
}

static int64_t saved_by_moving(const gauge *g, entity_id from, entity_id to)
{
    int64_t saving = 0;
    FOR_EACH_LINKED(g->w, &residents_relation, from, id) {
        const creature *c = creature_get(g->w, id);
        saving += c->workplace ? saved_for(g, c, to, c->workplace) : 0;
    }
    return saving;
}

static int64_t saved_by(const gauge *g, const creature *c, entity_id with)
{
    const creature *other = creature_get(g->w, with);
    return other ? saved_by_jobs(g, c, other)
                 : saved_by_moving(g, c->home, with) + saved_by_moving(g, with, c->home);
}

static bool can_swap_jobs(const world *w, const creature *c, const creature *other)
{
    bool both_settled = person_is_settled(w, c) && person_is_settled(w, other);
    return other->home && other->workplace != c->workplace && other->kind == c->kind &&
           other->faction == c->faction && !creature_keeps_profession(w, c) &&
           !creature_keeps_profession(w, other) && !person_is_minor(w, other) &&
           (both_settled || (other->profession == c->profession && other->workplace));
}

static bool can_move(const world *w, entity_id from, const building *to)
{
    int32_t heads = 0;
    FOR_EACH_LINKED(w, &residents_relation, from, id) {
        const creature *c = creature_get(w, id);
        heads += 1 + couple_is_expecting(w, c);
        if (!person_is_settled(w, c) || creature_keeps_home(w, c) || heads > MOST_PER_PLACE) {
            return false;
        }
    }
    return heads <= building_def_of(w, to->type)->residents;
}

static bool saves_more(const void *left, const void *right)
{
    const swap *a = left;
    const swap *b = right;
    return a->value != b->value ? a->value > b->value : a->id < b->id;
}

static bool can_swap_houses(const world *w, const building *home, const building *house)
{
    return house != home && house->faction == home->faction && building_is_in_use(w, home) &&
           !home->untouched && !house->untouched && can_move(w, home->id, house) &&
           can_move(w, house->id, home);
}

// It has a home.
static bool can_swap(const world *w, const creature *c, entity_id with)
{
    const creature *other = creature_get(w, with);
    return other ? can_swap_jobs(w, c, other)
                 : can_swap_houses(w, building_get(w, c->home), building_get(w, with));
}

// Few save anything, and that is the cheaper to find out.
static void consider(outing *o, entity_id with)
{
    swap offered = {with, saved_by(&(gauge){o->w, NULL}, o->c, with)};
    for (int32_t i = 0; i < o->count && offered.id; i++) {
        offered.id = o->best[i].id == with ? 0 : with;
    }
    if (offered.id && offered.value >= o->least && can_swap(o->w, o->c, with)) {
        o->best[o->count] = offered;
        sort_items(o->best, o->count + 1, sizeof *o->best, saves_more);
        o->count = min_i32(o->count + 1, SHORTLIST);
    }
}

// False if the place has too many to look at them all.
static bool consider_jobs(outing *o, const relation *r, entity_id place)
{
    int32_t seen = 0;
    FOR_EACH_LINKED(o->w, r, place, id) {
        if (seen++ == MOST_PER_PLACE) {
            return false;
        }
        consider(o, id);
    }
    return true;
}

static void consider_house(outing *o, entity_id house)
{
    if (consider_jobs(o, &residents_relation, house) &&
        link_count(o->w, &residents_relation, o->c->home) <= MOST_PER_PLACE) {
        consider(o, house);
    }
}

static int32_t look_around(const world *w, const channel *among, cell door, int32_t spread, dice *d,
                           listing found[NEIGHBOURS])
{
    nearest_query query = {.channel = among};
    rect floor = map_floor_bounds(&w->map, cell_floor(door));
    door.x += dice_between(d, -spread, spread);
    door.y += dice_between(d, -spread, spread);
    query.from = rect_nearest_cell(floor, door);
    return index_nearest(w, &query, found, NEIGHBOURS);
}

// Everyone in these places, and where they live and work, is about to be read.
static void prefetch_members(const world *w, const relation *r, const listing *places,
                             int32_t count)
{
    entity_id members[NEIGHBOURS * MOST_PER_PLACE];
    int32_t known = 0;
    for (int32_t i = 0; i < count; i++) {
        entity_prefetch_head(w, places[i].id);
        link_prefetch(w, r, places[i].id, 0);
    }
    for (int32_t i = 0; i < count; i++) {
        FOR_EACH_LINKED(w, r, places[i].id, id) {
            if (known == COUNT_OF(members)) {
                break;
            }
            members[known++] = id;
            entity_prefetch_head(w, id);
            traits_prefetch(w, id);
        }
    }
    for (int32_t i = 0; i < known; i++) {
        const creature *c = creature_get(w, members[i]);
        entity_id other = r == &workers_relation ? c->home : c->workplace;
        if (other) {
            entity_prefetch_head(w, other);
        }
    }
}

static void find_swap(outing *o, cell home, cell work, int32_t length)
{
    const world *w = o->w;
    dice d = world_dice(w, o->c->id, "commute");
    listing found[NEIGHBOURS];
    for (int32_t round = 0; round < LOOKS; round++) {
        int32_t spread = min_i32(length / STRAIGHT_STEP, THORP_NAV_MAX_SIDE) * round / LOOKS;
        int32_t count = look_around(w, &staffed_channel, home, spread, &d, found);
        prefetch_members(w, &workers_relation, found, count);
        for (; count > 0; count--) {
            consider_jobs(o, &workers_relation, found[count - 1].id);
        }
        count = look_around(w, &house_channel, work, spread, &d, found);
        prefetch_members(w, &residents_relation, found, count);
        for (; count > 0; count--) {
            consider_house(o, found[count - 1].id);
        }
    }
}

// Goods stay in their houses.
static void swap_houses(world *w, entity_id first, entity_id second)
{
    entity_id leaving[MOST_PER_PLACE];
    int32_t count = 0;
    FOR_EACH_LINKED(w, &residents_relation, first, id) {
        leaving[count++] = id;
    }
    FOR_EACH_LINKED(w, &residents_relation, second, id) {
        creature_set_home(w, creature_get(w, id), first);
    }
    while (count > 0) {
        creature_set_home(w, creature_get(w, leaving[--count]), second);
    }
}

static bool seek_swap(const world *w, const creature *c, thorp_nav_search *paths, swap *out)
{
    const building *home = building_get(w, c->home);
    const building *work = building_get(w, c->workplace);
    int32_t least = ((const commute_def *)rules_def(w->rules, &commute_section, 1))->least_saving;
    if (!rules_data(w->rules, &commute_section)->written || !home || !work) {
        return false;
    }
    const gauge on_foot = {w, paths};
    seeker from_home = {w, .at = home->entrance, .paths = paths, .movement = c->movement};
    from_home = seeker_beside(&from_home, home->id);
    int32_t length = search_guess_walk(&from_home, work->id, &(bool){false});
    int64_t walked = (int64_t)length * traits_commute_percent(w, c);
    int64_t line =
        (int64_t)cell_distance(home->entrance, work->entrance) * traits_commute_percent(w, c);
    // One who has to go round a river gains by a swap that looks like a loss.
    int64_t detour = walked > 2 * line ? walked - line : 0;
    outing o = {w, c, .least = (int64_t)least * STRAIGHT_STEP * 100 - detour};
    if (length > 2 * least * STRAIGHT_STEP) {
        find_swap(&o, home->entrance, work->entrance, length);
    }
    seeker s = seeker_for(w, c, NULL);
    for (int32_t i = 0; i < o.count; i++) {
        const creature *other = creature_get(w, o.best[i].id);
        *out = o.best[i];
        int64_t saving = place_connected(&s, other ? other->home : out->id)
                             ? saved_by(&on_foot, c, out->id)
                             : INT64_MIN;
        // Unless something large was in the way, the next would do no better.
        if (saving > 0 || (saving > -line && !detour)) {
            return saving > 0;
        }
    }
    return false;
}

static bool is_still_on_offer(const world *w, const creature *c, const swap *found)
{
    const building *house = building_get(w, found->id);
    return c->home && c->workplace &&
           (house ? building_is_in_use(w, house) : entity_get(w, found->id) != NULL) &&
           can_swap(w, c, found->id) && saved_by(&(gauge){w, NULL}, c, found->id) == found->value;
}

// One whose partner has just swapped with someone else looks again the next day.
static void make_swap(world *w, creature *c, const swap *found)
{
    commuter *own = creature_part(w, &commuter_table, c);
    own->looks_after = tick_after(w, ticks_per_day(w));
    own->misses = 0;
    if (!is_still_on_offer(w, c, found)) {
        return;
    }
    creature *other = creature_get(w, found->id);
    if (!other) {
        swap_houses(w, c->home, found->id);
    } else if (workplace_suits(w, other->workplace, c) && workplace_suits(w, c->workplace, other)) {
        workers_swap(w, c, other);
    }
}

// It counts as a miss until a swap is found.
static void look(world *w, entity_id id)
{
    static const afterthought shorter_commute = {seek_swap, make_swap};
    commuter *own = part_of(w, &commuter_table, id);
    own->looks_after = tick_after(w, (int64_t)ticks_per_day(w) << own->misses);
    own->misses = min_i32(own->misses + 1, MOST_MISSES);
    planner_ask_after(w, creature_get(w, id), &shorter_commute);
}

static void hear_goal_ended(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    commuter *own = creature_part(w, &commuter_table, c);
    if (!c->home || !c->workplace || own->looks_after > w->tick) {
        return;
    }
    if (own->looks_after) {
        timer_start(w, &look_timer, c->id, 1);
    } else {
        // The first look is at a time of its own, so that a city does not look all at once.
        dice d = world_dice(w, c->id, "first commute");
        own->looks_after = tick_after(w, 1 + dice_below(&d, ticks_per_day(w)));
    }
}

static void list_workplace(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    if (b) {
        index_put(w, &staffed_channel, 0, id, b->entrance,
                  !b->leaving && link_count(w, &workers_relation, id) > 0);
    }
}

static void hear_workplace_changed(world *w, const notice *n)
{
    list_workplace(w, n->other);
    list_workplace(w, creature_get(w, n->subject)->workplace);
}

static void hear_removing(world *w, const notice *n)
{
    list_workplace(w, n->subject);
}

static bool restore_commutes(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        list_workplace(w, id);
    }
    return true;
}

static void summarise_commutes(const world *w, text *out)
{
    int64_t total = 0;
    int64_t commuters = 0;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const building *home = building_get(w, creature_get(w, id)->home);
        const building *work = building_get(w, creature_get(w, id)->workplace);
        if (home && work) {
            total += cell_distance(home->entrance, work->entrance);
            commuters++;
        }
    }
    json_write_decimal(out, "mean_commute", commuters ? total * 100 / STRAIGHT_STEP / commuters : 0,
                       100);
}

const mechanism commute_mechanism = {
    .sections = LIST(section, &commute_section),
    .tables = LIST(table, &commuter_table),
    .channels = LIST(channel, &staffed_channel),
    .listeners = LISTENERS({&topic_goal_ended, hear_goal_ended},
                           {&topic_workplace_changed, hear_workplace_changed},
                           {&topic_removing, hear_removing}),
    .restore = restore_commutes,
    .survey = summarise_commutes,
};
