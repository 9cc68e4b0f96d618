// Reads the land within reach, and how far each cell is from the heart on foot.
#include "survey.h"

#include <stdlib.h>

static thorp_rect area_within_reach(const turn *t)
{
    int32_t reach = steward_reach(t);
    int32_t left = t->heart.x > reach ? t->heart.x - reach : 0;
    int32_t top = t->heart.y > reach ? t->heart.y - reach : 0;
    int32_t right = t->heart.x + reach < t->town.width ? t->heart.x + reach + 1 : t->town.width;
    int32_t bottom = t->heart.y + reach < t->town.height ? t->heart.y + reach + 1 : t->town.height;
    return (thorp_rect){left, top, right - left, bottom - top};
}

static void mark_lane(survey *land, thorp_cell built)
{
    for (int32_t i = 0; i < 9; i++) {
        thorp_cell at = {built.x - 1 + i % 3, built.y - 1 + i / 3};
        if (survey_covers(land, at)) {
            land->plots[survey_offset(land, at)].beside_building = true;
        }
    }
}

static void read_plot(const turn *t, survey *land, thorp_cell at)
{
    plot *p = &land->plots[survey_offset(land, at)];
    p->terrain = (uint8_t)thorp_world_terrain(t->world, at);
    p->open = thorp_world_connected(t->world, at, at);
    if (thorp_world_building_at(t->world, at)) {
        mark_lane(land, at);
    }
}

// The first terrain is the plain ground, which a job lays to take a road away.
static void mark_roads(turn *t, survey *land)
{
    bool is_road[UINT8_MAX + 1] = {0};
    for (int32_t job = thorp_rules_count(t->rules, "jobs"); job > 0; job--) {
        int32_t laid =
            steward_name(t->rules, "terrain", thorp_rules_resolved(t->rules, "jobs", job), "lays");
        is_road[laid] = laid > 1;
    }
    for (int32_t i = 0; i < land->area.width * land->area.height; i++) {
        land->plots[i].road = is_road[land->plots[i].terrain];
    }
    int32_t count = thorp_world_orders(t->world, land->area, NULL, 0, sizeof(thorp_entity));
    thorp_entity *jobs = steward_allocate(t, (size_t)count, sizeof *jobs);
    count = jobs ? thorp_world_orders(t->world, land->area, jobs, count, sizeof *jobs) : 0;
    for (int32_t i = 0; i < count; i++) {
        if (thorp_json_get(thorp_rules_resolved(t->rules, "jobs", jobs[i].type), "lays")) {
            land->plots[survey_offset(land, (thorp_cell){jobs[i].area.x, jobs[i].area.y})].road =
                true;
        }
    }
    free(jobs);
}

static void step_to(survey *land, thorp_cell at, int32_t steps)
{
    plot *p = survey_covers(land, at) ? &land->plots[survey_offset(land, at)] : NULL;
    if (p && p->open && !p->steps) {
        p->steps = steps;
        land->cells[land->cell_count++] = at;
    }
}

// A bank across a river is near in a straight line, and far on foot.
static void walk_out(const turn *t, survey *land)
{
    step_to(land, t->heart, 1);
    for (int32_t i = 0; i < land->cell_count; i++) {
        thorp_cell at = land->cells[i];
        int32_t steps = land->plots[survey_offset(land, at)].steps + 1;
        step_to(land, (thorp_cell){at.x, at.y + 1}, steps);
        step_to(land, (thorp_cell){at.x + 1, at.y}, steps);
        step_to(land, (thorp_cell){at.x - 1, at.y}, steps);
        step_to(land, (thorp_cell){at.x, at.y - 1}, steps);
    }
}

static void keep_vacant(const turn *t, survey *land)
{
    street_grid streets = steward_streets(t);
    int32_t kept = 0;
    for (int32_t i = 0; i < land->cell_count; i++) {
        thorp_cell at = land->cells[i];
        plot *p = &land->plots[survey_offset(land, at)];
        p->vacant = !p->beside_building && !p->road && !steward_is_street(t, streets, at);
        if (p->vacant) {
            land->cells[kept++] = at;
        }
    }
    land->cell_count = kept;
}

bool survey_take(turn *t, survey *land)
{
    if (land->plots) {
        return land->cells != NULL;
    }
    land->area = area_within_reach(t);
    size_t size = (size_t)land->area.width * (size_t)land->area.height;
    land->plots = steward_allocate(t, size, sizeof *land->plots);
    land->cells = land->plots ? steward_allocate(t, size, sizeof *land->cells) : NULL;
    if (!land->cells) {
        return false;
    }
    for (int32_t y = 0; y < land->area.height; y++) {
        for (int32_t x = 0; x < land->area.width; x++) {
            read_plot(t, land, (thorp_cell){land->area.x + x, land->area.y + y});
        }
    }
    mark_roads(t, land);
    walk_out(t, land);
    keep_vacant(t, land);
    return true;
}

void survey_free(survey *land)
{
    free(land->plots);
    free(land->cells);
}
