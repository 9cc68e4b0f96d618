// Where the steward builds: near the town's heart, or among whatever the building needs or serves.
#include "survey.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LARGEST_SIDE = 256,
    TERRAIN_TYPES = 256,
    // A place this far from the heart must have twice the attractions of one at the heart.
    DOUBLING_DISTANCE = 30,
    DOOR_SOUTH = 0,
    DOOR_NORTH = 2,
};

typedef struct search {
    turn *turn;
    const survey *land;
    const thorp_json *entry, *def;
    int32_t type;
    thorp_cell size;
    int32_t radius;
    bool shores[TERRAIN_TYPES], needs_shore; // by the type's "beside"
    // Over the survey's cells. Each is first marked with ones, and then summed up.
    int32_t *obstacles, *attractions;
} search;

static int32_t up_to(int64_t number, int32_t most)
{
    return number < most ? (int32_t)number : most;
}

static thorp_rect square_around(thorp_cell middle, int32_t radius)
{
    return (thorp_rect){middle.x - radius, middle.y - radius, 2 * radius + 1, 2 * radius + 1};
}

// Each cell becomes the sum of all that are neither below it nor right of it.
static void sum_up(const survey *land, int32_t *cells)
{
    size_t width = (size_t)land->area.width;
    for (size_t y = 0; y < (size_t)land->area.height; y++) {
        int32_t row = 0;
        for (size_t at = y * width; at < (y + 1) * width; at++) {
            row += cells[at];
            cells[at] = row + (y > 0 ? cells[at - width] : 0);
        }
    }
}

static int32_t sum_to(const survey *land, const int32_t *sums, int32_t x, int32_t y)
{
    thorp_cell at = {up_to(x, land->area.x + land->area.width - 1),
                     up_to(y, land->area.y + land->area.height - 1)};
    return survey_covers(land, at) ? sums[survey_offset(land, at)] : 0;
}

static int32_t sum_within(const survey *land, const int32_t *sums, thorp_rect r)
{
    int32_t right = r.x + r.width - 1;
    int32_t bottom = r.y + r.height - 1;
    return sum_to(land, sums, right, bottom) - sum_to(land, sums, r.x - 1, bottom) -
           sum_to(land, sums, right, r.y - 1) + sum_to(land, sums, r.x - 1, r.y - 1);
}

static bool suits(const search *s, int32_t terrain)
{
    const thorp_json *on = thorp_json_get(s->def, "on");
    return thorp_json_at(on, 0)
               ? steward_lists(s->turn, on, "terrain", terrain)
               : thorp_json_type(thorp_json_get(
                     thorp_rules_resolved(s->turn->rules, "terrain", terrain), "buildable")) ==
                     THORP_JSON_TRUE;
}

static void mark_obstacles(search *s)
{
    const turn *t = s->turn;
    bool suitable[TERRAIN_TYPES] = {0};
    for (int32_t i = up_to(thorp_rules_count(t->rules, "terrain"), TERRAIN_TYPES - 1); i > 0; i--) {
        suitable[i] = suits(s, i);
        s->shores[i] = steward_lists(t, thorp_json_get(s->def, "beside"), "terrain", i);
        s->needs_shore = s->needs_shore || s->shores[i];
    }
    for (int32_t i = s->land->area.width * s->land->area.height - 1; i >= 0; i--) {
        s->obstacles[i] = !s->land->plots[i].vacant || !suitable[s->land->plots[i].terrain];
    }
    sum_up(s->land, s->obstacles);
}

static void mark_terrain(search *s, const thorp_json *names)
{
    const turn *t = s->turn;
    bool attractive[TERRAIN_TYPES] = {0};
    for (int32_t i = up_to(thorp_rules_count(t->rules, "terrain"), TERRAIN_TYPES - 1); i > 0; i--) {
        attractive[i] = steward_lists(t, names, "terrain", i);
    }
    for (int32_t i = s->land->area.width * s->land->area.height - 1; i >= 0; i--) {
        s->attractions[i] = attractive[s->land->plots[i].terrain];
    }
}

static void mark_plants(search *s, const thorp_json *names)
{
    turn *t = s->turn;
    int32_t types = thorp_rules_count(t->rules, "plants");
    bool *wanted = steward_allocate(t, (size_t)types, sizeof *wanted);
    for (int32_t type = 1; wanted && type <= types; type++) {
        wanted[type] = steward_lists(t, names, "plants", type);
    }
    int32_t count = 0;
    thorp_entity *seen = wanted ? steward_look(t, s->land->area, &count) : NULL;
    for (int32_t i = 0; i < count; i++) {
        thorp_cell at = {seen[i].area.x, seen[i].area.y};
        if (thorp_id_kind(seen[i].id) == THORP_PLANT && wanted[seen[i].type] &&
            survey_covers(s->land, at) && s->land->plots[survey_offset(s->land, at)].steps) {
            s->attractions[survey_offset(s->land, at)] = 1;
        }
    }
    free(seen);
    free(wanted);
}

static void unmark(search *s, thorp_rect area)
{
    thorp_rect land = s->land->area;
    int32_t right = up_to(area.x + area.width, land.x + land.width);
    int32_t bottom = up_to(area.y + area.height, land.y + land.height);
    for (int32_t y = area.y > land.y ? area.y : land.y; y < bottom; y++) {
        for (int32_t x = area.x > land.x ? area.x : land.x; x < right; x++) {
            s->attractions[survey_offset(s->land, (thorp_cell){x, y})] = 0;
        }
    }
}

// What another building of the type already has within its radius does not attract.
static void mark_buildings(search *s)
{
    const turn *t = s->turn;
    const thorp_json *served = thorp_json_get(s->entry, "near_buildings");
    for (int32_t i = 0; served && i < t->building_count; i++) {
        const thorp_entity *b = &t->buildings[i];
        if (survey_covers(s->land, b->entrance) && steward_lists(t, served, "buildings", b->type)) {
            s->attractions[survey_offset(s->land, b->entrance)] = 1;
        }
    }
    for (int32_t i = 0; i < t->building_count; i++) {
        if (t->buildings[i].type == s->type) {
            unmark(s, square_around(t->buildings[i].entrance, s->radius));
        }
    }
}

// The cells round an area, clockwise from its upper left corner.
static thorp_cell ring_cell(thorp_rect area, int32_t index)
{
    int32_t across = area.width + 1;
    int32_t half = across + area.height + 1;
    int32_t along = index % half;
    thorp_cell step = {along < across ? along : across, along < across ? 0 : along - across};
    return index / half % 2 == 0
               ? (thorp_cell){area.x - 1 + step.x, area.y - 1 + step.y}
               : (thorp_cell){area.x + area.width - step.x, area.y + area.height - step.y};
}

// A building cuts no way off if the open cells round it form one unbroken lane.
static bool has_lane(const search *s, thorp_rect area)
{
    int32_t length = 2 * (area.width + area.height + 2);
    int32_t lanes = 0;
    bool has_shore = false;
    bool was_open = true;
    for (int32_t i = 0; i <= length; i++) {
        thorp_cell at = ring_cell(area, i);
        if (!survey_covers(s->land, at)) {
            return false;
        }
        const plot *p = &s->land->plots[survey_offset(s->land, at)];
        has_shore = has_shore || s->shores[p->terrain];
        lanes += p->open && !was_open;
        was_open = p->open;
    }
    return lanes <= 1 && (has_shore || !s->needs_shore);
}

static bool is_allowed(const search *s, thorp_rect area, int32_t rotation, char *command)
{
    quoted name = steward_quote(s->turn, "buildings", s->type);
    snprintf(command, STEWARD_COMMAND_SIZE,
             "{\"do\":\"build\",\"type\":%s,\"at\":[%d,%d],\"size\":[%d,%d],\"rotation\":%d}",
             name.text, area.x, area.y, area.width, area.height, rotation);
    return thorp_world_preview(s->turn->world, command, NULL) == THORP_OK;
}

static bool write_order(const search *s, thorp_rect area, char *command)
{
    return is_allowed(s, area, DOOR_SOUTH, command) || is_allowed(s, area, DOOR_NORTH, command);
}

static thorp_rect area_around(const search *s, thorp_cell middle)
{
    return (thorp_rect){middle.x - s->size.x / 2, middle.y - s->size.y / 2, s->size.x, s->size.y};
}

static bool has_room(const search *s)
{
    for (int32_t i = 0; i < s->land->cell_count; i++) {
        thorp_rect area = area_around(s, s->land->cells[i]);
        if (sum_within(s->land, s->obstacles, area) == 0 && has_lane(s, area)) {
            return true;
        }
    }
    return false;
}

static bool try_places(const search *s, char *command)
{
    const survey *land = s->land;
    int32_t enough =
        up_to(steward_number(s->entry, "enough"), sum_within(land, s->attractions, land->area));
    int64_t away = steward_number(s->entry, "away");
    int64_t best = 0;
    thorp_rect chosen = {0};
    for (int32_t i = 0; i < land->cell_count; i++) {
        thorp_cell middle = land->cells[i];
        thorp_rect area = area_around(s, middle);
        int32_t straight = steward_distance(middle, s->turn->heart);
        int32_t walk = land->plots[survey_offset(land, middle)].steps * 3 / 4;
        int64_t most = (int64_t)(1 + enough) * STEWARD_LARGEST_NUMBER / (DOUBLING_DISTANCE + walk);
        if (most <= best) {
            break;
        }
        if (straight < away || sum_within(land, s->obstacles, area) > 0) {
            continue;
        }
        int32_t near = sum_within(land, s->attractions, square_around(middle, s->radius));
        int64_t worth = (int64_t)(1 + up_to(near, enough)) * STEWARD_LARGEST_NUMBER /
                        (DOUBLING_DISTANCE + (straight > walk ? straight : walk));
        if (worth > best && has_lane(s, area) && write_order(s, area, command)) {
            best = worth;
            chosen = area;
        }
    }
    return best > 0 && write_order(s, chosen, command);
}

static int32_t side(const search *s, int32_t axis)
{
    const thorp_json *size = thorp_json_get(s->entry, "size");
    size = thorp_json_at(size, 0) ? size : thorp_json_get(s->def, "size");
    int64_t cells = thorp_json_scaled(thorp_json_at(size, axis), 1, 1);
    return cells > 1 ? up_to(cells, LARGEST_SIDE) : 1;
}

bool steward_choose_site(turn *t, const survey *land, const thorp_json *entry, int32_t type,
                         char *command)
{
    search s = {t, land, entry, thorp_rules_resolved(t->rules, "buildings", type), .type = type};
    s.size = (thorp_cell){side(&s, 0), side(&s, 1)};
    s.radius = up_to(steward_number(entry, "radius"), LARGEST_SIDE);
    size_t cells = (size_t)land->area.width * (size_t)land->area.height;
    s.obstacles = steward_allocate(t, cells, sizeof *s.obstacles);
    s.attractions = steward_allocate(t, cells, sizeof *s.attractions);
    bool found = false;
    if (s.obstacles && s.attractions) {
        mark_obstacles(&s);
        found = has_room(&s);
    }
    if (found) {
        mark_terrain(&s, thorp_json_get(entry, "near_terrain"));
        if (thorp_json_get(entry, "near")) {
            mark_plants(&s, thorp_json_get(entry, "near"));
        }
        mark_buildings(&s);
        sum_up(land, s.attractions);
        found = try_places(&s, command);
    }
    free(s.obstacles);
    free(s.attractions);
    return found;
}
