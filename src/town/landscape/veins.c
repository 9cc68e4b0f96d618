// Veins: seams of ore that wander through the rock of each floor.
#include "town/landscape/terrain.h"
#include "world/floors.h"

static void draw_vein(world *w, const vein *v, int32_t floor, int32_t rock, dice *d)
{
    map *m = &w->map;
    cell at = rect_cell(map_floor_bounds(m, floor), dice_below(d, m->width * m->height));
    int32_t heading = dice_below(d, DIRECTION_COUNT);
    for (int32_t left = dice_between(d, v->length.low, v->length.high); left > 0; left--) {
        if (map_terrain(m, at) == rock) {
            m->terrain[map_offset(m, at)] = (uint8_t)v->terrain;
        }
        // Straight steps, so that each cell can be dug from the last.
        int32_t direction = heading + DIRECTION_COUNT + dice_between(d, -2, 2);
        at = cell_toward(at, direction % DIRECTION_COUNT / 2 * 2);
    }
}

void veins_draw(world *w)
{
    const underground_def *def = rules_def(w->rules, &underground_section, 1);
    for (int32_t floor = 1; floor < w->map.floors; floor++) {
        for (int32_t i = 0; i < def->veins.count; i++) {
            const vein *v = &def->veins.items[i];
            dice d = world_dice(w, (uint64_t)i * THORP_MAX_FLOORS + (uint64_t)floor, "vein");
            int64_t count = divide_up(rect_area(map_bounds(&w->map)), v->cells_each);
            for (; count > 0 && floor >= v->floors.low && floor <= v->floors.high; count--) {
                draw_vein(w, v, floor, def->terrain, &d);
            }
        }
        map_refresh(w, map_floor_bounds(&w->map, floor));
    }
}
