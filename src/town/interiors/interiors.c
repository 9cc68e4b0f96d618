// What content says about rooms, and keeping the map of them up to date.
#include "town/interiors/interiors.h"

#include "world/creature.h"
#include "world/stock.h"

#include <string.h>

const section room_rules_section = {
    .name = "rooms",
    .noun = "rooms",
    .single = true,
    .shape = SHAPE(
        room_rules,
        KEY(room_rules, most_cells, KEY_NUMBER, .min = 1, .max = 16384, .fallback = 1024),
        KEY(room_rules, roomy_cells, KEY_NUMBER, .min = 1, .max = 100, .fallback = 20),
        KEY(room_rules, temperature, KEY_NAME, .section = &attribute_section),
        KEY(room_rules, steady_warmth, KEY_NUMBER, .min = -10000, .max = 10000, .fallback = 10),
        KEY(room_rules, most_warmth, KEY_NUMBER, .min = -10000, .max = 10000, .fallback = 21),
        KEY(room_rules, roof_leak, KEY_NUMBER, .max = 100, .fallback = 20)),
};

typedef struct requirement {
    name_list structures, buildings;
    int32_t at_least;
} requirement;

typedef struct role_def {
    LIST_OF(requirement) with;
    bool owned;
} role_def;

const section role_section = {
    .name = "room_roles",
    .noun = "room role",
    .shape = SHAPE(
        role_def,
        KEY(role_def, with, KEY_LIST,
            .shape = SHAPE(
                requirement, KEY(requirement, structures, KEY_NAMES, .section = &structure_section),
                KEY(requirement, buildings, KEY_NAMES, .section = &building_section),
                KEY(requirement, at_least, KEY_NUMBER, .min = 1, .max = 10000, .fallback = 1))),
        KEY(role_def, owned, KEY_BOOL)),
};

const section comfort_section = {
    .extends = &structure_section,
    .shape = SHAPE(comfort_def, KEY(comfort_def, beauty, KEY_NUMBER, .min = -1000, .max = 1000),
                   KEY(comfort_def, leak, KEY_NUMBER, .max = 100),
                   KEY(comfort_def, heat, KEY_NUMBER, .max = 100000),
                   KEY(comfort_def, heats_while, KEY_NAME, .section = &status_section)),
};

static const section airy_terrain_section = {
    .extends = &terrain_section,
    .shape = SHAPE(bool, {.name = "airy", .type = KEY_BOOL}),
};

static const section material_beauty_section = {
    .extends = &material_section,
    .shape = SHAPE(int32_t, {.name = "beauty", .type = KEY_NUMBER, .max = 1000, .fallback = 100}),
};

// Each grade of quality adds a quarter.
int32_t structure_beauty(const world *w, structure s)
{
    int32_t percent = *(const int32_t *)rules_def(w->rules, &material_beauty_section, s.material);
    return comfort_def_of(w, s.type)->beauty * percent * (4 + s.quality) / 4;
}

bool rooms_are_on(const world *w)
{
    return rules_count(w->rules, &role_section) > 0 ||
           rules_count(w->rules, &structure_section) > 0;
}

bool terrain_encloses(const world *w, int32_t terrain)
{
    return terrain_def_of(w, terrain)->blocks &&
           !*(const bool *)rules_def(w->rules, &airy_terrain_section, terrain);
}

// A building that is solid and has no door is a wall.
bool building_encloses(const world *w, const building *b)
{
    const building_def *def = b && b->state != THORP_SITE ? building_def_of(w, b->type) : NULL;
    return def && !def->walkable && !def->door;
}

static bool is_met(const world *w, const room *r, const requirement *wanted)
{
    int32_t count = 0;
    for (int32_t i = 0; i < r->furnishings.count; i++) {
        const furnishing *f = &r->furnishings.items[i];
        const building *b = building_get(w, f->building);
        count += name_list_has(wanted->structures, f->structure) ||
                 (b && name_list_has(wanted->buildings, b->type));
    }
    return count >= wanted->at_least;
}

int32_t room_find_role(const world *w, const room *r)
{
    for (int32_t role = 1; role <= rules_count(w->rules, &role_section); role++) {
        const role_def *def = rules_def(w->rules, &role_section, role);
        int32_t met = 0;
        while (met < def->with.count && is_met(w, r, &def->with.items[met])) {
            met++;
        }
        if (met == def->with.count) {
            return role;
        }
    }
    return 0;
}

static room_map *map_of_rooms(const world *w)
{
    return world_cache(w, &room_mechanism);
}

const room_map *rooms_of(const world *w)
{
    return map_of_rooms(w);
}

const room *room_at(const world *w, cell at)
{
    return room_map_at(rooms_of(w), w, at);
}

static bool can_be_owned(const world *w, const room *r)
{
    return ((const role_def *)rules_def(w->rules, &role_section, r->role))->owned;
}

entity_id room_owner(const world *w, const room *r)
{
    const furnishing *first = NULL;
    for (int32_t i = 0; can_be_owned(w, r) && i < r->furnishings.count; i++) {
        const furnishing *f = &r->furnishings.items[i];
        if (f->building && link_count(w, &residents_relation, f->building) > 0 &&
            (!first || cell_is_before(f->at, first->at))) {
            first = f;
        }
    }
    return first ? link_next(w, &residents_relation, first->building, 0) : 0;
}

bool room_is_owned_by(const world *w, const room *r, entity_id id)
{
    const creature *c = creature_get(w, id);
    const building *home = c ? building_get(w, c->home) : NULL;
    return home && can_be_owned(w, r) && room_at(w, home->at) == r;
}

int32_t room_quality(const world *w, const room *r)
{
    int32_t roomy = room_rules_of(w)->roomy_cells;
    return clamp_i32(min_i32(r->cells, roomy) + r->beauty * roomy / max_i32(r->cells, roomy) / 100,
                     0, 100);
}

static int64_t heat_of(const world *w, const room *r)
{
    int64_t heat = 0;
    for (int32_t i = 0; i < r->furnishings.count; i++) {
        const comfort_def *def = comfort_def_of(w, r->furnishings.items[i].structure);
        bool is_lit = !def->heats_while ||
                      status_holds(w, r->furnishings.items[i].building, def->heats_while);
        heat += is_lit ? def->heat : 0;
    }
    return heat;
}

int32_t warmth_at(const world *w, cell at)
{
    const room_rules *rule = room_rules_of(w);
    const room *r = room_at(w, at);
    int64_t outside =
        rule->temperature ? attribute_of(w, TOWN_ID, rule->temperature) : rule->steady_warmth;
    int32_t exposure = cell_floor(at) > 0 ? 0
                       : r                ? min_i32(100, rule->roof_leak + r->leaks / r->sides)
                                          : 100;
    int64_t unheated = rule->steady_warmth + (outside - rule->steady_warmth) * exposure / 100;
    int64_t heated = r ? unheated + heat_of(w, r) / r->cells : unheated;
    return clamp_i32(heated, INT32_MIN, max_i32((int32_t)unheated, rule->most_warmth));
}

static void hear_terrain_changed(world *w, const notice *n)
{
    if (rect_area(n->area) == 1) {
        room_map_review_ground(map_of_rooms(w), w, &w->heap, rect_cell(n->area, 0));
    } else {
        room_map_review(map_of_rooms(w), w, &w->heap, n->area);
    }
}

static void hear_structures_changed(world *w, const notice *n)
{
    room_map_review(map_of_rooms(w), w, &w->heap, n->area);
}

static void hear_building(world *w, const notice *n)
{
    const building *b = rooms_of(w)->squares ? building_get(w, n->subject) : NULL;
    if (b && (building_encloses(w, b) || room_at(w, b->at))) {
        room_map_review(map_of_rooms(w), w, &w->heap, building_area(b));
    }
}

static bool restore_rooms(world *w, text *problem)
{
    (void)problem;
    if (rooms_are_on(w) && !rooms_of(w)->squares) {
        room_map_survey(map_of_rooms(w), w, &w->heap);
    }
    return true;
}

// A new world is surveyed once, when its land has been laid.
static void hear_committed(world *w, const notice *n)
{
    (void)n;
    restore_rooms(w, NULL);
}

static bool rooms_agree(const room *a, const room *b)
{
    return a && b && a->cells == b->cells && cell_equal(a->first, b->first) &&
           memcmp(&a->bounds, &b->bounds, sizeof a->bounds) == 0 && a->role == b->role &&
           a->beauty == b->beauty && a->sides == b->sides && a->leaks == b->leaks &&
           a->furnishings.count == b->furnishings.count;
}

// Whether each room of `some` is in `others` too.
static bool all_agree(const world *w, const room_map *some, const room_map *others, text *problem)
{
    for (int32_t i = 0; i < some->rooms.count; i++) {
        const room *r = &some->rooms.items[i];
        if (r->cells > 0 && !rooms_agree(r, room_map_at(others, w, r->first))) {
            text_format(problem, "the room at [%d, %d, %d] is not as a fresh survey finds it",
                        r->first.x, cell_row(r->first), cell_floor(r->first));
            return false;
        }
    }
    return true;
}

static bool audit_rooms(const world *w, text *problem)
{
    if (!rooms_of(w)->squares) {
        return true;
    }
    heap h = heap_make(&w->heap.allocator);
    room_map fresh = {0};
    room_map_survey(&fresh, w, &h);
    bool sound = h.failed || (all_agree(w, rooms_of(w), &fresh, problem) &&
                              all_agree(w, &fresh, rooms_of(w), problem));
    room_map_free(&fresh, w, &h);
    return sound;
}

static void release_rooms(world *w, void *cache)
{
    room_map_free(cache, w, &w->heap);
}

const mechanism room_mechanism = {
    .sections = LIST(section, &room_rules_section, &role_section, &comfort_section,
                     &airy_terrain_section, &material_beauty_section),
    .listeners =
        LISTENERS({&topic_terrain_changed, hear_terrain_changed},
                  {&topic_structures_changed, hear_structures_changed},
                  {&topic_building_changed, hear_building}, {&topic_removing, hear_building},
                  {&topic_map_committed, hear_committed}),
    .cache_size = sizeof(room_map),
    .release = release_rooms,
    .restore = restore_rooms,
    .audit = audit_rooms,
};
