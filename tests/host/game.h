// A small game with no stock content, for tests of what a host adds.
#ifndef THORP_TESTS_HOST_GAME_H
#define THORP_TESTS_HOST_GAME_H

#include "support/town.h"

static const char game_content[] =
    "{'terrain': [{'name': 'deck'}, {'name': 'hull', 'blocks': true}],"
    " 'attributes': [{'name': 'skill'}],"
    " 'items': [{'name': 'ration', 'effects': {'FOOD': 50}}],"
    " 'needs': [{'name': 'FOOD'}], 'facilities': [{'name': 'bunk'}],"
    " 'kinds': [{'name': 'crew', 'townsfolk': true, 'needs': ['FOOD']}],"
    " 'buildings': [{'name': 'crate', 'storage': {'capacity': 100, 'shared': true}},"
    "   {'name': 'bunk', 'walkable': true, 'offers': {'bunk': 1}}],"
    " 'jobs': [{'name': 'sweep', 'hours': 0.1},"
    "   {'name': 'store', 'does': 'store', 'goal': 'Haul'}],"
    " 'hauling': {'store_job': 'store'},"
    " 'goals': [{'name': 'Go', 'steps': ['go']},"
    "   {'name': 'Haul', 'steps': ['go', 'pick_up', 'go', 'put_down']},"
    "   {'name': 'Nap', 'steps': [{'do': 'find_place', 'facility': 'bunk'}, 'go',"
    "     {'do': 'wait', 'hours': 1, 'slot': 'place'}]},"
    "   {'name': 'Eat', 'selectors': {'priority': 'NEED_NORMAL', 'conditions':"
    "       {'need': 'FOOD', 'operator': 'LESS_THAN', 'value': 50}},"
    "     'steps': [{'do': 'find_goods', 'goods': 'ration'}, 'go', 'consume']},"
    "   {'name': 'Work', 'selectors': {'priority': 'JOB_NORMAL'},"
    "     'steps': ['find_job', 'go', 'work']}]}";

static inline void game_add(thorp_rules *rules, const char *name, const char *content)
{
    char *json = town_json("%s", content);
    assert_int_equal(thorp_rules_begin_mod(rules, name, NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_file(rules, name, json, strlen(json), NULL), THORP_OK);
    free(json);
}

// Unfinished rules. `mod` may be NULL.
static inline thorp_rules *game_rules(const char *mod)
{
    thorp_rules *rules = NULL;
    assert_int_equal(thorp_rules_create(NULL, &rules, NULL), THORP_OK);
    game_add(rules, "game", game_content);
    if (mod) {
        game_add(rules, "mod", mod);
    }
    return rules;
}

static inline town *game_open(const char *mod, const char *scenario)
{
    return town_open_with(game_rules(mod), 1, scenario);
}

static inline thorp_world_def game_def(const thorp_rules *rules)
{
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    return def;
}

static inline void must_succeed(thorp_result result, const thorp_error *error)
{
    if (result != THORP_OK) {
        fail_msg("%s", error->message);
    }
}

static inline void must_mention(const char *text, const char *part)
{
    if (!strstr(text, part)) {
        fail_msg("<%s> is not in <%s>", part, text);
    }
}

#endif
