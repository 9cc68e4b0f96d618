// A creature with a need, an item and a goal of its own walks to food and eats.
// It uses no stock content and only the core library.
#include <thorp/thorp.h>

#include <stdio.h>
#include <string.h>

static const char content[] =
    "{\"needs\": [{\"name\": \"HUNGER\", \"per_hour\": -10}],"
    " \"items\": [{\"name\": \"cheese\", \"effects\": {\"HUNGER\": 30}}],"
    " \"kinds\": [{\"name\": \"mouse\", \"needs\": [\"HUNGER\"]}],"
    " \"goals\": [{\"name\": \"Nibble\","
    "   \"selectors\": [{\"priority\": \"NEED_NORMAL\", \"conditions\":"
    "     [{\"need\": \"HUNGER\", \"operator\": \"LESS_THAN\", \"value\": 50}]}],"
    "   \"steps\": [{\"do\": \"find_goods\", \"goods\": \"cheese\"}, \"go\", \"consume\"]}]}";

static const char scenario[] =
    "{\"map\": {\"size\": [16, 16]},"
    " \"creatures\": [{\"id\": \"pip\", \"at\": [1, 1], \"needs\": {\"HUNGER\": 40}}],"
    " \"commands\": [{\"do\": \"add_stock\", \"at\": [12, 9], \"stock\": {\"cheese\": 3}}]}";

static thorp_result watch(thorp_world *world, const thorp_rules *rules, thorp_error *error)
{
    thorp_id pip = thorp_world_find(world, "pip");
    int32_t hunger = thorp_rules_find(rules, "needs", "HUNGER");
    int32_t cheese = thorp_rules_find(rules, "items", "cheese");
    thorp_result result = THORP_OK;
    for (int second = 1; second <= 10 && result == THORP_OK; second++) {
        result = thorp_world_step(world, 60, error);
        thorp_entity mouse;
        thorp_world_entity(world, pip, &mouse, sizeof mouse);
        printf("%2d s: at %d,%d, hunger %d, %d cheese left\n", second, mouse.area.x, mouse.area.y,
               thorp_world_need(world, pip, hunger) / 1000,
               (int)thorp_world_stock(world, 0, cheese));
    }
    return result;
}

int main(void)
{
    thorp_error error;
    thorp_rules *rules = NULL;
    thorp_world *world = NULL;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.scenario = scenario;
    def.scenario_size = strlen(scenario);

    bool failed = thorp_rules_create(NULL, &rules, &error) ||
                  thorp_rules_add_file(rules, "mouse.json", content, strlen(content), &error) ||
                  thorp_rules_finish(rules, &error);
    def.rules = rules;
    failed = failed || thorp_world_create(&def, &world, &error) || watch(world, rules, &error);
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    return failed;
}
