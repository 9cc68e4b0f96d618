// The actions that look for something and claim it.
#include "mind/action.h"
#include "mind/gathering.h"
#include "world/board.h"
#include "world/facilities.h"
#include "world/goods/areas.h"
#include "world/goods/storage.h"
#include "world/needs.h"
#include "world/stock.h"

enum {
    POINT_TRIES = 12
};

// Where to look. They are tried in this order.
enum {
    FROM_CARRIED,
    FROM_HOME,
    FROM_WORKPLACE,
    FROM_SHARED,  // stores and piles, or buildings that are nobody's home
    FROM_PRIVATE, // anyone's
    FROM_COUNT,
};

static const char *const from_words[] = {"carried", "home", "workplace", "shared", "private", NULL};

typedef struct find_def {
    int32_t goods, facility;
    int32_t from;
    bool nearest; // of all the places in `from`, not the first that has any
    int32_t radius;
    int32_t amount, fill;
    int32_t bring_to; // a relative
    int32_t around;
    int32_t slot;
} find_def;

#define KEYS_FIND(usual_places)                                                                    \
    KEY(find_def, from, KEY_WORDS, .words = from_words, .fallback = (usual_places)),               \
        KEY(find_def, nearest, KEY_BOOL),                                                          \
        KEY(find_def, radius, KEY_NUMBER, .min = 1, .max = 8192), KEY_SLOT(find_def, slot)

// What differs between looking for goods and looking for a facility.
typedef struct quarry {
    reason_code code; // takes the name, and where it is from
    const char *name;
    search in_shared, in_private; // their `accept`, `worth` and `then` serve for its own places too
} quarry;

static void offer_own(const seeker *s, const find_def *find, const search *query, int32_t from,
                      pick *best)
{
    entity_id id = from == FROM_CARRIED ? s->c->id
                   : from == FROM_HOME  ? s->c->home
                                        : s->c->workplace;
    const building *b = building_get(s->w, id);
    if (!id) {
        SAY(s->why, WHY_HAS_NO_PLACE, from_words[from]);
    } else if (!query->accept(s, id, find)) {
        return;
    } else if (b && !place_connected(s, id)) {
        SAY(s->why, WHY_NO_PATH_TO_OWN, from_words[from]);
    } else if ((b && find->radius &&
                cell_distance(s->at, b->entrance) > find->radius * STRAIGHT_STEP) ||
               !search_offer(s, query, id, best)) {
        SAY(s->why, WHY_PLACE_TOO_FAR, from_words[from], find->radius);
    }
}

static void say_none_listed(const seeker *s, const search *query, const quarry *q, int32_t from)
{
    entity_id unsuited = search_unsuited(s, query);
    if (unsuited && place_is_shunned(s, unsuited)) {
        SAY(s->why, WHY_SAW_A_THREAT, s->c->scare.at);
    } else if (unsuited && area_allows(s, unsuited)) {
        query->accept(s, unsuited, query->context);
    } else if (!unsuited) {
        search_say_miss(s, query, q->code, q->name, from_words[from]);
    }
}

static pick find_holder(const seeker *s, const find_def *find, const quarry *q)
{
    pick best = {0};
    for (int32_t from = 0; from < FROM_COUNT && (!best.id || find->nearest); from++) {
        search query = from == FROM_PRIVATE ? q->in_private : q->in_shared;
        query.radius = find->radius;
        query.context = find;
        if (!(find->from >> from & 1)) {
            continue;
        }
        if (from < FROM_SHARED) {
            offer_own(s, find, &query, from, &best);
            continue;
        }
        search_improve(s, &query, &best);
        if (!best.id && s->why) {
            say_none_listed(s, &query, q, from);
        }
    }
    return best;
}

// Whether it sets out for what it has picked and claimed.
static bool sets_out(const seeker *s, const pick *best, plan *out)
{
    search_settle(s, best);
    out->there = best->walk;
    out->onward = best->onward;
    return !s->lasts || s->lasts(s, out);
}

static entity_id recipient_of(const seeker *s, const find_def *find)
{
    const entity *e =
        find->bring_to == RELATIVE_SELF ? NULL : entity_relative(s->w, &s->c->head, find->bring_to);
    return e && id_kind(e->id) == ENTITY_BUILDING ? e->id : 0;
}

static int32_t units_to_spare(const seeker *s, entity_id holder, int32_t goods)
{
    return s->choosing && holder == s->c->id ? stock_of(s->w, holder, goods)->count
                                             : stock_unclaimed(s->w, holder, goods);
}

static bool holds_goods(const seeker *s, entity_id id, const void *definition)
{
    const find_def *find = definition;
    const building *b = building_get(s->w, id);
    if (b && b->unsafe) {
        return REFUSE(s->why, WHY_BUILDING_UNSAFE, building_name(s->w, b));
    }
    if (units_to_spare(s, id, find->goods) > 0 && id != recipient_of(s, find)) {
        return true;
    }
    if (id == s->c->id) {
        return REFUSE(s->why, WHY_CARRIES_NONE_TO_SPARE, item_name(s->w, find->goods));
    }
    return REFUSE(s->why, WHY_PLACE_HAS_NONE_TO_SPARE,
                  from_words[id == s->c->home ? FROM_HOME : FROM_WORKPLACE],
                  item_name(s->w, find->goods));
}

static int32_t units_wanted(const seeker *s, const find_def *find, int32_t item)
{
    int32_t effect = amount_list_get(item_def_of(s->w, item)->effects, find->fill);
    if (effect <= 0) {
        return find->amount ? find->amount : find->bring_to != RELATIVE_SELF ? NUMBER_LIMIT : 1;
    }
    int32_t enough = max_i32(1, (NEED_FULL - need_value(s->w, s->c, find->fill)) / effect);
    return find->amount ? min_i32(enough, find->amount) : enough;
}

// How many it would take if there were plenty.
static int32_t full_load(const seeker *s, const find_def *find, entity_id holder, int32_t item)
{
    entity_id to = recipient_of(s, find);
    int32_t units = units_wanted(s, find, item);
    if (to) {
        units = min_i32(units, stock_room(s->w, to, item));
        units = holder == s->c->id ? units : min_i32(units, stock_room(s->w, s->c->id, item));
    }
    return min_i32(units, LARGEST_CLAIM);
}

// What it carries is used up first, however little that is.
static int32_t share_of_load(const seeker *s, entity_id id, const void *definition)
{
    const find_def *find = definition;
    int32_t item = id == s->c->id ? 0 : stock_most_plentiful(s->w, id, find->goods);
    if (!item) {
        return 100;
    }
    int32_t load = full_load(s, find, id, item);
    return recipient_of(s, find)
               ? gathering_share(s, id, item, load)
               : clamp_i32((int64_t)stock_unclaimed(s->w, id, item) * 100 / load, 0, 100);
}

// Any member of a tag of which there is a fair amount, so that diets vary; else the most plentiful.
static int32_t pick_item(const seeker *s, const find_def *find, entity_id holder)
{
    dice d = world_dice(s->w, s->c->id, "pick");
    int32_t picked = 0;
    int32_t most = 0;
    for (int32_t item = 0, fair = 0; (item = stock_next_item(s->w, holder, item)) != 0;) {
        int32_t there = item_matches(s->w, item, find->goods) ? units_to_spare(s, holder, item) : 0;
        if (there > 0 &&
            there >= min_i32(units_wanted(s, find, item), stock_room(s->w, s->c->id, item) / 4)) {
            picked = dice_below(&d, ++fair) == 0 ? item : picked;
        } else if (fair == 0 && there > most) {
            picked = item;
            most = there;
        }
    }
    return picked;
}

static bool can_bring(const seeker *s, const find_def *find)
{
    entity_id to = recipient_of(s, find);
    if (find->bring_to == RELATIVE_SELF || (to && place_connected(s, to))) {
        return true;
    }
    return REFUSE(s->why, to ? WHY_NO_PATH_TO_OWN : WHY_HAS_NO_PLACE,
                  relative_words[find->bring_to]);
}

static bool plan_goods(const seeker *s, const action *a, plan *out)
{
    const find_def *find = a->parameters;
    if (!can_bring(s, find)) {
        return false;
    }
    entity_id to = recipient_of(s, find);
    cell door = to ? place_approach(s, to) : s->at;
    search stores = {&supply_channel, find->goods, .accept = holds_goods, .worth = share_of_load,
                     .then = to ? &door : NULL};
    quarry q = {WHY_GOODS_FROM, item_name(s->w, find->goods), stores, stores};
    q.in_private.channel = &pantry_channel;
    pick best = find_holder(s, find, &q);
    entity_id holder = best.id;
    if (!holder) {
        return false;
    }
    int32_t item = pick_item(s, find, holder);
    int32_t load = full_load(s, find, holder, item);
    int32_t units = min_i32(load, units_to_spare(s, holder, item));
    if (units == 0) {
        return REFUSE(s->why, WHY_NO_ROOM_TO_BRING, relative_words[find->bring_to],
                      item_name(s->w, item));
    }
    plan_claim(
        out, (claim){holder, CLAIM_GOODS, slot_or(find->slot, SLOT_SOURCE), item, .amount = units});
    if (to) {
        // Room for what it may gather from piles nearby.
        units = id_kind(holder) == ENTITY_PILE ? load : units;
        plan_claim(out, (claim){to, CLAIM_ROOM, SLOT_DESTINATION, item, .amount = units});
    }
    return sets_out(s, &best, out);
}

static const action_kind find_goods = {
    .name = "find_goods",
    .instant = true,
    .shape =
        SHAPE(find_def, KEY(find_def, goods, KEY_NAME, .section = &item_section, .required = true),
              KEYS_FIND(1 << FROM_CARRIED | 1 << FROM_SHARED),
              KEY(find_def, amount, KEY_NUMBER, .min = 1, .max = LARGEST_CLAIM),
              KEY(find_def, fill, KEY_NAME, .section = &need_section),
              KEY(find_def, bring_to, KEY_WORD, .words = relative_words)),
    .plan = plan_goods,
};

static bool offers_place(const seeker *s, entity_id id, const void *definition)
{
    const building *b = building_get(s->w, id);
    return b && facility_is_free(s->w, b, ((const find_def *)definition)->facility, s->why);
}

static bool lacks_its_staff(const world *w, entity_id id)
{
    return link_count(w, &workplace_jobs_relation, id) > 0 &&
           link_count(w, &workers_relation, id) == 0;
}

static bool offers_staffed_place(const seeker *s, entity_id id, const void *definition)
{
    return !lacks_its_staff(s->w, id) && offers_place(s, id, definition);
}

static pick find_facility(const seeker *s, const find_def *find,
                          bool (*accept)(const seeker *s, entity_id id, const void *definition))
{
    quarry q = {WHY_FACILITY_FROM,
                rules_name(s->w->rules, &facility_section, find->facility),
                {&facility_channel, facility_key(find->facility, false), .accept = accept},
                {&facility_channel, facility_key(find->facility, true), .accept = accept}};
    return find_holder(s, find, &q);
}

// A workplace where nobody works is the last resort.
static bool plan_place(const seeker *s, const action *a, plan *out)
{
    const find_def *find = a->parameters;
    pick best = find_facility(s, find, offers_place);
    if (!best.id) {
        return false;
    }
    if (lacks_its_staff(s->w, best.id)) {
        seeker quiet = *s;
        quiet.why = NULL;
        pick staffed = find_facility(&quiet, find, offers_staffed_place);
        best = staffed.id ? staffed : best;
    }
    plan_claim(out, (claim){best.id, CLAIM_PLACE, slot_or(find->slot, SLOT_PLACE),
                            .facility = find->facility});
    return sets_out(s, &best, out);
}

static const action_kind find_place = {
    .name = "find_place",
    .instant = true,
    .shape = SHAPE(
        find_def, KEY(find_def, facility, KEY_NAME, .section = &facility_section, .required = true),
        KEYS_FIND(1 << FROM_HOME | 1 << FROM_SHARED)),
    .plan = plan_place,
};

static int32_t most_of_its_load(const seeker *s, int32_t goods)
{
    int32_t best = 0;
    for (int32_t item = 0, most = 0; (item = stock_next_item(s->w, s->c->id, item)) != 0;) {
        int32_t units =
            !goods || item_matches(s->w, item, goods) ? stock_load_of(s->w, s->c->id, item) : 0;
        best = units > most ? item : best;
        most = max_i32(most, units);
    }
    return best;
}

static bool plan_room(const seeker *s, const action *a, plan *out)
{
    const find_def *find = a->parameters;
    int32_t item = most_of_its_load(s, find->goods);
    if (!item) {
        return REFUSE(s->why, WHY_NOTHING_TO_PUT_AWAY);
    }
    int32_t load = stock_load_of(s->w, s->c->id, item);
    pick best = storage_find(s, (storage_wish){item, load, RANK_LOOSE, .radius = find->radius});
    entity_id store = best.id;
    if (!store) {
        return false;
    }
    int32_t units = min_i32(min_i32(load, stock_room(s->w, store, item)), LARGEST_CLAIM);
    plan_claim(out, (claim){store, CLAIM_ROOM, slot_or(find->slot, SLOT_DESTINATION), item,
                            .amount = units});
    return sets_out(s, &best, out);
}

static const action_kind find_room = {
    .name = "find_room",
    .instant = true,
    .shape =
        SHAPE(find_def, KEY(find_def, goods, KEY_NAME, .section = &item_section),
              KEY(find_def, radius, KEY_NUMBER, .min = 1, .max = 8192), KEY_SLOT(find_def, slot)),
    .plan = plan_room,
};

static bool plan_point(const seeker *s, const action *a, plan *out)
{
    const find_def *find = a->parameters;
    const entity *anchor = entity_relative(s->w, &s->c->head, find->around);
    const building *b = anchor ? building_get(s->w, anchor->id) : NULL;
    cell centre = b && place_connected(s, b->id) ? b->entrance : s->at;
    dice d = world_dice(s->w, s->c->id, "point");
    const zone *area = area_of_creature(s->w, s->c);
    area = area && (zone_contains(area, s->at) || area_way_back(s, &centre)) ? area : NULL;
    centre = area && !zone_contains(area, centre) ? s->at : centre;
    for (int32_t i = 0; i < POINT_TRIES; i++) {
        cell at = centre;
        at.x += dice_between(&d, -find->radius, find->radius);
        at.y += dice_between(&d, -find->radius, find->radius);
        // A cell just across a wall or river can be a long walk away, so the way must be plain.
        if (search_sees_open_cell(s->w, centre, at) && (!area || zone_contains(area, at)) &&
            !search_line_is_barred(s, centre, at)) {
            plan_claim(
                out,
                (claim){.type = CLAIM_POINT, .slot = slot_or(find->slot, SLOT_POINT), .at = at});
            return true;
        }
    }
    return REFUSE(s->why, WHY_NO_OPEN_GROUND, find->radius);
}

static const action_kind find_point = {
    .name = "find_point",
    .instant = true,
    .shape =
        SHAPE(find_def, KEY(find_def, radius, KEY_NUMBER, .min = 1, .max = 256, .fallback = 5),
              KEY(find_def, around, KEY_WORD, .words = relative_words), KEY_SLOT(find_def, slot)),
    .plan = plan_point,
};

const mechanism find_actions = {
    .actions = LIST(action_kind, &find_goods, &find_place, &find_room, &find_point)};
