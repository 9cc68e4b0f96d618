// The benchmark's city. Every district has the same homes, stores, trades, woods and building
// plots. Nothing ties people to theirs: they find workplaces, jobs and goods as in any town.
#include "bench_city.h"

#include <inttypes.h>

enum {
    COUNTRY_TOP = 31,
    HOUSE_RESIDENTS = 5,
    HOUSES_PER_ROW = 10,
    HOUSE_PITCH = 6,
    HOUSE_DOOR_X = 2,
    HOUSE_DOOR_Y = 4,
    ROW_PITCH = 7,
    PLOTS = 3,
    PLOTS_LEFT = 44,
    PLOTS_TOP = 16,
    DAYS_PER_NEW_HOUSE = 2,
};

// Buildings side by side, from a corner of the district.
typedef struct terrace {
    const char *type;
    int32_t x, y, count, pitch;
    const char *stock;
    const char *profession;
    int32_t workers; // in all
} terrace;

static const char larder[] = "{\"berries\":60,\"firewood\":12}";

static const terrace terraces[] = {
    {"wood_house", 2, 2, HOUSES_PER_ROW, HOUSE_PITCH, larder, NULL, 0},
    {"wood_house", 2, 2 + ROW_PITCH, HOUSES_PER_ROW, HOUSE_PITCH, larder, NULL, 0},
    {"barn", 2, 16, 2, 7, "{\"berries\":1200,\"tool\":10,\"coat\":10}", NULL, 0},
    {"stockpile", 16, 16, 3, 6, "{\"log\":60,\"stone\":20,\"iron\":30,\"firewood\":40}", NULL, 0},
    {"blacksmith", 36, 16, 1, 6, NULL, "blacksmith", 2},
    {"quarry", 2, 23, 3, 9, NULL, "stonecutter", 18},
    {"woodcutter", 29, 23, 7, 5, NULL, "woodcutter", 14},
    {"gatherer", 6, 44, 4, 15, NULL, "gatherer", 16},
    {"forester", 13, 50, 2, 30, NULL, "forester", 8},
    {NULL, 0, 0, 0, 0, NULL, "builder", 6},
    {NULL, 0, 0, 0, 0, NULL, "labourer", CITY_DISTRICT_CITIZENS},
};

enum {
    TERRACES = sizeof terraces / sizeof *terraces
};

typedef struct city {
    FILE *out;
    city_plan plan;
    int32_t districts, columns, rows;
    const char *separator;
} city;

static void begin_list(city *c, const char *opening)
{
    fputs(opening, c->out);
    c->separator = "\n";
}

static FILE *next_entry(city *c)
{
    fputs(c->separator, c->out);
    c->separator = ",\n";
    return c->out;
}

static thorp_cell within(const city *c, int32_t district, int32_t x, int32_t y)
{
    return (thorp_cell){district % c->columns * CITY_DISTRICT_SIDE + x,
                        district / c->columns * CITY_DISTRICT_SIDE + y};
}

static void write_road(city *c, thorp_rect road)
{
    fprintf(next_entry(c), "{\"rect\":[%d,%d,%d,%d],\"terrain\":\"road\"}", road.x, road.y,
            road.width, road.height);
}

static void write_map(city *c)
{
    static const int32_t streets[] = {0, 7, 14, 21, 30};
    int32_t width = c->columns * CITY_DISTRICT_SIDE;
    int32_t height = c->rows * CITY_DISTRICT_SIDE;
    fprintf(c->out, "\"map\":{\"size\":[%d,%d],", width, height);
    begin_list(c, "\"paint\":[");
    for (int32_t x = 0; x < width; x += CITY_DISTRICT_SIDE) {
        write_road(c, (thorp_rect){x, 0, 1, height});
    }
    for (int32_t y = 0; y < height; y += CITY_DISTRICT_SIDE) {
        for (size_t i = 0; i < sizeof streets / sizeof *streets; i++) {
            write_road(c, (thorp_rect){0, y + streets[i], width, 1});
        }
    }
    fputs("]}", c->out);
}

static void write_buildings(city *c, int32_t district)
{
    for (const terrace *t = terraces; t < terraces + TERRACES; t++) {
        for (int32_t i = 0; i < t->count; i++) {
            thorp_cell at = within(c, district, t->x + i * t->pitch, t->y);
            fprintf(next_entry(c), "{\"type\":\"%s\",\"at\":[%d,%d]%s%s", t->type, at.x, at.y,
                    t->stock ? ",\"stock\":" : "", t->stock ? t->stock : "");
            if (t->stock == larder) {
                fprintf(c->out, ",\"id\":\"%d,%d\"", at.x + HOUSE_DOOR_X, at.y + HOUSE_DOOR_Y);
            }
            fputc('}', c->out);
        }
    }
}

// The stride deals the trades out evenly over the houses, and over a last district that is not
// full.
static const char *profession_of(int32_t citizen)
{
    int32_t place = citizen % CITY_DISTRICT_CITIZENS * 37 % CITY_DISTRICT_CITIZENS;
    const terrace *t = terraces;
    for (; place >= t->workers; t++) {
        place -= t->workers;
    }
    return t->profession;
}

// Each starts at the door of its home, whose id is that cell, as hungry and tired as people are in
// the afternoon. Left to choose, the first would each take an empty house, however far away.
static void write_citizen(city *c, int32_t citizen)
{
    int32_t house = citizen % CITY_DISTRICT_CITIZENS / HOUSE_RESIDENTS;
    thorp_cell at =
        within(c, citizen / CITY_DISTRICT_CITIZENS, 4 + house % HOUSES_PER_ROW * HOUSE_PITCH,
               6 + house / HOUSES_PER_ROW * ROW_PITCH);
    fprintf(next_entry(c),
            "{\"at\":[%d,%d],\"home\":\"%d,%d\",\"profession\":\"%s\","
            "\"needs\":{\"FOOD\":%d,\"SLEEP\":65}}",
            at.x, at.y, at.x, at.y, profession_of(citizen), 55 + citizen * 7 % 41);
}

static void write_planting(city *c, int32_t district, const char *type, int32_t percent)
{
    thorp_cell at = within(c, district, 1, COUNTRY_TOP);
    fprintf(next_entry(c),
            "{\"do\":\"plant\",\"type\":\"%s\",\"percent\":%d,\"rect\":[%d,%d,%d,%d]}", type,
            percent, at.x, at.y, CITY_DISTRICT_SIDE - 1, CITY_DISTRICT_SIDE - COUNTRY_TOP);
}

// Each district, at its own time of day, starts a house and pulls down the one before it.
static void write_construction(city *c, int32_t district)
{
    int64_t period = DAYS_PER_NEW_HOUSE * c->plan.ticks_per_day;
    int64_t tick = period * district / c->districts;
    for (int32_t house = 0; tick < c->plan.last_tick; house++, tick += period) {
        thorp_cell at = within(c, district, PLOTS_LEFT + house % PLOTS * HOUSE_PITCH, PLOTS_TOP);
        fprintf(next_entry(c),
                "{\"tick\":%" PRId64 ",\"do\":\"build\",\"id\":\"%d-%d\",\"type\":\"wood_house\","
                "\"at\":[%d,%d]}",
                tick, district, house, at.x, at.y);
        if (house > 0) {
            fprintf(next_entry(c),
                    "{\"tick\":%" PRId64 ",\"do\":\"demolish\",\"target\":\"%d-%d\"}", tick,
                    district, house - 1);
        }
    }
}

void city_write(FILE *out, city_plan plan)
{
    city c = {.out = out, .plan = plan, .columns = 1};
    c.districts = (plan.citizens + CITY_DISTRICT_CITIZENS - 1) / CITY_DISTRICT_CITIZENS;
    while (c.columns * c.columns < c.districts) {
        c.columns++;
    }
    c.rows = (c.districts + c.columns - 1) / c.columns;
    fprintf(out, "{\"start\":{\"month\":1,\"hour\":%d},", CITY_START_HOUR);
    write_map(&c);
    begin_list(&c, ",\n\"buildings\":[");
    for (int32_t district = 0; district < c.districts; district++) {
        write_buildings(&c, district);
    }
    begin_list(&c, "],\n\"creatures\":[");
    for (int32_t citizen = 0; citizen < plan.citizens; citizen++) {
        write_citizen(&c, citizen);
    }
    begin_list(&c, "],\n\"commands\":[");
    for (int32_t district = 0; district < c.districts; district++) {
        write_planting(&c, district, "berry_bush", 16);
        write_planting(&c, district, "tree", 30);
        write_construction(&c, district);
    }
    fputs("]}\n", out);
}
