// Times what scripts add to a town: a condition, and the most that their fuel lets them take.
// Usage: script_bench STOCK_CONTENT
#include "thorp/files.h"
#include "thorp/hooks.h"
#include "thorp/thorp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    ROUNDS = 7,
    CONDITIONS = 25, // in each run of the goal
    ASKING_TICKS = 20000,
    FUEL_PER_CALL = 1000000,
    TICKS_PER_SECOND = 60,
};

static const char one_citizen[] = "{\"map\": {\"size\": [16, 16]}, \"start\": {\"month\": 4},"
                                  "\"creatures\": [{\"at\": [8, 8]}]}";

#define FIVE(text) text "," text "," text "," text "," text
#define ASKING_GOAL(conditions)                                                                    \
    "{\"name\": \"Ask\", \"selectors\": [{\"priority\": \"HIGHEST\"}], \"steps\": ["               \
    "{\"do\": \"check\", \"conditions\": [" conditions                                             \
    "]}, {\"do\": \"wait\", \"hours\": 0.001}]}"

static const char *const conditions[][2] = {
    {"reads its state", "return state.open, 'it is open'"},
    {"reads the hour and a parameter", "return thorp.town.hour < given.before"},
    {"reads a need by name", "return thorp.need(subject, 'FOOD') >= 0"},
};

// What comes before an endless loop, and what is in it.
static const char *const wastes[][3] = {
    {"nothing", "", ""},
    {"calls", "local function f(...) return ... end", "f(1, 2, 3)"},
    {"tables", "local t = {}", "t = {t}"},
    {"functions", "local f", "local g = f f = function() return g end"},
    {"long texts", "local s = ('x'):rep(4000)", "local _ = s .. 'y'"},
    {"comparing texts", "local a, b = ('x'):rep(4096), ('x'):rep(4096)", "local _ = a < b"},
    {"comparing zero bytes", "local a = ('\\0'):rep(4000) local b = a .. 'x'", "local _ = a < b"},
    {"equal texts", "local a, b = ('\\0'):rep(4096), ('\\0'):rep(4096)", "local _ = a == b"},
    {"sorting zero bytes", "local t = {} for i = 1, 99 do t[i] = ('\\0'):rep(4000) end",
     "table.sort(t)"},
    {"the greater text", "local a = ('\\0'):rep(4000) local b = a .. 'x'", "math.max(a, b)"},
    {"writing numbers", "local x = 1e308 / 3", "local _ = x .. x .. x .. x"},
    {"formatting", "", "local _ = ('%99.99f'):format(1e308)"},
    {"remainders", "local x = 1e308", "local _ = x % 1e-308"},
    {"finding", "local s = ('x'):rep(4096) local w = s:sub(2000) .. 'y'", "s:find(w, 1, true)"},
    {"pairs", "local t = {} for i = 1, 5000 do t['k' .. i] = i end", "for _ in pairs(t) do end"},
    {"sorting", "local t = {} for i = 1, 5000 do t[i] = -i end", "table.sort(t)"},
    {"its state", "", "state[#state + 1] = {}"},
    {"entities", "", "for id in thorp.each('plant') do thorp.entity(id) end"},
    {"the town's stock", "", "thorp.stock(thorp.TOWN, 'food')"},
    {"commands", "",
     "thorp.commands.build {type = 'barn', at = {math.random(99), math.random(99)}}"},
    {"an emptied table",
     "local t = {} for i = 1, 50000 do t[-i] = i end for i = 1, 50000 do t[-i] = nil end",
     "next(t)"},
    {"colliding keys", "local t = {} for i = 1, 16000 do t[i * 16383] = i end",
     "local _ = t[16383 * 99999]"},
    {"colliding small keys", "local t = {} for i = 1, 256 do t[i * 255] = i end",
     "local _ = t[0], t.x, t.y"},
    {"colliding fractions", "local t = {} for i = 1, 16000 do t[1 + i / 2^45] = i end",
     "local _ = t[1 + 2^-46]"},
    {"a full table that turns over", "local t, n = {}, 16384 for i = 1, n do t[-i] = i end",
     "t[16383 - n] = nil n = n + 1 t[-n] = n"},
    {"a field of a long list", "local t = {} for i = 1, 32768 do t[i] = i end",
     "t.a = 1 t.a = nil t.b = 1 t.b = nil"},
};

static thorp_error error;
static const char *stock;

static void must(thorp_result result)
{
    if (result != THORP_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

typedef struct trial {
    const char *script, *goal;
    const char *scenario; // NULL for the stock town
    int64_t ticks;
    const char *outcome; // which the summary must contain
} trial;

typedef struct timing {
    double seconds;
    int64_t goals;
} timing;

static timing time_once(const thorp_rules *rules, trial t)
{
    thorp_world_def def = {sizeof def, rules, 1, t.scenario,
                           .scenario_size = t.scenario ? strlen(t.scenario) : 0};
    thorp_world *world;
    must(thorp_world_create(&def, &world, &error));
    clock_t began = clock();
    must(thorp_world_step(world, t.ticks, &error));
    timing result = {.seconds = (double)(clock() - began) / CLOCKS_PER_SEC};
    thorp_bytes text;
    thorp_json *summary;
    must(thorp_world_summary(world, &text, &error));
    if (!strstr(text.data, t.outcome)) {
        fprintf(stderr, "Not %s: %s\n", t.outcome, strstr(text.data, "\"plugins\""));
        exit(EXIT_FAILURE);
    }
    must(thorp_json_take(&text, &summary, &error));
    result.goals =
        thorp_json_scaled(thorp_json_get(thorp_json_get(summary, "activity"), "goals"), 1, 0);
    thorp_json_destroy(summary);
    thorp_world_destroy(world);
    return result;
}

static int compare_timings(const void *a, const void *b)
{
    double difference = ((const timing *)a)->seconds - ((const timing *)b)->seconds;
    return (difference > 0) - (difference < 0);
}

static timing median(trial t, size_t rounds)
{
    thorp_rules *rules;
    must(thorp_rules_create(NULL, &rules, &error));
    must(thorp_rules_enable_plugins(rules, &error));
    must(thorp_rules_add_path(rules, stock, &error));
    must(thorp_rules_add_file(rules, "bench.lua", t.script, strlen(t.script), &error));
    if (t.goal) {
        must(thorp_rules_add_file(rules, "goal.json", t.goal, strlen(t.goal), &error));
    }
    must(thorp_rules_finish(rules, &error));
    timing timings[ROUNDS];
    for (size_t i = 0; i < rounds; i++) {
        timings[i] = time_once(rules, t);
    }
    thorp_rules_destroy(rules);
    qsort(timings, rounds, sizeof *timings, compare_timings);
    return timings[rounds / 2];
}

static void time_condition(const char *name, const char *body)
{
    char script[512];
    snprintf(script, sizeof script,
             "local state = thorp.state {open = true}\n"
             "thorp.condition('ASKED', function(subject, given) %s end)",
             body);
    trial t = {script, ASKING_GOAL(""), one_citizen, ASKING_TICKS, "\"running\""};
    timing without = median(t, ROUNDS);
    t.goal = ASKING_GOAL(FIVE(FIVE("{\"type\": \"ASKED\", \"before\": 24}")));
    timing with = median(t, ROUNDS);
    printf("  %-32s %8.2f us\n", name,
           1e6 * (with.seconds - without.seconds) / (double)(with.goals * CONDITIONS));
}

// A script can spend a call's fuel as often as the ticks return it.
static void time_waste(const char *const waste[3])
{
    char script[512];
    snprintf(script, sizeof script,
             "local state = thorp.state {}\n"
             "thorp.on_tick(function() %s while true do %s end end)",
             waste[1], waste[2]);
    double burst = median((trial){script, NULL, NULL, 2, "out-of-fuel"}, 3).seconds;
    double share = burst * THORP_PLUGIN_FUEL_PER_TICK / FUEL_PER_CALL * TICKS_PER_SECOND;
    printf("  %-32s %8.1f ms %8.1f%%\n", waste[0], 1e3 * burst, 100 * share);
}

// Its cells are paid from the reserve, so this is timed at the pace at which that refills.
static void time_repainting(void)
{
    static const char script[] =
        "thorp.on_tick(function() local tick = thorp.town.tick if tick % 4 == 0 then "
        "thorp.commands.paint {rect = {0, 0, 192, 192}, terrain = tick % 8 == 0 and 'hill' or "
        "'road'} "
        "end end)";
    double second = median((trial){script, NULL, NULL, TICKS_PER_SECOND, "\"running\""}, 3).seconds;
    printf("  %-32s %20.1f%%\n", "repainting the map", 100 * second);
}

int main(int count, char **words)
{
    if (count != 2) {
        fputs("Usage: script_bench STOCK_CONTENT\n", stderr);
        return 2;
    }
    stock = words[1];
    puts("A condition that");
    for (size_t i = 0; i < sizeof conditions / sizeof *conditions; i++) {
        time_condition(conditions[i][0], conditions[i][1]);
    }
    puts("A stock town's script spends on   one call's fuel, and sustained, of real time");
    for (size_t i = 0; i < sizeof wastes / sizeof *wastes; i++) {
        time_waste(wastes[i]);
    }
    time_repainting();
    return EXIT_SUCCESS;
}
