#include "town/lives/homes.h"

#include "base/json_writer.h"
#include "town/lives/lives.h"
#include "world/clock.h"
#include "world/search.h"
#include "world/sheet.h"

const channel house_channel = {.name = "houses", .per_key = HOUSE_KEYS};

// In cells. Most houses take no lodgers, so without a limit a search could visit a whole city.
enum {
    LODGING_RADIUS = 128
};

typedef struct lodging {
    int32_t looks_at;
} lodging;

static void look_for_home(world *w, entity_id id);
static const timer lodging_timer = {.wake = look_for_home};

static const table lodging_table = {
    .name = "lodging",
    .on = ON(CREATURE),
    .size = sizeof(lodging),
    .fields = FIELDS(FIELD(lodging, looks_at, FIELD_TIMER, .timer = &lodging_timer)),
};

// The oldest adult who lives there, or NULL.
static creature *head_of(const world *w, entity_id house)
{
    creature *head = NULL;
    FOR_EACH_LINKED(w, &residents_relation, house, id) {
        creature *c = creature_get(w, id);
        if (!person_is_minor(w, c) && (!head || person_of(w, c)->born < person_of(w, head)->born)) {
            head = c;
        }
    }
    return head;
}

bool home_is_kept_by(const world *w, const creature *c)
{
    const creature *head = head_of(w, c->home);
    return head && (head == c || head == person_partner(w, c));
}

bool home_has_room(const world *w, entity_id house, int32_t more)
{
    const building *b = building_get(w, house);
    FOR_EACH_LINKED(w, &residents_relation, house, id) {
        more += 1 + couple_is_expecting(w, creature_get(w, id));
    }
    return b && more <= building_def_of(w, b->type)->residents;
}

static int32_t with_dependants(const world *w, const creature *c)
{
    return c ? 1 + couple_is_expecting(w, c) + link_count(w, &wards_relation, c->id) : 0;
}

int32_t family_size(const world *w, const creature *c)
{
    return with_dependants(w, c) + with_dependants(w, person_partner(w, c));
}

// One to whom the player gave its home stays, whoever else moves.
static void move(world *w, creature *c, entity_id house)
{
    creature_set_home(w, c, creature_keeps_home(w, c) ? c->home : house);
}

static void move_with_wards(world *w, creature *c, entity_id house)
{
    move(w, c, house);
    FOR_EACH_LINKED(w, &wards_relation, c->id, ward) {
        move(w, creature_get(w, ward), c->home);
    }
}

void family_move(world *w, creature *c, entity_id house)
{
    creature *partner = person_partner(w, c);
    move_with_wards(w, c, house);
    if (partner) {
        move_with_wards(w, partner, house);
    }
}

// A family that is too large for any house still takes an empty one.
static bool fits_family(const seeker *s, entity_id house, const void *context)
{
    (void)context;
    return link_count(s->w, &residents_relation, house) == 0 ||
           home_has_room(s->w, house, family_size(s->w, s->c));
}

// Newcomers, and kinds without families, share a house with their like.
static bool takes_lodgers(const seeker *s, entity_id house, const void *context)
{
    const creature *head = head_of(s->w, house);
    return !person_is_settled(s->w, head) && !person_partner(s->w, head) &&
           fits_family(s, house, context);
}

static entity_id nearest_house(world *w, const creature *c, int32_t among,
                               bool (*accept)(const seeker *, entity_id, const void *))
{
    seeker s;
    if (index_count(w, &house_channel, among) == 0 || !seeker_from(w, c, c->workplace, &s)) {
        return 0;
    }
    int32_t radius = accept == takes_lodgers ? LODGING_RADIUS : 0;
    return search_nearest(&s, &(search){&house_channel, among, radius, .accept = accept});
}

// The other parent, an adult of the same house, or else the nearest household with room.
static const creature *find_guardian(world *w, const creature *c)
{
    for (int32_t i = 0; i < PARENT_COUNT; i++) {
        const creature *parent = person_get(w, person_of(w, c)->ancestors[i]);
        if (parent && !person_is_minor(w, parent)) {
            return parent;
        }
    }
    const creature *head = head_of(w, c->home);
    if (head || (c->home && !person_is_settled(w, c))) {
        return head;
    }
    return head_of(w, nearest_house(w, c, HOUSE_WITH_ROOM, fits_family));
}

static void place_minor(world *w, creature *c)
{
    const creature *guardian = creature_get(w, person_of(w, c)->guardian);
    if (!guardian && (guardian = find_guardian(w, c)) != NULL) {
        relation_set(w, &wards_relation, c->id, guardian->id);
    }
    if (guardian && guardian->home && (!c->home || person_is_settled(w, c))) {
        creature_set_home(w, c, guardian->home);
    } else if (!guardian && !c->home) {
        creature_set_home(w, c, nearest_house(w, c, HOUSE_FREE, fits_family));
    }
}

static void house_adult(world *w, creature *c)
{
    const creature *partner = person_partner(w, c);
    entity_id house =
        partner && partner->home ? partner->home : nearest_house(w, c, HOUSE_FREE, fits_family);
    if (!house && !partner && !person_is_settled(w, c)) {
        house = nearest_house(w, c, HOUSE_WITH_ROOM, takes_lodgers);
    }
    if (house) {
        family_move(w, c, house);
    }
}

static void look_for_home(world *w, entity_id id)
{
    creature *c = creature_get(w, id);
    if (!c->home) {
        (person_is_minor(w, c) ? place_minor : house_adult)(w, c);
    }
    if (!c->home) {
        timer_start(w, &lodging_timer, id,
                    ticks_per_hour(w) - clock_time_of(w, id) % ticks_per_hour(w));
    }
}

static bool is_losing_home(world *w, const creature *c, seeker *s)
{
    const building *home = building_get(w, c->home);
    return seeker_from(w, c, 0, s) && (!place_connected(s, c->home) || home->untouched);
}

// Nobody can stock a home that they cannot reach, or keep one that is to be pulled down. A couple
// goes only together, or each would pull the other back.
static bool leave_lost_home(world *w, creature *c)
{
    const creature *partner = person_partner(w, c);
    seeker s;
    if (!is_losing_home(w, c, &s) || (partner && !is_losing_home(w, partner, &(seeker){0}))) {
        return false;
    }
    entity_id house =
        search_nearest(&s, &(search){&house_channel, HOUSE_FREE, .accept = fits_family});
    if (house) {
        family_move(w, c, house);
    }
    return house != 0;
}

// The homeless look every hour, and so come before those who only want a house of their own.
static void hear_day(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    const creature *partner = person_partner(w, c);
    if (!c->home || creature_keeps_home(w, c) ||
        (!person_is_minor(w, c) && leave_lost_home(w, c))) {
        return;
    }
    if (person_is_minor(w, c)) {
        place_minor(w, c);
    } else if (!person_is_settled(w, c) || !couple_is_of_age(w, c)) {
        return;
    } else if (!home_is_kept_by(w, c)) {
        entity_id house = nearest_house(w, c, HOUSE_FREE, fits_family);
        if (house) {
            family_move(w, c, house);
            person_emit(w, c, "left_home", house);
        }
    } else if (partner && partner->home != c->home && person_is_settled(w, partner)) {
        family_move(w, c, c->home);
    }
}

static void list_house(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    int32_t beds = b ? building_def_of(w, b->type)->residents : 0;
    if (beds > 0) {
        bool is_open = building_is_in_use(w, b) && !b->untouched;
        bool has_room = is_open && link_count(w, &residents_relation, id) < beds;
        bool is_kept = head_of(w, id) != NULL;
        index_put(w, &house_channel, HOUSE_ANY, id, b->entrance, is_open);
        index_put(w, &house_channel, HOUSE_FREE, id, b->entrance, has_room && !is_kept);
        index_put(w, &house_channel, HOUSE_WITH_ROOM, id, b->entrance, has_room && is_kept);
    }
}

static void hear_creature(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    if (!c) {
        return;
    }
    list_house(w, n->other);
    list_house(w, c->home);
    if (c->home) {
        timer_stop(w, &lodging_timer, c->id);
    } else if (creature_is_townsfolk(w, c)) {
        timer_start(w, &lodging_timer, c->id, 1);
    }
}

static void hear_building(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    list_house(w, n->subject);
    if (b && b->state == THORP_DEMOLISHING && !b->untouched) {
        FOR_EACH_LINKED(w, &residents_relation, b->id, resident) {
            creature_set_home(w, creature_get(w, resident), 0);
        }
    }
}

static bool restore_homes(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        list_house(w, id);
    }
    return true;
}

static void count_households(const world *w, text *out)
{
    int32_t homeless = 0;
    int32_t households = 0;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const creature *c = creature_get(w, id);
        if (creature_is_townsfolk(w, c)) {
            homeless += !c->home;
            households += link_next(w, &residents_relation, c->home, 0) == id;
        }
    }
    json_write_integer(out, "homeless", homeless);
    json_write_integer(out, "households", households);
    json_write_integer(out, "free_houses", index_count(w, &house_channel, HOUSE_FREE));
}

static void survey_house_seekers(const world *w, text *out)
{
    int32_t waiting = 0;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const creature *c = creature_get(w, id);
        waiting += creature_is_townsfolk(w, c) && couple_is_of_age(w, c) && !home_is_kept_by(w, c);
    }
    json_write_integer(out, "house_seekers", waiting);
}

const mechanism home_mechanism = {
    .tables = LIST(table, &lodging_table),
    .channels = LIST(channel, &house_channel),
    .listeners =
        LISTENERS({&topic_created, hear_creature}, {&topic_home_changed, hear_creature},
                  {&topic_standing_changed, hear_creature}, {&topic_day_lived, hear_day},
                  {&topic_building_changed, hear_building}, {&topic_removing, hear_building}),
    .restore = restore_homes,
    .count = count_households,
    .survey = survey_house_seekers,
};
