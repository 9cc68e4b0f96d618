// The rules that a mod tool's options describe.
#ifndef THORP_CLI_GIVEN_RULES_H
#define THORP_CLI_GIVEN_RULES_H

#include "input/load.h"
#include "support/command.h"

// clang-format off
#define STAND_IN_OPTION \
    {"--stand-in", "NAME", "accept a game's action, condition, score or command; repeatable"}
#define CONTENT_OPTIONS \
    {"--mod", "PATH", "apply a mod folder or JSON file after the stock content; repeatable"}, \
    {"--no-base", NULL, "leave out the stock content"}, \
    STAND_IN_OPTION
// clang-format on

// The values of a repeated option, in an array to free that ends with NULL. `count` may be NULL.
const char **option_texts(const arguments *given, const char *name, size_t *count);

// Reads CONTENT_OPTIONS. Free it with given_recipe_free.
rules_recipe given_recipe(const arguments *given);
void given_recipe_free(rules_recipe *recipe);
// Prints any diagnostics, and returns an exit status.
int load_given_rules(const arguments *given, thorp_rules **out);

// The number of a definition, or 0 after a complaint.
int32_t find_definition(const thorp_rules *rules, const char *section, const char *name);

#endif
