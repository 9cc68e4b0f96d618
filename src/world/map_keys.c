// Reads the cells and rectangles that commands and scenarios name.
#include "world/map.h"

static const map *map_of(const reader *r)
{
    return &((const world *)r->context)->map;
}

static bool require_on_map(reader *r, const json *value, rect area)
{
    const map *m = map_of(r);
    rect inside = map_clip(m, area);
    if (inside.width != area.width || inside.height != area.height) {
        diagnostics_error(r->report, value, "off-map",
                          "this %s the map, whose cells run from [0, 0] to [%d, %d]",
                          area.width == 1 && area.height == 1 ? "cell is off" : "rectangle leaves",
                          m->width - 1, m->height - 1);
        return false;
    }
    return true;
}

// Moves `y` to the floor that `value` names.
static void read_floor(reader *r, const json *value, int32_t *y)
{
    key any = {.name = "floor", .type = KEY_NUMBER, .min = -NUMBER_LIMIT, .max = NUMBER_LIMIT};
    int32_t floor = 0;
    int32_t floors = map_of(r)->floors;
    if (!key_read(r, &any, value, &floor)) {
        return;
    }
    if (floor >= 0 && floor < floors) {
        *y = *y % THORP_FLOOR_ROWS + floor * THORP_FLOOR_ROWS;
    } else if (floors == 1) {
        diagnostics_error(r->report, value, "off-map",
                          "there is no floor %d; the map has only floor 0, as its \"floors\" is 1",
                          floor);
    } else {
        diagnostics_error(
            r->report, value, "off-map",
            "there is no floor %d; the map's floors run from 0, the surface, down to %d", floor,
            floors - 1);
    }
}

void read_map_cell(reader *r, const json *value, void *out)
{
    key any = {.name = value->key, .type = KEY_CELL, .min = -NUMBER_LIMIT, .max = NUMBER_LIMIT};
    bool has_floor = json_is(value, THORP_JSON_ARRAY) && value->count == 3;
    json pair = *value;
    pair.count -= has_floor;
    cell *at = out;
    if (key_read(r, &any, &pair, at)) {
        cell origin = map_of(r)->reading_origin;
        *at = (cell){origin.x + at->x, origin.y + at->y};
        if (require_on_map(r, value, rect_of(*at)) && has_floor) {
            read_floor(r, &value->items[2], &at->y);
        }
    }
}

void read_map_rect(reader *r, const json *value, void *out)
{
    key any = {.name = value->key, .type = KEY_RECT, .min = -NUMBER_LIMIT, .max = NUMBER_LIMIT};
    if (key_read(r, &any, value, out)) {
        require_on_map(r, value, *(rect *)out);
    }
}

void read_map_floor(reader *r, const json *value, void *out)
{
    read_floor(r, value, &((rect *)out)->y);
}
