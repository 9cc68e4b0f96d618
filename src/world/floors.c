#include "world/floors.h"

#include "base/json_writer.h"
#include "world/conditions.h"
#include "world/walk.h"

const section underground_section = {
    .name = "underground",
    .noun = "underground",
    .single = true,
    .shape = SHAPE(
        underground_def, KEY(underground_def, terrain, KEY_NAME, .section = &terrain_section),
        KEY(underground_def, veins, KEY_LIST,
            .shape = SHAPE(
                vein, KEY(vein, terrain, KEY_NAME, .section = &terrain_section, .required = true),
                KEY(vein, floors, KEY_SPAN, .min = 1, .max = THORP_MAX_FLOORS - 1,
                    .required = true),
                KEY(vein, cells_each, KEY_NUMBER, .min = 100, .max = FLOORS_MOST_CELLS,
                    .fallback = 1000),
                KEY(vein, length, KEY_SPAN, .min = 1, .max = 100, .required = true)))),
};

static rect square_at(const map *m, cell at)
{
    return map_clip(m, (rect){at.x - at.x % NAV_LEAF_SIDE, at.y - at.y % NAV_LEAF_SIDE,
                              NAV_LEAF_SIDE, NAV_LEAF_SIDE});
}

static int32_t count_stairs(const map *m, rect area)
{
    int32_t count = 0;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = &m->leads[map_offset(m, (cell){area.x, y})];
        for (int32_t x = 0; x < area.width; x++) {
            count += row[x] != 0;
        }
    }
    return count;
}

// The first square that would hold too many if all of `added` were stairs; empty if none would.
static rect crowded_square(const map *m, rect within, rect added)
{
    rect first = square_at(m, (cell){within.x, within.y});
    for (int32_t y = first.y; y < within.y + within.height; y += NAV_LEAF_SIDE) {
        for (int32_t x = first.x; x < within.x + within.width; x += NAV_LEAF_SIDE) {
            rect square = square_at(m, (cell){x, y});
            rect part = rect_clipped(added, square);
            if (count_stairs(m, square) +
                    (rect_area(part) ? rect_area(part) - count_stairs(m, part) : 0) >
                NAV_LEAF_LANDINGS) {
                return square;
            }
        }
    }
    return (rect){0};
}

bool stairs_fit(const world *w, rect area, int32_t terrain, reasons *why)
{
    const map *m = &w->map;
    if (!m->leads || !terrain_def_of(w, terrain)->leads) {
        return true;
    }
    if (m->stairs[rect_floor(area)] + rect_area(area) - count_stairs(m, area) >
        NAV_FLOOR_LANDINGS) {
        return REFUSE(why, WHY_TOO_MANY_STAIRS, rect_floor(area), NAV_FLOOR_LANDINGS);
    }
    rect square = crowded_square(m, area, area);
    return rect_area(square) == 0 ||
           REFUSE(why, WHY_STAIRS_TOO_CLOSE, ((cell){square.x, square.y}), NAV_LEAF_LANDINGS);
}

bool stairs_survey(world *w, text *problem)
{
    map *m = &w->map;
    uint8_t leads[UINT8_MAX + 1] = {0};
    for (int32_t terrain = rules_count(w->rules, &terrain_section); terrain > 0; terrain--) {
        leads[terrain] = (uint8_t)terrain_def_of(w, terrain)->leads;
    }
    for (size_t i = 0; m->leads && i < map_cell_count(m); i++) {
        m->leads[i] = leads[m->terrain[i]];
    }
    for (int32_t floor = 0; m->leads && floor < m->floors; floor++) {
        rect all = map_floor_bounds(m, floor);
        m->stairs[floor] = count_stairs(m, all);
        if (m->stairs[floor] > NAV_FLOOR_LANDINGS ||
            (m->stairs[floor] > NAV_LEAF_LANDINGS &&
             rect_area(crowded_square(m, all, (rect){0})))) {
            text_format(
                problem,
                "floor %d has too many cells that lead up or down; a floor can have %d, and a "
                "square of %d x %d cells %d",
                floor, NAV_FLOOR_LANDINGS, NAV_LEAF_SIDE, NAV_LEAF_SIDE, NAV_LEAF_LANDINGS);
            return false;
        }
    }
    return true;
}

typedef struct floor_test {
    int32_t how, value;
} floor_test;

static bool is_on_floor(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)w;
    const floor_test *test = c->parameters;
    return compare_and_say(WHY_FLOOR, NULL, cell_floor(subject->at), test->how, test->value, 1,
                           why);
}

static const condition_kind floor_condition = {
    .name = "FLOOR",
    .shape =
        SHAPE(floor_test, KEY_OPERATOR(floor_test, how),
              KEY(floor_test, value, KEY_NUMBER, .max = THORP_MAX_FLOORS - 1, .required = true)),
    .holds = is_on_floor,
};

static void count_terrain(const world *w, text *out)
{
    int32_t counts[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < map_cell_count(&w->map); i++) {
        counts[w->map.terrain[i]]++;
    }
    json_open_object(out, "terrain_counts");
    for (int32_t terrain = 1; terrain <= rules_count(w->rules, &terrain_section); terrain++) {
        json_write_integer(out, rules_name(w->rules, &terrain_section, terrain), counts[terrain]);
    }
    json_close_object(out);
}

const mechanism floor_mechanism = {
    .sections = LIST(section, &underground_section),
    .conditions = LIST(condition_kind, &floor_condition),
    .survey = count_terrain,
};
