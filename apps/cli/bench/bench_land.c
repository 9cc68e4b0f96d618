// The plain city lies on a plain. In the full one, rivers wind from north to south between the
// boroughs, lakes and crags lie between them from west to east, and hills rise anywhere.
#include "bench/bench_land.h"

enum {
    FIELDS_TOP = 28, // the row of a district from which it needs level ground
    RIVER_WIDTH = 5,
    RIVER_REACH = 4, // rows between two bends
    DISTRICTS_PER_HILL = 4,
    DISC_BANDS = 3, // rectangles that make a round patch
};

static const thorp_rect pond = {DISTRICT_POND_LEFT, FIELDS_TOP, 10, 12};

typedef struct painter {
    FILE *out;
    const city_land *land;
    const char *separator;
    uint32_t chance;
} painter;

// The same land on every machine, and for every seed.
static int32_t between(painter *p, int32_t low, int32_t high)
{
    p->chance = p->chance * 1664525U + 1013904223U;
    return low + (int32_t)(p->chance >> 16) % (high - low + 1);
}

city_land land_for(int32_t districts, bool full)
{
    city_land land = {districts, 1, .full = full};
    while (land.columns * land.columns < districts) {
        land.columns++;
    }
    land.rows = (districts + land.columns - 1) / land.columns;
    return land;
}

// The first belt of country comes early, so that a small city has one too.
static int32_t start_of(const city_land *land, int32_t line)
{
    int32_t belts = land->full ? (line + DISTRICTS_PER_BOROUGH / 2) / DISTRICTS_PER_BOROUGH : 0;
    return line * DISTRICT_SIDE + belts * COUNTRY_WIDTH;
}

static int32_t country_after(const city_land *land, int32_t line)
{
    return start_of(land, line + 1) - start_of(land, line) - DISTRICT_SIDE;
}

thorp_cell land_within(const city_land *land, int32_t district, int32_t x, int32_t y)
{
    return (thorp_cell){start_of(land, district % land->columns) + x,
                        start_of(land, district / land->columns) + y};
}

thorp_rect land_south_of(const city_land *land, int32_t district)
{
    thorp_cell at = land_within(land, district, 0, DISTRICT_SIDE);
    return (thorp_rect){at.x, at.y, DISTRICT_SIDE, country_after(land, district / land->columns)};
}

static void paint(painter *p, thorp_rect area, const char *terrain)
{
    fprintf(p->out, "%s{\"rect\":[%d,%d,%d,%d],\"terrain\":\"%s\"}", p->separator, area.x, area.y,
            area.width, area.height, terrain);
    p->separator = ",\n";
}

static void paint_oval(painter *p, thorp_rect box, const char *terrain)
{
    static const int32_t inset_percents[DISC_BANDS] = {0, 12, 30};
    for (int32_t band = 0; band < DISC_BANDS; band++) {
        int32_t x = box.width * inset_percents[band] / 100;
        int32_t y = box.height * inset_percents[DISC_BANDS - 1 - band] / 100;
        paint(p, (thorp_rect){box.x + x, box.y + y, box.width - 2 * x, box.height - 2 * y},
              terrain);
    }
}

// Clear of the edges of `room`, where the streets run.
static thorp_rect any_box_in(painter *p, thorp_rect room)
{
    thorp_rect box = {.width = between(p, 12, 30)};
    box.height = between(p, 10, COUNTRY_WIDTH - 4);
    box.x = room.x + between(p, 2, room.width - box.width - 2);
    box.y = room.y + between(p, 2, room.height - box.height - 2);
    return box;
}

static void paint_hills_and_lakes(painter *p, int32_t district)
{
    thorp_cell corner = land_within(p->land, district, 0, 0);
    if (between(p, 1, DISTRICTS_PER_HILL) == 1) {
        paint_oval(p, any_box_in(p, (thorp_rect){corner.x, corner.y, DISTRICT_SIDE, FIELDS_TOP}),
                   "hill");
    }
    thorp_rect country = land_south_of(p->land, district);
    if (country.height == 0) {
        return;
    }
    thorp_rect box = any_box_in(p, country);
    bool is_lake = between(p, 0, 1);
    paint_oval(p, box, is_lake ? "water" : "hill");
    if (!is_lake) {
        paint_oval(p, (thorp_rect){box.x + 3, box.y + 3, box.width - 6, box.height - 6}, "rock");
    }
}

// Two streets of each district cross it; the others end at its bank.
static void paint_river(painter *p, int32_t valley)
{
    int32_t bank = (COUNTRY_WIDTH - RIVER_WIDTH) / 2;
    for (int32_t row = 0, y = 0; row < p->land->rows; row++) {
        int32_t top = start_of(p->land, row);
        for (; y < start_of(p->land, row + 1); y += RIVER_REACH) {
            bank = (int32_t)smaller(larger(bank + between(p, -2, 2), 2),
                                    COUNTRY_WIDTH - RIVER_WIDTH - 2);
            paint(p, (thorp_rect){valley + bank, y, RIVER_WIDTH, RIVER_REACH}, "water");
            if (y == top || y == top + DISTRICT_HIGH_STREET) {
                paint(p, (thorp_rect){valley + bank, y, RIVER_WIDTH, 1}, "bridge");
            }
        }
    }
}

static void paint_streets(painter *p, int32_t width, int32_t height)
{
    static const int32_t streets[] = {0, 5, 10, 15, DISTRICT_HIGH_STREET, 27};
    for (int32_t column = 0; column < p->land->columns; column++) {
        paint(p, (thorp_rect){start_of(p->land, column), 0, 1, height}, "road");
    }
    for (int32_t row = 0; row < p->land->rows; row++) {
        for (size_t i = 0; i < sizeof streets / sizeof *streets; i++) {
            paint(p, (thorp_rect){0, start_of(p->land, row) + streets[i], width, 1}, "road");
        }
    }
}

void land_write(FILE *out, const city_land *land)
{
    painter p = {out, land, "\n", 1};
    int32_t width = start_of(land, land->columns);
    int32_t height = start_of(land, land->rows);
    fprintf(out, "\"map\":{\"size\":[%d,%d],\"paint\":[", width, height);
    for (int32_t district = 0; land->full && district < land->districts; district++) {
        paint_hills_and_lakes(&p, district);
    }
    paint_streets(&p, width, height);
    for (int32_t column = 0; column < land->columns; column++) {
        if (country_after(land, column) > 0) {
            paint_river(&p, start_of(land, column) + DISTRICT_SIDE);
        }
    }
    for (int32_t district = 0; district < land->districts; district++) {
        thorp_cell at = land_within(land, district, pond.x, pond.y);
        paint(&p, (thorp_rect){at.x, at.y, pond.width, pond.height}, "water");
    }
    fputs("]}", out);
}
