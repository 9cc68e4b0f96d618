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
    walk_out(t, land);
    return true;
}

void survey_free(survey *land)
{
    free(land->plots);
    free(land->cells);
}
