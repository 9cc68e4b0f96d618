// A hold sleeps on its first floor, stores and crafts on the second, and farms and mines on the
// third, so everyone takes the stairs several times a day.
#include "delve.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHAFTS_ACROSS = DELVE_SIDE / SHAFT_PITCH,
    SHAFTS = SHAFTS_ACROSS * SHAFTS_ACROSS,
    HOLD_FLOORS = 3,
    HOLDS = SHAFTS * ((DELVE_FLOORS - 1) / HOLD_FLOORS),
    BEDROOMS = 32,
    VAULT_WIDTH = 20,
    VAULT_HEIGHT = 18,
    LOTS_PER_CELL = 10,
};

void must(thorp_result result, const thorp_error *error)
{
    if (result != THORP_OK) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

void command(thorp_world *w, const char *format, ...)
{
    char json[512];
    thorp_error error;
    va_list values;
    va_start(values, format);
    vsnprintf(json, sizeof json, format, values);
    va_end(values);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    must(thorp_world_command(w, json, NULL, &error), &error);
}

// A floor of one hold, at its shaft.
typedef struct place {
    thorp_world *w;
    int hold, x, y, floor;
} place;

static place place_of(thorp_world *w, int hold, int level)
{
    int shaft = hold % SHAFTS;
    return (place){w, hold, shaft % SHAFTS_ACROSS * SHAFT_PITCH + SHAFT_PITCH / 2,
                   shaft / SHAFTS_ACROSS * SHAFT_PITCH + SHAFT_PITCH / 2,
                   1 + hold / SHAFTS * HOLD_FLOORS + level};
}

static void order(place p, thorp_rect r, const char *rest)
{
    command(p.w, "{'rect':[%d,%d,%d,%d],'floor':%d,%s}", p.x + r.x, p.y + r.y, r.width, r.height,
            p.floor, rest);
}

static void hollow(place p, thorp_rect r)
{
    order(p, r, "'do':'paint','terrain':'cave_floor'");
}

static void zone(place p, thorp_rect r, const char *name, const char *keys)
{
    char rest[200];
    snprintf(rest, sizeof rest, "'do':'zone','id':'%s%d',%s", name, p.hold, keys);
    order(p, r, rest);
}

static thorp_id building_at(place p, int x, int y)
{
    return thorp_world_building_at(p.w,
                                   (thorp_cell){p.x + x, p.y + y + p.floor * THORP_FLOOR_ROWS});
}

static void open_corridors(thorp_world *w)
{
    for (int floor = 0; floor < DELVE_FLOORS; floor++) {
        for (int at = SHAFT_PITCH / 2; floor > 0 && at < DELVE_SIDE; at += SHAFT_PITCH) {
            hollow((place){w, .floor = floor}, (thorp_rect){0, at, DELVE_SIDE, 1});
            hollow((place){w, .floor = floor}, (thorp_rect){at, 0, 1, DELVE_SIDE});
        }
        for (int shaft = 0; shaft < SHAFTS; shaft++) {
            place p = place_of(w, shaft, floor - 1);
            order(p, (thorp_rect){0, 0, 1, 1}, "'do':'paint','terrain':'stairs'");
        }
    }
}

// The part of `total` that falls to one hold.
static int share(int total, int hold)
{
    return (int)((long long)total * (hold + 1) / HOLDS - (long long)total * hold / HOLDS);
}

static void furnish_bedrooms(place p)
{
    int left = share(DELVE_COLONISTS, p.hold);
    for (int room = 0; room < BEDROOMS; room++) {
        int x = room / 4 * 4 + 2;
        int south = room % 2 ? 1 : -1;
        x = room / 2 % 2 ? x : -x - 2;
        hollow(p, (thorp_rect){x, 3 * south - 1, 3, 3});
        hollow(p, (thorp_rect){x + 1, south, 1, 1});
        order(p, (thorp_rect){x + 1, south, 1, 1}, "'do':'place_structure','type':'door'");
        order(p, (thorp_rect){x, 4 * south, 1, 1}, "'do':'place_structure','type':'family_bed'");
        for (int member = 0; member < 2 && left > 0; member++, left--) {
            command(p.w,
                    "{'do':'spawn','at':[%d,%d,%d],'age':%d,'home':%llu,'needs':{'FOOD':%d,'DRINK':"
                    "%d,'SLEEP':65}}",
                    p.x + x, p.y, p.floor, 20 + room,
                    (unsigned long long)building_at(p, x, 4 * south), 55 + left * 7 % 41,
                    50 + left * 11 % 50);
        }
    }
}

static void stock_up(place p, int x, int y, const char *keys)
{
    command(p.w, "{'do':'add_stock','at':[%d,%d,%d],%s}", p.x + x, p.y + y, p.floor, keys);
}

static void fill_vault(place p)
{
    static const char *const items[] = {"tool", "coat", "sword", "club", "leather_armour"};
    // A few more, since people put some on.
    for (int lot = share(DELVE_LOTS + 5 * DELVE_COLONISTS, p.hold) - 1; lot >= 0; lot--) {
        int cell = lot / LOTS_PER_CELL;
        char keys[100];
        snprintf(keys, sizeof keys, "'stock':{'%s':1},'quality':%d,'wear':%d", items[cell % 5],
                 lot % 5, 1 + lot % LOTS_PER_CELL);
        stock_up(p, cell % VAULT_WIDTH - VAULT_WIDTH, cell / VAULT_WIDTH - VAULT_HEIGHT, keys);
    }
}

static void open_bench(place p, int x, const char *type, const char *job)
{
    command(p.w, "{'do':'place','type':'%s','at':[%d,%d,%d]}", type, p.x + x, p.y + 6, p.floor);
    command(p.w, "{'do':'add_bill','target':%llu,'job':'%s'}",
            (unsigned long long)building_at(p, x, 6), job);
}

static void open_stores(place p)
{
    hollow(p, (thorp_rect){-VAULT_WIDTH, -VAULT_HEIGHT, VAULT_WIDTH, VAULT_HEIGHT + 10});
    hollow(p, (thorp_rect){1, -VAULT_HEIGHT, VAULT_WIDTH, VAULT_HEIGHT + 10});
    zone(p, (thorp_rect){-VAULT_WIDTH, -VAULT_HEIGHT, VAULT_WIDTH, VAULT_HEIGHT}, "vault",
         "'accepts':['tools','clothing','weapons','armours']");
    zone(p, (thorp_rect){2, -6, 18, 5}, "larder", "'accepts':['food','vessels']");
    zone(p, (thorp_rect){2, -VAULT_HEIGHT, 18, 10}, "yard",
         "'accepts':['material','fuel','furniture']");
    fill_vault(p);
    for (int i = 0; i < 8; i++) {
        stock_up(p, 2 + i, -2, i % 2 ? "'stock':{'potatoes':400}" : "'stock':{'mushrooms':400}");
        stock_up(p, 2 + i, -3, i % 2 ? "'stock':{'keg':4}" : "'stock':{'tankard':8}");
        stock_up(p, 2 + i, -9, i % 4 ? "'stock':{'log':40}" : "'stock':{'stone':40}");
    }
    command(p.w, "{'do':'place','type':'well','at':[%d,%d,%d]}", p.x + 3, p.y + 2, p.floor);
    open_bench(p, -16, "mason", "make_chair");
    open_bench(p, -11, "mason", "make_table");
    open_bench(p, -6, "mason", "make_tankard");
    open_bench(p, 3, "carpenter", "make_keg");
    open_bench(p, 8, "still", "brew_beer");
    open_bench(p, 13, "still", "brew_beer");
}

static void open_works(place p)
{
    hollow(p, (thorp_rect){1, 1, 20, 12});
    zone(p, (thorp_rect){2, 2, 18, 10}, "farm", "'grows':'cave_mushroom'");
    order(p, (thorp_rect){-40, -24, 38, 24}, "'do':'dig'");
}

thorp_world *delve_create(const thorp_rules *rules)
{
    char scenario[200];
    int size = snprintf(scenario, sizeof scenario,
                        "{\"map\":{\"size\":[%d,%d],\"floors\":%d},\"thirst\":true,"
                        "\"start\":{\"month\":1,\"hour\":%d}}",
                        DELVE_SIDE, DELVE_SIDE, DELVE_FLOORS, DELVE_START_HOUR);
    thorp_world_def def = {sizeof def, rules, 1, scenario, .scenario_size = (size_t)size};
    thorp_world *w = NULL;
    thorp_error error;
    must(thorp_world_create(&def, &w, &error), &error);
    open_corridors(w);
    for (int hold = 0; hold < HOLDS; hold++) {
        furnish_bedrooms(place_of(w, hold, 0));
        open_stores(place_of(w, hold, 1));
        open_works(place_of(w, hold, 2));
    }
    return w;
}
