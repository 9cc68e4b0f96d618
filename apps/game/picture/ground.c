// The ground as tiles of pixels, which are kept while they are on screen.
// Each frame reads the terrain under every tile again, so no edit of the map can be missed.
#include "picture/scene.h"

#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_SIDE = TILE_SIDE / LOWEST_RUNG + 2 + 2 * TILE_MARGIN,
    ROUGH_STEP = 4,
    MOST_SNOW_LAG = 16, // each of 256
    MOST_TURNING_LAG = 64,
};

ground_season ground_season_of(const sky *s)
{
    return (ground_season){round_down(s->year * 4) % 4,
                           nearest(ramp(fraction(s->year * 4), 0.7, 1) * 16) * 16,
                           nearest(s->snow_cover * 32) * 8};
}

static thorp_rect window_of(int x, int y, int scale)
{
    int left = x * TILE_SIDE / scale;
    int top = y * TILE_SIDE / scale;
    return (thorp_rect){left - TILE_MARGIN, top - TILE_MARGIN,
                        ((x + 1) * TILE_SIDE - 1) / scale - left + 1 + 2 * TILE_MARGIN,
                        ((y + 1) * TILE_SIDE - 1) / scale - top + 1 + 2 * TILE_MARGIN};
}

// The terrain at the map's edge goes on beyond it.
static uint64_t read_cells(const picture *p, thorp_rect window, uint8_t *cells)
{
    uint64_t hash = 0;
    for (int y = 0; y < window.height; y++) {
        for (int x = 0; x < window.width; x++) {
            *cells = (uint8_t)scene_terrain(p, within(window.x + x, 0, p->town.width - 1),
                                            within(window.y + y, 0, p->town.height - 1));
            hash = (hash ^ hash >> 29 ^ *cells++) * 0x100000001b3U;
        }
    }
    return hash;
}

// So far behind that it would stand out among its neighbours as a rectangle.
static bool is_outdated(ground_season painted, ground_season now)
{
    int year = 4 * 256;
    int behind =
        ((now.season - painted.season) * 256 + now.turning - painted.turning + year) % year;
    return behind > MOST_TURNING_LAG || abs(now.snow - painted.snow) > MOST_SNOW_LAG;
}

static void draw_tile(picture *p, tile *t, int x, int y, double deadline)
{
    uint8_t cells[WINDOW_SIDE * WINDOW_SIDE];
    thorp_rect window = window_of(x, y, (int)p->scale);
    tile wanted = {
        t->image, x, y, (int)p->scale, read_cells(p, window, cells), ground_season_of(&p->sky),
        false};
    bool placed = t->x == x && t->y == y && t->scale == wanted.scale;
    bool right = placed && t->cells == wanted.cells && !is_outdated(t->season, wanted.season);
    bool stale = t->rough || memcmp(&t->season, &wanted.season, sizeof t->season) != 0;
    if (!right || (stale && seconds_now() < deadline)) {
        *t = wanted;
        if (!image_resize(&t->image, TILE_SIDE, TILE_SIDE)) {
            t->scale = 0;
            return;
        }
        ground_paint(p, t, window, cells, seconds_now() < deadline ? 1 : ROUGH_STEP);
    }
    image_copy(&p->canvas, &t->image, x * TILE_SIDE - p->corner.x, y * TILE_SIDE - p->corner.y);
}

// The tiles are a ring in both directions, so a pan leaves most of them where they are.
void ground_draw(picture *p, double seconds)
{
    int across = p->canvas.width / TILE_SIDE + 3;
    int down = p->canvas.height / TILE_SIDE + 3;
    for (int i = p->tiles.count; i < across * down; i++) {
        LIST_ADD(p->tiles, (tile){0});
    }
    if (p->tiles.count < across * down) {
        return;
    }
    int left = greater(p->corner.x, 0) / TILE_SIDE;
    int top = greater(p->corner.y, 0) / TILE_SIDE;
    int right = lesser(p->corner.x + p->canvas.width, p->town.width * (int)p->scale);
    int bottom = lesser(p->corner.y + p->canvas.height, p->town.height * (int)p->scale);
    int columns = (right + TILE_SIDE - 1) / TILE_SIDE - left;
    int rows = (bottom + TILE_SIDE - 1) / TILE_SIDE - top;
    double deadline = seconds_now() + seconds;
    // Each frame starts at another row, so that none waits for ever while seasons race by.
    for (int i = 0; i < rows; i++) {
        int y = top + (int)((p->frames * 3 + (uint64_t)i) % (uint64_t)rows);
        for (int x = left; x < left + columns; x++) {
            draw_tile(p, &p->tiles.items[y % down * across + x % across], x, y, deadline);
        }
    }
}
