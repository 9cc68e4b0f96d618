#include "town/construction/lifeline.h"

#include "mind/mind.h"
#include "town/construction/construction.h"
#include "town/production/production.h"
#include "town/staffing/staffing.h"
#include "world/needs.h"
#include "world/stock.h"
#include "world/usable.h"

enum {
    FEW_MEALS = 2 * 100 * 100, // hundredths of need points a head
    MOST = 3,                  // times as much
    THICKEST = 4,              // cells of wall
    HOURS_BETWEEN_INSPECTIONS = 4,
};

typedef struct severance {
    entity_id cause; // a building, or a job that takes a bridge down; 0 for none
    int32_t item;
    bool is_closed; // otherwise it is being held open
} severance;

typedef struct suspect {
    int32_t looked_at;
    bool was_harmless; // at the last look
} suspect;

static void inspect(world *w, entity_id id);
static const timer inspection_timer = {.wake = inspect};

static const table severance_table = {
    .name = "severance",
    .on = ON(TOWN),
    .size = sizeof(severance),
    .fields = FIELDS(FIELD(severance, cause, FIELD_ID),
                     FIELD(severance, item, FIELD_NAME, .section = &item_section),
                     FIELD(severance, is_closed, FIELD_BOOL)),
};

static const table suspect_table = {
    .name = "suspect",
    .on = ON(BUILDING),
    .size = sizeof(suspect),
    .fields = FIELDS(FIELD(suspect, looked_at, FIELD_TIMER, .timer = &inspection_timer),
                     FIELD(suspect, was_harmless, FIELD_BOOL)),
};

static severance *severance_of(const world *w)
{
    return part_of(w, &severance_table, TOWN_ID);
}

bool lifeline_say(const world *w, entity_id cause, reasons *why)
{
    const severance *cut = severance_of(w);
    const entity *e = cause == cut->cause && cut->item ? entity_get(w, cause) : NULL;
    const building *b = building_get(w, cause);
    if (e && b) {
        SAY(why, cut->is_closed ? WHY_CUTS_OFF_GOODS : WHY_WOULD_CUT_OFF_GOODS, building_name(w, b),
            e->at, item_name(w, cut->item));
    } else if (e) {
        SAY(why, WHY_WORK_WOULD_CUT_OFF_GOODS, e->at, item_name(w, cut->item));
    }
    return e != NULL;
}

// While one cause stands, another is not reported.
static void note_severance(world *w, severance now, entity_id cause)
{
    severance *cut = severance_of(w);
    if (!now.item || (lifeline_say(w, cut->cause, NULL) && cut->cause != cause)) {
        *cut = cut->cause == cause ? (severance){0} : *cut;
        return;
    }
    bool is_news = cut->cause != cause;
    *cut = (severance){cause, now.item, now.is_closed};
    if (is_news) {
        reasons why = reasons_begin(&w->heap);
        lifeline_say(w, cause, &why);
        world_emit_explained(w,
                             (thorp_event){.type = "cut_off",
                                           .name = item_name(w, now.item),
                                           .subject = cause,
                                           .at = entity_get(w, cause)->at},
                             &why);
    }
}

// What meets one need, on the town's side of a barrier and beyond it.
typedef struct larder {
    const seeker *s;
    const enclosure *land; // the barrier, if it is still open
    int32_t worth;         // of one unit of the item being counted, in need points
    int32_t item;
    int64_t points[2]; // by whether it is beyond
    int32_t stored[2]; // an item that lies there
    int32_t made[2];   // one that a workplace there makes
} larder;

static bool is_beyond(const larder *l, entity_id id)
{
    return !place_connected(l->s, id) ||
           (l->land && enclosure_cuts_off(l->land, place_approach(l->s, id)));
}

// What the town cannot reach as it is does not hold a site open.
static bool counts(const larder *l, entity_id id)
{
    return search_may_use(l->s, id) && (!l->land || place_connected(l->s, id));
}

static void count_stock(void *context, entity_id id)
{
    larder *l = context;
    if (counts(l, id)) {
        bool beyond = is_beyond(l, id);
        l->points[beyond] += (int64_t)stock_of(l->s->w, id, l->item)->count * l->worth;
        l->stored[beyond] = l->stored[beyond] ? l->stored[beyond] : l->item;
    }
}

static void count_workplace(void *context, entity_id id)
{
    larder *l = context;
    if (counts(l, id) && link_count(l->s->w, &workplace_jobs_relation, id) > 0) {
        bool beyond = is_beyond(l, id);
        l->made[beyond] = l->made[beyond] ? l->made[beyond] : l->item;
    }
}

static int32_t points_of(const world *w, int32_t item, int32_t need)
{
    return max_i32(amount_list_get(item_def_of(w, item)->effects, need), 0) / (NEED_POINT / 100);
}

// An item that one of these jobs makes for the need, or 0.
static int32_t made_by(const world *w, name_list jobs, int32_t need)
{
    for (int32_t i = 0; i < jobs.count; i++) {
        amount_list makes = job_def_of(w, jobs.items[i])->makes;
        makes = makes.count ? makes : production_outputs(w, jobs.items[i]);
        for (int32_t k = 0; k < makes.count; k++) {
            if (points_of(w, makes.items[k].name, need)) {
                return makes.items[k].name;
            }
        }
    }
    return 0;
}

static void visit_everywhere(const channel *c, int32_t key, void (*visit)(void *, entity_id),
                             larder *l)
{
    for (int32_t floor = 0; floor < l->s->w->map.floors; floor++) {
        index_visit(l->s->w, c, key, map_floor_bounds(&l->s->w->map, floor), visit, l);
    }
}

static larder take_stock(const seeker *s, const enclosure *land, int32_t need)
{
    const world *w = s->w;
    larder l = {s, .land = land};
    for (l.item = 1; l.item <= item_count(w->rules); l.item++) {
        if ((l.worth = points_of(w, l.item, need)) != 0) {
            visit_everywhere(&supply_channel, l.item, count_stock, &l);
        }
    }
    for (int32_t type = 1; type <= rules_count(w->rules, &building_section); type++) {
        const workplace_def *def = workplace_def_of(w, type);
        l.item = def ? made_by(w, def->jobs, need) : 0;
        l.item = def && !l.item ? made_by(w, def->choices, need) : l.item;
        if (l.item) {
            visit_everywhere(&building_channel, type, count_workplace, &l);
        }
    }
    return l;
}

// Quick, but behind the map for some hours after the land is cut.
static int64_t points_usable(const seeker *s, int32_t need)
{
    int64_t points = 0;
    for (int32_t item = 1; item <= item_count(s->w->rules); item++) {
        int32_t worth = points_of(s->w, item, need);
        points += worth ? worth * usable_by(s, item) : 0;
    }
    return points;
}

// An item that keeps people alive, if the seeker's side has only a few meals of its like, and most
// of the stock or every workplace that makes it is beyond.
static int32_t lost_to(const seeker *s, const enclosure *land, bool is_settled)
{
    int64_t few = (int64_t)max_i32(population_of(s->w), 1) * FEW_MEALS;
    for (int32_t need = 1; need <= rules_count(s->w->rules, &need_section); need++) {
        if (!((const need_def *)rules_def(s->w->rules, &need_section, need))->kills_by ||
            (is_settled && points_usable(s, need) >= few)) {
            continue;
        }
        larder l = take_stock(s, land, need);
        bool is_scant = l.points[0] < few;
        int32_t item = l.points[1] > MOST * l.points[0] ? l.stored[1] : l.made[0] ? 0 : l.made[1];
        if (is_scant && item) {
            return item;
        }
    }
    return 0;
}

bool lifeline_holds_open(world *w, const enclosure *land, entity_id cause)
{
    seeker s = {w, .faction = entity_get(w, cause)->faction};
    int32_t item = 0;
    if (land->sides && enclosure_refuge(land, rect_middle(land->area), &s.at) && planner_paths(w)) {
        s.region = seeker_region_at(&s, s.at);
        item = lost_to(&s, land, false);
    }
    note_severance(w, (severance){.item = item}, cause);
    return item != 0;
}

static bool is_of_the_faction(const seeker *s, entity_id id, const void *context)
{
    (void)context;
    return entity_get(s->w, id)->faction == s->faction;
}

static bool has_townsfolk(const seeker *s)
{
    for (int32_t kind = rules_count(s->w->rules, &kind_section); kind > 0; kind--) {
        if (kind_def_of(s->w, kind)->townsfolk &&
            search_finds_any(s, &(search){&creature_channel, kind, .accept = is_of_the_faction})) {
            return true;
        }
    }
    return false;
}

// One seeker for each piece of land near it.
static int32_t sides_of(const world *w, const building *b, seeker sides[DIRECTION_COUNT])
{
    rect around = rect_grown(building_area(b), THICKEST);
    int32_t count = 0;
    for (int32_t i = 0; i < rect_area(around) && count < DIRECTION_COUNT; i++) {
        seeker s = {w, .at = rect_cell(around, i), .faction = b->faction};
        bool is_new = (s.region = seeker_region_at(&s, s.at)) != 0;
        for (int32_t k = 0; k < count; k++) {
            is_new &= sides[k].region != s.region;
        }
        sides[count] = s;
        count += is_new;
    }
    return count;
}

// It is looked at for as long as it parts the land, since what is left on a side can run out.
static void inspect(world *w, entity_id id)
{
    suspect *own = part_of(w, &suspect_table, id);
    seeker sides[DIRECTION_COUNT];
    int32_t count = planner_paths(w) ? sides_of(w, building_get(w, id), sides) : 0;
    int32_t item = 0;
    for (int32_t i = 0; count > 1 && !item && i < count; i++) {
        item = has_townsfolk(&sides[i]) ? lost_to(&sides[i], NULL, own->was_harmless) : 0;
    }
    note_severance(w, (severance){.item = item, .is_closed = true}, id);
    own->was_harmless = !item;
    if (count > 1) {
        timer_start(w, &inspection_timer, id,
                    (int64_t)ticks_per_hour(w) * (item ? 1 : HOURS_BETWEEN_INSPECTIONS));
    }
}

static bool is_solid(const world *w, const building *b)
{
    return b && b->state != THORP_SITE && !building_def_of(w, b->type)->walkable;
}

static void hear_building_changed(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (is_solid(w, b) && enclosure_is_possible(w, building_area(b))) {
        timer_start(w, &inspection_timer, b->id, 1);
    }
}

// The wall may be thicker than the piece that was named.
static void hear_removing(world *w, const notice *n)
{
    const building *gone =
        n->subject == severance_of(w)->cause ? building_get(w, n->subject) : NULL;
    for (int32_t i = 0; gone && i < rect_ring_length(building_area(gone)); i++) {
        const building *next = building_at(w, rect_ring_cell(building_area(gone), i));
        if (is_solid(w, next)) {
            timer_start(w, &inspection_timer, next->id, 1);
        }
    }
}

static bool is_cut_off(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)subject;
    (void)c;
    return lifeline_say(w, severance_of(w)->cause, why) || REFUSE(why, WHY_NOTHING_CUT_OFF);
}

static const condition_kind cut_off_condition = {
    .name = "CUT_OFF", .shape = &empty_shape, .impersonal = true, .holds = is_cut_off};

const mechanism lifeline_mechanism = {
    .tables = LIST(table, &severance_table, &suspect_table),
    .conditions = LIST(condition_kind, &cut_off_condition),
    .listeners = LISTENERS({&topic_building_changed, hear_building_changed},
                           {&topic_removing, hear_removing}),
};
