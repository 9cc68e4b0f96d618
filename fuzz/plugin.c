// Any bytes as a plugin. One that loads must run the same in a world and in its reloaded copy, and
// asking its conditions must change nothing.
#include "support.h"
#include "thorp/hooks.h"

#include <string.h>

enum {
    TICKS = 3
};

// Far quicker to load than the stock content.
static const char land[] =
    "{"
    "\"terrain\": [{\"name\": \"ground\"}], \"items\": [{\"name\": \"egg\"}],"
    "\"statuses\": [{\"name\": \"glad\"}], \"kinds\": [{\"name\": \"hen\"}]}";
static const char goal[] =
    "{\"name\": \"Try\", \"steps\": [{\"do\": \"Act\", \"n\": 2.5, \"word\": \"cluck\"}],"
    "\"selectors\": [{\"priority\": \"HIGHEST\", \"conditions\": [{\"type\": \"ASK\"}]}]}";
static const char yard[] =
    "{\"map\": {\"size\": [4, 4]}, \"creatures\": [{\"id\": \"hen\", \"at\": [1, 1]}],"
    "\"commands\": [{\"tick\": 5, \"do\": \"remove\", \"target\": \"hen\"}]}";

static thorp_rules *rules_with(const uint8_t *code, size_t size, bool with_goal)
{
    thorp_rules *made = NULL;
    if (succeeded(thorp_rules_create(NULL, &made, &failure)) &&
        succeeded(thorp_rules_enable_plugins(made, &failure)) &&
        succeeded(thorp_rules_add_file(made, "land.json", land, strlen(land), &failure)) &&
        (!with_goal ||
         succeeded(thorp_rules_add_file(made, "goal.json", goal, strlen(goal), &failure))) &&
        succeeded(thorp_rules_add_file(made, "fuzz.wasm", code, size, &failure)) &&
        succeeded(thorp_rules_finish(made, &failure))) {
        return made;
    }
    insist(with_goal || strstr(failure.message, "the plugin \"fuzz\" cannot be used: "),
           "only the plugin is refused");
    thorp_rules_destroy(made);
    return NULL;
}

static void run_twins(const thorp_rules *content)
{
    thorp_world *first = NULL;
    thorp_world *copy = NULL;
    thorp_world_def def = {sizeof def, content, 1, yard, .scenario_size = strlen(yard)};
    insist(succeeded(thorp_world_create(&def, &first, &failure)) &&
               succeeded(thorp_world_step(first, TICKS, &failure)) &&
               succeeded(thorp_world_reload(first, content, &copy, &failure)),
           "a world runs and reloads");
    thorp_bytes why;
    insist_json(thorp_world_explain(first, thorp_world_find(first, "hen"), &why, &failure), &why);
    insist(succeeded(thorp_world_step(first, TICKS, &failure)) &&
               succeeded(thorp_world_step(copy, TICKS, &failure)) &&
               succeeded(thorp_world_compare(first, copy, &failure)),
           "the copy goes on the same");
    insist_json(thorp_world_summary(first, &why, &failure), &why);
    thorp_world_destroy(first);
    thorp_world_destroy(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    thorp_rules *alone = rules_with(data, size, false);
    thorp_rules *used = alone ? rules_with(data, size, true) : NULL;
    if (alone) {
        run_twins(used ? used : alone);
    }
    thorp_rules_destroy(alone);
    thorp_rules_destroy(used);
    return 0;
}
