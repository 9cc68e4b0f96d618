// Loading rules and saves. Functions that return an exit status have already
// said what went wrong.
#ifndef THORP_CLI_LOAD_H
#define THORP_CLI_LOAD_H

#include "input/scenario.h"

// What rules are made from, in this order. All zero is the stock content alone.
typedef struct rules_recipe {
    // Stands in for the stock content, unless any mod is named.
    const thorp_bytes *save;
    bool without_base;
    bool without_plugins;
    // Optional, and used only by gather_rules itself: a flag for each mod, the scenario's first.
    const bool *left_out;
    // Optional. Its mods are added, and it is checked against the finished rules.
    const scenario *scenario;
    const char *const *mods;
    size_t mod_count;
    // Optional JSON text, and its name in diagnostics.
    const char *patch, *patch_name;
    // Optional, ending with NULL: what a game registers. They get stand-ins, good only for checks.
    const char *const *host_names;
} rules_recipe;

// Notes argv[0], near which the stock content lies.
void load_set_program(const char *program);
const char *load_program(void);

// Its folder, or empty bytes if there is none.
thorp_bytes find_stock_content(void);

// Mistakes in the content do not fail it: they join `found`, and *out is then NULL.
int gather_rules(const rules_recipe *recipe, findings *found, thorp_rules **out);
// The same, but prints `found`, which may be NULL, and fails if it holds an error.
int load_rules(const rules_recipe *recipe, findings *found, thorp_rules **out);

int read_save(const char *path, thorp_bytes *out);

// A saved world under the content that it carries.
typedef struct opened_save {
    thorp_rules *rules;
    thorp_world *world;
} opened_save;

// Close it even after a failure.
int open_save(const char *path, opened_save *out);
void close_save(opened_save *save);

#endif
