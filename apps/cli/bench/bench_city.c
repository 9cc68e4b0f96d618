// The benchmark's city. Every district has the same families, stores, trades, land and building
// plots. People start in its houses and workplaces, and from then on choose as in any town.
#include "bench/bench_city.h"

#include "bench/bench_land.h"

#include <inttypes.h>

enum {
    HOUSES_PER_ROW = 12,
    HOUSES = 3 * HOUSES_PER_ROW,
    HOUSE_PITCH = 5,
    ADULTS = 2 * HOUSES,
    CHILDREN = CITY_DISTRICT_CITIZENS - ADULTS,
    PLOTS = 3,
    PLOTS_LEFT = 45,
    PLOTS_TOP = 16,
    FOOTPATH = 28,
    WOODS_TOP = 40,
    COUNTRY_TREES = 8, // percent
    DAYS_PER_NEW_HOUSE = 2,
    // Travellers go this many districts along the high street and back, every day.
    JOURNEY_DISTRICTS = 5,
    JOURNEY_OUT_HOUR = 8,
    JOURNEY_BACK_HOUR = 15,
};

// Buildings side by side, from a corner of the district.
typedef struct terrace {
    const char *type;
    int32_t x, y, count, pitch;
    const char *keys;
    const char *profession;
    int32_t workers; // in all
} terrace;

static const char larder[] = ",\"stock\":{\"potatoes\":20,\"berries\":20,\"firewood\":10}";
static const char granary[] = ",\"stock\":{\"berries\":300,\"potatoes\":400,\"wheat\":500,"
                              "\"fish\":200,\"tool\":10,\"coat\":10,\"wool\":15}";
static const char yard[] = ",\"stock\":{\"log\":30,\"stone\":15,\"iron\":15,\"firewood\":60}";
static const char ten_by_ten[] = ",\"size\":[10,10]";

// The rows of houses come first.
static const terrace terraces[] = {
    {"wood_house", 1, 1, HOUSES_PER_ROW, HOUSE_PITCH, larder, NULL, 0},
    {"wood_house", 1, 6, HOUSES_PER_ROW, HOUSE_PITCH, larder, NULL, 0},
    {"wood_house", 1, 11, HOUSES_PER_ROW, HOUSE_PITCH, larder, NULL, 0},
    {"barn", 1, 16, 2, 7, granary, NULL, 0},
    {"stockpile", 15, 16, 3, 6, yard, NULL, 0},
    {"blacksmith", 33, 16, 1, 0, "", "blacksmith", 2},
    {"tailor", 39, 16, 1, 0, "", "tailor", 1},
    {"quarry", 1, 21, 1, 0, "", "stonecutter", 6},
    {"woodcutter", 49, 23, 2, 5, "", "woodcutter", 4},
    {"mill", 20, 23, 1, 0, "", "miller", 1},
    {"bakery", 25, 23, 1, 0, "", "baker", 2},
    {"school", 31, 23, 1, 0, "", "teacher", 1},
    {"well", 38, 25, 1, 0, "", NULL, 0},
    {"field", 1, 29, 3, 11, ten_by_ten, "farmer", 6},
    {"pasture", 34, 29, 1, 0, "", "herder", 2},
    {"fisher", 45, 29, 1, 0, "", "fisher", 4},
    {"gatherer", 12, 44, 2, 30, "", "gatherer", 8},
    {"forester", 19, 47, 2, 16, "", "forester", 6},
    {NULL, 0, 0, 0, 0, NULL, "builder", 4},
    {NULL, 0, 0, 0, 0, NULL, "labourer", ADULTS},
};

// Labourers, by their place among a district's adults when those are sorted by trade.
enum {
    TRAVELLERS = 9,
    FIRST_TRAVELLER = ADULTS - TRAVELLERS,
};

enum {
    TERRACES = sizeof terraces / sizeof *terraces
};

typedef struct city {
    FILE *out;
    city_plan plan;
    city_land land;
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
    return land_within(&c->land, district, x, y);
}

// Writes the id of a terrace's building as a member. Workers go round the terrace.
static void write_id(city *c, const char *key, int32_t district, const terrace *t, int32_t n)
{
    if (t->type) {
        fprintf(c->out, ",\"%s\":\"%d.%d.%d\"", key, district, (int)(t - terraces), n % t->count);
    }
}

static void write_buildings(city *c, int32_t district)
{
    for (const terrace *t = terraces; t < terraces + TERRACES; t++) {
        for (int32_t i = 0; i < t->count; i++) {
            thorp_cell at = within(c, district, t->x + i * t->pitch, t->y);
            fprintf(next_entry(c), "{\"type\":\"%s\",\"at\":[%d,%d]%s", t->type, at.x, at.y,
                    t->keys);
            write_id(c, "id", district, t, i);
            fputc('}', c->out);
        }
    }
}

// The stride deals the trades out evenly over the houses, and over a last district that is not
// full.
static int32_t place_of_adult(int32_t adult)
{
    return adult * 31 % ADULTS;
}

static void write_trade(city *c, int32_t district, int32_t place)
{
    const terrace *t = terraces;
    for (; place >= t->workers; t++) {
        place -= t->workers;
    }
    fprintf(c->out, ",\"profession\":\"%s\"", t->profession);
    write_id(c, "workplace", district, t, place);
}

// A district's people are listed house by house: a couple, and in the first houses a child.
typedef struct resident {
    int32_t house, member;
} resident;

static resident resident_of(int32_t citizen)
{
    int32_t n = citizen % CITY_DISTRICT_CITIZENS;
    return n < 3 * CHILDREN ? (resident){n / 3, n % 3}
                            : (resident){(n - CHILDREN) / 2, (n - CHILDREN) % 2};
}

static bool is_traveller(int32_t citizen)
{
    resident r = resident_of(citizen);
    return r.member < 2 && place_of_adult(2 * r.house + r.member) >= FIRST_TRAVELLER;
}

// Each starts in the street before a house, as hungry and tired as people are in the afternoon.
static void write_citizen(city *c, int32_t citizen)
{
    resident r = resident_of(citizen);
    thorp_cell at =
        within(c, citizen / CITY_DISTRICT_CITIZENS, 3 + r.house % HOUSES_PER_ROW * HOUSE_PITCH,
               HOUSE_PITCH * (1 + r.house / HOUSES_PER_ROW));
    fprintf(next_entry(c), "{\"at\":[%d,%d],\"needs\":{\"FOOD\":%d,\"SLEEP\":65}", at.x, at.y,
            55 + citizen * 7 % 41);
    if (r.member == 2) {
        fprintf(c->out, ",\"joins\":\"child\",\"age\":%d}", 1 + r.house % 10);
        return;
    }
    if (r.member == 0) {
        write_id(c, "home", citizen / CITY_DISTRICT_CITIZENS, &terraces[r.house / HOUSES_PER_ROW],
                 r.house);
    }
    if (is_traveller(citizen)) {
        fprintf(c->out, ",\"id\":\"t%d\"", citizen);
    }
    write_trade(c, citizen / CITY_DISTRICT_CITIZENS, place_of_adult(2 * r.house + r.member));
    fprintf(c->out, ",\"age\":%d%s}", 24 + r.house * 7 % HOUSES,
            r.member ? ",\"joins\":\"partner\"" : "");
}

static void write_planting(city *c, thorp_rect area, const char *type, int32_t percent)
{
    fprintf(next_entry(c),
            "{\"do\":\"plant\",\"type\":\"%s\",\"percent\":%d,\"rect\":[%d,%d,%d,%d]}", type,
            percent, area.x, area.y, area.width, area.height);
}

static void write_woods(city *c, int32_t district)
{
    thorp_cell at = within(c, district, 1, WOODS_TOP);
    thorp_rect woods = {at.x, at.y, DISTRICT_SIDE - 1, DISTRICT_SIDE - WOODS_TOP};
    write_planting(c, woods, "berry_bush", 11);
    write_planting(c, woods, "tree", 20);
    if (land_south_of(&c->land, district).height > 0) {
        write_planting(c, land_south_of(&c->land, district), "tree", COUNTRY_TREES);
    }
}

// Each district, at its own time of day, starts a house, pulls down the one before it, and adds a
// cell to a footpath.
static void write_construction(city *c, int32_t district)
{
    int64_t period = DAYS_PER_NEW_HOUSE * c->plan.ticks_per_day;
    int64_t tick = period * district / c->land.districts;
    for (int32_t house = 0; tick < c->plan.last_tick; house++, tick += period) {
        thorp_cell at = within(c, district, PLOTS_LEFT + house % PLOTS * HOUSE_PITCH, PLOTS_TOP);
        fprintf(next_entry(c),
                "{\"tick\":%" PRId64
                ",\"do\":\"build\",\"id\":\"%d-%d\",\"type\":\"wood_house\",\"at\":[%d,%d]}",
                tick, district, house, at.x, at.y);
        at = within(c, district, 1 + house % (DISTRICT_POND_LEFT - 1), FOOTPATH);
        fprintf(next_entry(c), "{\"tick\":%" PRId64 ",\"do\":\"build_road\",\"rect\":[%d,%d,1,1]}",
                tick, at.x, at.y);
        if (house > 0) {
            fprintf(next_entry(c),
                    "{\"tick\":%" PRId64 ",\"do\":\"demolish\",\"target\":\"%d-%d\"}", tick,
                    district, house - 1);
        }
    }
}

static void write_journey(city *c, int32_t citizen, int64_t tick, thorp_cell to)
{
    if (tick < c->plan.last_tick) {
        fprintf(next_entry(c),
                "{\"tick\":%" PRId64 ",\"do\":\"order\",\"target\":\"t%d\",\"goal\":\"Go to\","
                "\"priority\":\"NEED_NORMAL\",\"to\":[%d,%d]}",
                tick, citizen, to.x, to.y);
    }
}

// Everything that a district needs is near, so without these nobody would walk far. In a city too
// small for the whole journey they go to its farther edge.
static void write_journeys(city *c, int32_t citizen)
{
    int32_t district = citizen / CITY_DISTRICT_CITIZENS;
    int32_t columns = c->land.columns;
    int32_t column = district % columns;
    int64_t hop = 2 * column < columns ? smaller(JOURNEY_DISTRICTS, columns - 1 - column)
                                       : -smaller(JOURNEY_DISTRICTS, column);
    thorp_cell home = within(c, district, DISTRICT_SIDE / 2, DISTRICT_HIGH_STREET);
    thorp_cell away = within(c, district + (int32_t)hop, DISTRICT_SIDE / 2, DISTRICT_HIGH_STREET);
    int64_t hour = c->plan.ticks_per_day / 24;
    int64_t first_midnight = (24 - CITY_START_HOUR) * hour + citizen * INT64_C(7919) % hour;
    for (int64_t midnight = first_midnight; midnight < c->plan.last_tick; midnight += 24 * hour) {
        write_journey(c, citizen, midnight + JOURNEY_OUT_HOUR * hour, away);
        write_journey(c, citizen, midnight + JOURNEY_BACK_HOUR * hour, home);
    }
}

void city_write(FILE *out, city_plan plan)
{
    int32_t districts = (plan.citizens + CITY_DISTRICT_CITIZENS - 1) / CITY_DISTRICT_CITIZENS;
    city c = {.out = out, .plan = plan, .land = land_for(districts, plan.full)};
    fprintf(out, "{\"start\":{\"month\":1,\"hour\":%d},", CITY_START_HOUR);
    fputs(plan.full ? "\"wildlife\":true,\"fire\":true,\"disease\":true,\"accidents\":true," : "",
          out);
    land_write(out, &c.land);
    begin_list(&c, ",\n\"buildings\":[");
    for (int32_t district = 0; district < districts; district++) {
        write_buildings(&c, district);
    }
    begin_list(&c, "],\n\"creatures\":[");
    for (int32_t citizen = 0; citizen < plan.citizens; citizen++) {
        write_citizen(&c, citizen);
    }
    begin_list(&c, "],\n\"commands\":[");
    for (int32_t district = 0; district < districts; district++) {
        write_woods(&c, district);
        write_construction(&c, district);
    }
    for (int32_t citizen = 0; citizen < plan.citizens; citizen++) {
        if (is_traveller(citizen)) {
            write_journeys(&c, citizen);
        }
    }
    fputs("]}\n", out);
}
