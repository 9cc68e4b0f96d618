#include "town/construction/lifeline.h"

#include "mind/mind.h"
#include "town/construction/construction.h"
#include "world/board.h"
#include "world/needs.h"
#include "world/stock.h"

typedef struct severance {
    entity_id cause; // a building, or a job that takes a bridge down; 0 for none
    int32_t item;
    bool is_closed; // otherwise it is being held open
} severance;

typedef struct suspect {
    int32_t looked_at;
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
    .fields = FIELDS(FIELD(suspect, looked_at, FIELD_TIMER, .timer = &inspection_timer)),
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

// An item that meets the need, which the search finds in a store or a pile, or 0.
static int32_t supply_for(const seeker *s, int32_t need, search query)
{
    query.channel = &supply_channel;
    for (query.key = 1; query.key <= item_count(s->w->rules); query.key++) {
        if (amount_list_get(item_def_of(s->w, query.key)->effects, need) > 0 &&
            search_finds_any(s, &query)) {
            return query.key;
        }
    }
    return 0;
}

// What keeps people alive, and `with` finds while `without` finds nothing like it.
static int32_t lost_between(const seeker *with, const seeker *without, search query)
{
    const rules *r = with->w->rules;
    for (int32_t need = 1; need <= rules_count(r, &need_section); need++) {
        bool kills = ((const need_def *)rules_def(r, &need_section, need))->kills_by != 0;
        int32_t item =
            kills && !supply_for(without, need, query) ? supply_for(with, need, (search){0}) : 0;
        if (item) {
            return item;
        }
    }
    return 0;
}

static bool stays_with_town(const seeker *s, entity_id id, const void *land)
{
    return !enclosure_cuts_off(land, place_approach(s, id));
}

bool lifeline_holds_open(world *w, const enclosure *land, entity_id cause)
{
    seeker s = {w, .faction = entity_get(w, cause)->faction};
    int32_t item = 0;
    if (land->sides && enclosure_refuge(land, rect_middle(land->area), &s.at) && planner_paths(w)) {
        s.region = seeker_region_at(&s, s.at);
        item = lost_between(&s, &s, (search){.accept = stays_with_town, .context = land});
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

// One seeker for each piece of land that touches it.
static int32_t sides_of(const world *w, const building *b, seeker sides[DIRECTION_COUNT])
{
    int32_t count = 0;
    for (int32_t i = 0; i < rect_ring_length(building_area(b)) && count < DIRECTION_COUNT; i++) {
        seeker s = {w, .at = rect_ring_cell(building_area(b), i), .faction = b->faction};
        bool is_new = (s.region = seeker_region_at(&s, s.at)) != 0;
        for (int32_t k = 0; k < count; k++) {
            is_new &= sides[k].region != s.region;
        }
        sides[count] = s;
        count += is_new;
    }
    return count;
}

static void inspect(world *w, entity_id id)
{
    seeker sides[DIRECTION_COUNT];
    int32_t count = planner_paths(w) ? sides_of(w, building_get(w, id), sides) : 0;
    int32_t item = 0;
    for (int32_t pair = 0; !item && pair < count * count; pair++) {
        const seeker *own = &sides[pair / count];
        item =
            pair / count == pair % count ? 0 : lost_between(&sides[pair % count], own, (search){0});
        item = item && has_townsfolk(own) ? item : 0;
    }
    note_severance(w, (severance){.item = item, .is_closed = true}, id);
    if (severance_of(w)->cause == id) {
        timer_start(w, &inspection_timer, id, ticks_per_hour(w));
    }
}

static void hear_building_changed(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (b->state == THORP_BUILT && !building_def_of(w, b->type)->walkable &&
        enclosure_is_possible(w, building_area(b))) {
        timer_start(w, &inspection_timer, b->id, 1);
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
    .listeners = LISTENERS({&topic_building_changed, hear_building_changed}),
};
