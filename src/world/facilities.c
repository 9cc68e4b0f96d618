#include "world/facilities.h"

#include "world/items.h"

const section facility_section = {
    .name = "facilities",
    .noun = "facility",
    .shape = SHAPE(facility_def, KEY_CONDITIONS(facility_def, when)),
};

typedef struct offers_def {
    amount_list offers;
} offers_def;

static const section offers_section = {
    .extends = &building_section,
    .shape = SHAPE(offers_def, KEY(offers_def, offers, KEY_AMOUNTS, .section = &facility_section,
                                   .max = 10000)),
};

const channel facility_channel = {
    .name = "free places", .keyed_by = &facility_section, .per_key = 2};

typedef struct facility_row {
    int32_t taken;
} facility_row;

static const table facility_table = {
    .name = "facilities",
    .on = ON(BUILDING),
    .keyed_by = &facility_section,
    .size = sizeof(facility_row),
    .fields = FIELDS(FIELD(facility_row, taken, FIELD_NUMBER, .derived = true)),
};

static amount_list offers_of(const world *w, const building *b)
{
    return ((const offers_def *)rules_def(w->rules, &offers_section, b->type))->offers;
}

int32_t facility_places_left(const world *w, const building *b, int32_t facility)
{
    const facility_row *rows = part_of(w, &facility_table, b->id);
    return amount_list_get(offers_of(w, b), facility) - rows[facility].taken;
}

bool facility_is_free(const world *w, const building *b, int32_t facility, reasons *why)
{
    if (b->unsafe) {
        return REFUSE(why, WHY_BUILDING_UNSAFE, building_name(w, b));
    }
    if (!building_is_in_use(w, b) || facility_places_left(w, b, facility) <= 0) {
        return REFUSE(why, WHY_NO_FREE_PLACE, building_name(w, b),
                      rules_name(w->rules, &facility_section, facility));
    }
    const facility_def *def = rules_def(w->rules, &facility_section, facility);
    if (conditions_hold(w, &b->head, def->when, NULL)) {
        return true;
    }
    SAY(why, WHY_OUT_OF_USE, building_name(w, b),
        rules_name(w->rules, &facility_section, facility));
    bool in_use = conditions_hold(w, &b->head, def->when, why);
    SAY_END(why);
    return in_use;
}

static void list_facilities(world *w, const building *b)
{
    amount_list offers = offers_of(w, b);
    bool is_home = building_def_of(w, b->type)->residents > 0;
    for (int32_t i = 0; i < offers.count; i++) {
        int32_t facility = offers.items[i].name;
        index_put(w, &facility_channel, facility_key(facility, is_home), b->id, b->entrance,
                  building_is_in_use(w, b) && facility_places_left(w, b, facility) > 0);
    }
}

void facility_promise(world *w, const building *b, int32_t facility, int32_t change)
{
    facility_row *rows = part_of(w, &facility_table, b->id);
    rows[facility].taken += change;
    list_facilities(w, b);
}

static void relist_facilities(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (b) {
        list_facilities(w, b);
    }
}

static bool restore_facilities(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        list_facilities(w, building_get(w, id));
    }
    return true;
}

static bool audit_facilities(const world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        const building *b = building_get(w, id);
        for (int32_t facility = rules_count(w->rules, &facility_section); facility > 0;
             facility--) {
            if (facility_places_left(w, b, facility) < 0) {
                text_format(problem, "a %s in building %lld is promised twice",
                            rules_name(w->rules, &facility_section, facility), (long long)id);
                return false;
            }
        }
    }
    return true;
}

const mechanism facility_mechanism = {
    .sections = LIST(section, &facility_section, &offers_section),
    .tables = LIST(table, &facility_table),
    .channels = LIST(channel, &facility_channel),
    .listeners = LISTENERS({&topic_building_changed, relist_facilities},
                           {&topic_removing, relist_facilities}),
    .restore = restore_facilities,
    .audit = audit_facilities,
};
