// What `run` and `sweep` both take from their arguments: a scenario, mods and a length.
#include "input/setup.h"

#include <stdlib.h>
#include <string.h>

// A world counts its ticks in 32 bits, and sets timers ahead of the present.
static const double last_possible_tick = 2e9;

static bool read_length(setup *s, const arguments *given, const char *name, const char *digits)
{
    const char *text = option_text(given, name);
    if (!text) {
        return true;
    }
    if (s->length_option) {
        complain("%s and %s both give a length; keep one", s->length_option, name);
        return false;
    }
    char *rest = NULL;
    s->length_option = name;
    s->length = strtod(text, &rest);
    if (*rest || text[strspn(text, digits)]) {
        complain("%s needs a %snumber, 0 or more, not \"%s\"", name,
                 strchr(digits, '.') ? "" : "whole ", text);
        return false;
    }
    return true;
}

int setup_read(setup *s, const arguments *given)
{
    *s = (setup){.mods = allocate((size_t)given->option_count + 1, sizeof(const char *))};
    s->scenario.seed = DEFAULT_SEED;
    s->recipe = (rules_recipe){.scenario = &s->scenario, .mods = s->mods};
    s->recipe.without_plugins = option_given(given, "--vanilla");
    for (int i = 0; option_text_at(given, "--mod", i); i++) {
        s->mods[s->recipe.mod_count++] = option_text_at(given, "--mod", i);
    }
    if (!read_length(s, given, "--ticks", "0123456789") ||
        !read_length(s, given, "--days", "0123456789.") ||
        !read_length(s, given, "--years", "0123456789.")) {
        return STATUS_BAD_INPUT;
    }
    const char *path = given->operands[0];
    return path ? scenario_read(&s->scenario, path, &s->found) : STATUS_OK;
}

void setup_free(setup *s)
{
    scenario_free(&s->scenario);
    findings_free(&s->found);
    free(s->mods);
}

static double length_in_ticks(const setup *s, const thorp_world *world)
{
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    if (!s->length_option && s->scenario.path) {
        return (double)scenario_ticks(&s->scenario, thorp_world_tick(world), town.ticks_per_day);
    }
    if (!s->length_option) {
        return town.ticks_per_year;
    }
    if (strcmp(s->length_option, "--days") == 0) {
        return s->length * town.ticks_per_day;
    }
    return strcmp(s->length_option, "--years") == 0 ? s->length * town.ticks_per_year : s->length;
}

bool setup_last_tick(const setup *s, const thorp_world *world, int64_t *out)
{
    double last = (double)thorp_world_tick(world) + length_in_ticks(s, world);
    if (last > last_possible_tick) {
        complain("the run is too long: a world ends at tick %.0f", last_possible_tick);
        return false;
    }
    *out = (int64_t)(last + 0.5);
    return true;
}
