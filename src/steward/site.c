// Where the steward builds: near the town's heart, or among the plants that a workplace needs.
#include "turn.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    USUAL_REACH = 60,
    USUAL_RADIUS = 20,
    LONGEST_REACH = 256,
    // Places among plants are tried on a coarser grid, since each is compared with every plant.
    PLANT_SEARCH_STRIDE = 3,
    // A place this far from the heart must have twice the plants of one at the heart.
    DOUBLING_DISTANCE = 20,
};

typedef struct search {
    turn *turn;
    int32_t type;
    char name[STEWARD_NAME_SIZE];
    thorp_cell heart, size;
    int32_t reach, radius;
    thorp_cell *plants; // those that no building of this type has within its radius yet
    size_t plant_count;
} search;

static int32_t cells_up_to(int64_t cells, int32_t most)
{
    return cells < most ? (int32_t)cells : most;
}

// A diagonal step counts one and a half.
static int32_t distance(thorp_cell a, thorp_cell b)
{
    int32_t across = abs(a.x - b.x);
    int32_t down = abs(a.y - b.y);
    return across > down ? across + down / 2 : down + across / 2;
}

// The door of the first building that has an open one, or else where the first creature stands.
static thorp_cell find_heart(const thorp_world *world)
{
    thorp_entity e;
    for (thorp_id id = thorp_world_next(world, THORP_BUILDING, 0); id;
         id = thorp_world_next(world, THORP_BUILDING, id)) {
        thorp_world_entity(world, id, &e, sizeof e);
        if (thorp_world_connected(world, e.entrance, e.entrance)) {
            return e.entrance;
        }
    }
    thorp_world_entity(world, thorp_world_next(world, THORP_CREATURE, 0), &e, sizeof e);
    return (thorp_cell){e.area.x, e.area.y};
}

static void drop_plants_near(search *s, thorp_cell at)
{
    size_t kept = 0;
    for (size_t i = 0; i < s->plant_count; i++) {
        if (distance(s->plants[i], at) > s->radius) {
            s->plants[kept++] = s->plants[i];
        }
    }
    s->plant_count = kept;
}

static void gather_plants(search *s, int32_t plant_type)
{
    const thorp_world *world = s->turn->world;
    int32_t far = s->reach + s->radius;
    thorp_rect area = {s->heart.x - far, s->heart.y - far, 2 * far + 1, 2 * far + 1};
    int32_t count = thorp_world_view(world, area, NULL, 0, sizeof(thorp_entity));
    thorp_entity *seen = steward_allocate(s->turn, (size_t)count, sizeof *seen);
    s->plants = seen ? steward_allocate(s->turn, (size_t)count, sizeof *s->plants) : NULL;
    count = s->plants ? thorp_world_view(world, area, seen, count, sizeof *seen) : 0;
    for (int32_t i = 0; s->plants && i < count; i++) {
        thorp_cell at = {seen[i].area.x, seen[i].area.y};
        if (thorp_id_kind(seen[i].id) == THORP_PLANT && seen[i].type == plant_type &&
            thorp_world_connected(world, at, s->heart)) {
            s->plants[s->plant_count++] = at;
        }
    }
    for (int32_t i = 0; s->plants && i < count; i++) {
        if (thorp_id_kind(seen[i].id) == THORP_BUILDING && seen[i].type == s->type) {
            drop_plants_near(s, seen[i].entrance);
        }
    }
    free(seen);
}

// Higher is better. A sum, so the order in which the plants were seen does not matter.
static int64_t score(const search *s, thorp_cell middle)
{
    int64_t worth = 1;
    for (size_t i = 0; s->plants && i < s->plant_count; i++) {
        int32_t nearness = s->radius - distance(s->plants[i], middle);
        worth += nearness > 0 ? nearness : 0;
    }
    return worth * STEWARD_LARGEST_NUMBER / (DOUBLING_DISTANCE + distance(middle, s->heart));
}

// With a free lane all round it, a building cannot cut any way off.
static bool has_lane(const search *s, thorp_cell corner)
{
    for (int32_t y = -1; y <= s->size.y; y++) {
        bool edge = y == -1 || y == s->size.y;
        for (int32_t x = -1; x <= s->size.x; x += edge ? 1 : s->size.x + 1) {
            thorp_cell at = {corner.x + x, corner.y + y};
            if (thorp_world_building_at(s->turn->world, at) ||
                !thorp_world_connected(s->turn->world, at, s->heart)) {
                return false;
            }
        }
    }
    return true;
}

static void write_command(const search *s, thorp_cell corner, char *command)
{
    snprintf(command, STEWARD_COMMAND_SIZE, "{\"do\":\"build\",\"type\":%s,\"at\":[%d,%d]}",
             s->name, corner.x, corner.y);
}

static bool try_places(const search *s, int32_t stride, char *command)
{
    int64_t best = 0;
    for (int32_t y = s->heart.y - s->reach; y <= s->heart.y + s->reach; y += stride) {
        for (int32_t x = s->heart.x - s->reach; x <= s->heart.x + s->reach; x += stride) {
            thorp_cell corner = {x - s->size.x / 2, y - s->size.y / 2};
            int64_t worth = score(s, (thorp_cell){x, y});
            if (worth <= best || !has_lane(s, corner)) {
                continue;
            }
            char candidate[STEWARD_COMMAND_SIZE];
            write_command(s, corner, candidate);
            if (thorp_world_preview(s->turn->world, candidate, NULL) == THORP_OK) {
                best = worth;
                write_command(s, corner, command);
            }
        }
    }
    return best > 0;
}

bool steward_choose_site(turn *t, const thorp_json *entry, int32_t type, char *command)
{
    const thorp_json *size = thorp_json_get(thorp_rules_json(t->rules, "buildings", type), "size");
    search s = {t, type, .heart = find_heart(t->world)};
    s.size.x = (int32_t)thorp_json_scaled(thorp_json_at(size, 0), 1, 1);
    s.size.y = (int32_t)thorp_json_scaled(thorp_json_at(size, 1), 1, 1);
    s.reach = cells_up_to(steward_number(t->plan, "reach", USUAL_REACH), LONGEST_REACH);
    s.radius = cells_up_to(steward_number(entry, "radius", USUAL_RADIUS), LONGEST_REACH);
    thorp_json_quote(thorp_rules_name(t->rules, "buildings", type), s.name, sizeof s.name);
    int32_t plant_type = steward_name(t->rules, "plants", entry, "near");
    if (plant_type) {
        gather_plants(&s, plant_type);
    }
    bool found =
        t->result == THORP_OK && try_places(&s, s.plant_count ? PLANT_SEARCH_STRIDE : 1, command);
    free(s.plants);
    return found;
}
