// Towns with one script, trial/rule.
#ifndef THORP_TESTS_LUA_MODS_SCRIPTING_H
#define THORP_TESTS_LUA_MODS_SCRIPTING_H

#include "support/town.h"
#include "thorp/hooks.h"

#include <stdlib.h>
#include <string.h>

#define ON_TICK(body) "thorp.on_tick(function() " body " end)"
#define STATE(first) "local state = thorp.state {" first "}\n"
#define GOAL(conditions, steps)                                                                    \
    "{'name': 'Try', 'selectors': [{'priority': 'HIGHEST', 'conditions': [" conditions "]}],"      \
    " 'steps': [" steps "]}"

static const char village[] = "{'map': {'size': [24, 24]}, 'start': {'month': 4, 'hour': 8},"
                              "'buildings': [{'id': 'barn', 'type': 'barn', 'at': [2, 2],"
                              "               'stock': {'berries': 300}}],"
                              "'creatures': [{'id': 'ada', 'at': [10, 12]}]}";

// They are unfinished. `content` may be NULL.
static inline thorp_rules *script_rules(const char *content, const char *script)
{
    thorp_rules *rules = town_rules(content);
    assert_int_equal(thorp_rules_enable_plugins(rules, NULL), THORP_OK);
    assert_int_equal(thorp_rules_begin_mod(rules, "trial", NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_file(rules, "hooks/rule.lua", script, strlen(script), NULL),
                     THORP_OK);
    return rules;
}

static inline town *script_town(const char *content, const char *script)
{
    return town_open_with(script_rules(content, script), 1, village);
}

static inline void assert_running(town *t)
{
    if (strcmp(town_text(t, "plugins.trial/rule.state"), "running") != 0) {
        fail_msg("%s", town_text(t, "plugins.trial/rule.reason"));
    }
}

#endif
