// The rules that a mod tool's options describe.
#include "mods/given_rules.h"

#include <stdlib.h>

const char **option_texts(const arguments *given, const char *name, size_t *count)
{
    const char **values = allocate((size_t)given->option_count + 1, sizeof *values);
    int found = 0;
    while ((values[found] = option_text_at(given, name, found)) != NULL) {
        found++;
    }
    if (count) {
        *count = (size_t)found;
    }
    return values;
}

rules_recipe given_recipe(const arguments *given)
{
    rules_recipe recipe = {.without_base = option_given(given, "--no-base")};
    recipe.mods = option_texts(given, "--mod", &recipe.mod_count);
    recipe.host_names = option_texts(given, "--stand-in", NULL);
    return recipe;
}

void given_recipe_free(rules_recipe *recipe)
{
    free((void *)recipe->mods);
    free((void *)recipe->host_names);
}

int load_given_rules(const arguments *given, thorp_rules **out)
{
    rules_recipe recipe = given_recipe(given);
    int status = load_rules(&recipe, NULL, out);
    given_recipe_free(&recipe);
    return status;
}

int32_t find_definition(const thorp_rules *rules, const char *section, const char *name)
{
    int32_t index = thorp_rules_find(rules, section, name);
    nearest_name nearest = {.word = name};
    for (int32_t i = 1; !index && i <= thorp_rules_count(rules, section); i++) {
        nearest_name_offer(&nearest, thorp_rules_name(rules, section, i));
    }
    if (!index) {
        complain("there is no \"%s\" in %s%s", name, section, nearest.hint);
    }
    return index;
}
