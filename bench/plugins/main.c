// Times what plugins add to a tick: the CPU time of a small town with one, less that without.
// Usage: plugin_bench STOCK_CONTENT FOLDER   The folder has the compiled plugins of this one.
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
};

static const char empty_town[] = "{\"map\": {\"size\": [16, 16]}}";
static const char one_citizen[] = "{\"map\": {\"size\": [16, 16]}, \"start\": {\"month\": 4},"
                                  "\"creatures\": [{\"at\": [8, 8]}]}";

#define FIVE(text) text "," text "," text "," text "," text
#define ASKING_GOAL(conditions)                                                                    \
    "{\"name\": \"Ask\", \"selectors\": [{\"priority\": \"HIGHEST\"}], \"steps\": ["               \
    "{\"do\": \"check\", \"conditions\": [" conditions                                             \
    "]}, {\"do\": \"wait\", \"hours\": 0.001}]}"

typedef struct trial {
    const char *plugin, *goal; // or NULL
    const char *scenario;
    int64_t ticks;
} trial;

static thorp_error error;
static const char *stock, *folder;

static void must(thorp_result result)
{
    if (result != THORP_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static thorp_rules *rules_for(trial t)
{
    thorp_rules *rules;
    must(thorp_rules_create(NULL, &rules, &error));
    must(thorp_rules_enable_plugins(rules, &error));
    must(thorp_rules_add_path(rules, stock, &error));
    if (t.plugin) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.wasm", folder, t.plugin);
        must(thorp_rules_add_path(rules, path, &error));
    }
    if (t.goal) {
        must(thorp_rules_add_file(rules, "goal.json", t.goal, strlen(t.goal), &error));
    }
    must(thorp_rules_finish(rules, &error));
    return rules;
}

// A plugin that was disabled would cost nothing, so that is an error.
static int64_t goals_run(const thorp_world *world)
{
    thorp_bytes text;
    thorp_json *summary;
    must(thorp_world_summary(world, &text, &error));
    if (strstr(text.data, "\"disabled\"")) {
        fprintf(stderr, "A plugin was disabled: %s\n", strstr(text.data, "\"plugins\""));
        exit(EXIT_FAILURE);
    }
    must(thorp_json_take(&text, &summary, &error));
    int64_t goals =
        thorp_json_scaled(thorp_json_get(thorp_json_get(summary, "activity"), "goals"), 1, 0);
    thorp_json_destroy(summary);
    return goals;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The median of the rounds. `goals` receives how many ran in one.
static double microseconds(trial t, int64_t *goals)
{
    double times[ROUNDS];
    thorp_rules *rules = rules_for(t);
    thorp_world_def def = {sizeof def, rules, 1, t.scenario, .scenario_size = strlen(t.scenario)};
    for (int i = 0; i < ROUNDS; i++) {
        thorp_world *world;
        must(thorp_world_create(&def, &world, &error));
        clock_t began = clock();
        must(thorp_world_step(world, t.ticks, &error));
        times[i] = 1e6 * (double)(clock() - began) / CLOCKS_PER_SEC;
        *goals = goals_run(world);
        thorp_world_destroy(world);
    }
    thorp_rules_destroy(rules);
    qsort(times, ROUNDS, sizeof *times, compare_times);
    return times[ROUNDS / 2];
}

static double added_to_a_tick(const char *plugin, int64_t ticks)
{
    int64_t goals;
    double with = microseconds((trial){plugin, NULL, empty_town, ticks}, &goals);
    return (with - microseconds((trial){NULL, NULL, empty_town, ticks}, &goals)) / (double)ticks;
}

static double one_condition(void)
{
    static const char asking[] = ASKING_GOAL(FIVE(FIVE("{\"type\": \"ASKED\"}")));
    int64_t goals;
    double without = microseconds((trial){"asked", ASKING_GOAL(""), one_citizen, 10000}, &goals);
    double with = microseconds((trial){"asked", asking, one_citizen, 10000}, &goals);
    return (with - without) / (double)(goals * CONDITIONS);
}

int main(int count, char **words)
{
    if (count != 3) {
        fputs("Usage: plugin_bench STOCK_CONTENT FOLDER\n", stderr);
        return 2;
    }
    stock = words[1];
    folder = words[2];
    printf("an idle on_tick               %8.2f us a tick\n", added_to_a_tick("idle", 1000000));
    printf("a plugin with no on_tick      %8.2f us a tick\n", added_to_a_tick("asked", 1000000));
    printf("a trivial condition           %8.2f us\n", one_condition());
    printf("a call that spends its fuel   %8.2f ms\n", added_to_a_tick("busy", 4) / 1000);
    return EXIT_SUCCESS;
}
