// Work on the land itself: clearing plants for what they yield, and paving a grid of streets.
#include "turn.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LONGEST_REACH = 256,
    FIRST_LOOK = 16,
    RIPE = 1000,
};

static int32_t plan_cells(const turn *t, const char *key)
{
    int64_t cells = steward_number(t->plan, key);
    return cells < LONGEST_REACH ? (int32_t)cells : LONGEST_REACH;
}

int32_t steward_reach(const turn *t)
{
    return plan_cells(t, "reach");
}

static int32_t distance_from_heart(const turn *t, const thorp_entity *e)
{
    return steward_distance((thorp_cell){e->area.x, e->area.y}, t->heart);
}

// Moves the ripe plants of `type` that can be reached to the front, and counts them.
static int32_t keep_ripe(const turn *t, thorp_entity *seen, int32_t count, int32_t type)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        thorp_cell at = {seen[i].area.x, seen[i].area.y};
        if (thorp_id_kind(seen[i].id) == THORP_PLANT && seen[i].type == type &&
            seen[i].progress >= RIPE && thorp_world_connected(t->world, at, t->heart)) {
            seen[kept++] = seen[i];
        }
    }
    return kept;
}

// Ids break ties, so the order in which the plants were seen does not matter.
static void clear_nearest(turn *t, thorp_entity *plants, int32_t count, int64_t wanted)
{
    for (; count > 0 && wanted > 0; wanted--) {
        thorp_entity *nearest = plants;
        for (int32_t i = 1; i < count; i++) {
            int32_t further = distance_from_heart(t, &plants[i]) - distance_from_heart(t, nearest);
            if (further < 0 || (further == 0 && plants[i].id < nearest->id)) {
                nearest = &plants[i];
            }
        }
        steward_order(t, "{\"do\":\"clear\",\"target\":%" PRIu64 "}", nearest->id);
        *nearest = plants[--count];
    }
}

// The same plants stay the nearest until they are gone, so unfinished orders do not pile up.
static void clear_some(turn *t, int32_t type, int64_t wanted)
{
    int32_t reach = steward_reach(t);
    for (int32_t far = FIRST_LOOK; type && wanted > 0; far *= 2) {
        far = far < reach ? far : reach;
        int32_t count = 0;
        thorp_rect area = {t->heart.x - far, t->heart.y - far, 2 * far + 1, 2 * far + 1};
        thorp_entity *seen = steward_look(t, area, &count);
        count = keep_ripe(t, seen, count, type);
        if (count >= wanted || far == reach) {
            clear_nearest(t, seen, count, wanted);
            wanted = 0;
        }
        free(seen);
    }
}

void steward_clear(turn *t)
{
    const thorp_json *entries = thorp_json_get(t->plan, "clear");
    for (int32_t i = 0; i < thorp_json_count(entries); i++) {
        const thorp_json *entry = thorp_json_at(entries, i);
        clear_some(t, steward_name(t->rules, "plants", entry, "plant"), steward_wanted(t, entry));
    }
}

// The grid is fixed to the middle of the map, so it stays where it is if the heart moves.
static bool is_on_grid(int32_t coordinate, int32_t map_length, int32_t spacing)
{
    return spacing > 0 && (coordinate - map_length / 2) % spacing == 0;
}

street_grid steward_streets(const turn *t)
{
    return (street_grid){plan_cells(t, "street_spacing"), plan_cells(t, "street_reach")};
}

bool steward_is_street(const turn *t, street_grid grid, thorp_cell at)
{
    return (is_on_grid(at.x, t->town.width, grid.spacing) ||
            is_on_grid(at.y, t->town.height, grid.spacing)) &&
           steward_distance(at, t->heart) <= grid.reach;
}

static bool awaits_paving(const turn *t, const thorp_json *job, thorp_cell at)
{
    int32_t terrain = thorp_world_terrain(t->world, at);
    return steward_lists(t, thorp_json_get(job, "over"), "terrain", terrain) &&
           !thorp_world_building_at(t->world, at) && thorp_world_connected(t->world, at, t->heart);
}

// Orders each unpaved stretch of the line that passes `middle`, going by `step`.
static void pave_line(turn *t, int32_t job, street_grid grid, thorp_cell middle, thorp_cell step)
{
    const thorp_json *def = thorp_rules_resolved(t->rules, "jobs", job);
    int32_t length = 0;
    for (int32_t i = -grid.reach; i <= grid.reach + 1; i++) {
        thorp_cell at = {middle.x + i * step.x, middle.y + i * step.y};
        if (steward_is_street(t, grid, at) && awaits_paving(t, def, at)) {
            length++;
        } else if (length > 0) {
            quoted name = steward_quote(t, "jobs", job);
            steward_order(t, "{\"do\":\"build_road\",\"type\":%s,\"rect\":[%d,%d,%d,%d]}",
                          name.text, at.x - length * step.x, at.y - length * step.y,
                          step.x ? length : 1, step.y ? length : 1);
            length = 0;
        }
    }
}

static void pave_streets(turn *t, int32_t job, street_grid grid)
{
    for (int32_t i = -grid.reach; i <= grid.reach; i++) {
        if (is_on_grid(t->heart.y + i, t->town.height, grid.spacing)) {
            pave_line(t, job, grid, (thorp_cell){t->heart.x, t->heart.y + i}, (thorp_cell){1, 0});
        }
        if (is_on_grid(t->heart.x + i, t->town.width, grid.spacing)) {
            pave_line(t, job, grid, (thorp_cell){t->heart.x + i, t->heart.y}, (thorp_cell){0, 1});
        }
    }
}

// An entry's amount is how far from the heart it paves.
void steward_pave(turn *t)
{
    const thorp_json *entries = thorp_json_get(t->plan, "paving");
    bool busy = steward_number(t->overview, "roadworks") > 0;
    for (int32_t i = 0; !busy && i < thorp_json_count(entries); i++) {
        const thorp_json *entry = thorp_json_at(entries, i);
        int32_t job = steward_name(t->rules, "jobs", entry, "job");
        int64_t wanted = steward_wanted(t, entry);
        street_grid grid = steward_streets(t);
        grid.reach = wanted < grid.reach ? (int32_t)wanted : grid.reach;
        if (job && wanted > 0) {
            pave_streets(t, job, grid);
        }
    }
}
