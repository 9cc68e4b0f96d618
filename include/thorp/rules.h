// Rules: the content of a game, merged from the JSON files of its mods.
//
// Create, add files, finish. Finished rules never change, and any number of worlds on any threads
// can share them. They must outlive those worlds.
#ifndef THORP_RULES_H
#define THORP_RULES_H

#include "thorp/json.h"

typedef struct thorp_rules thorp_rules;

// The strings live as long as the rules.
typedef struct thorp_diagnostic {
    const char *file;
    const char *code; // such as "syntax" or "unknown-name"
    const char *message;
    int32_t line, column; // from 1
    int32_t is_error;     // 0 for a warning
} thorp_diagnostic;

// `allocator` may be NULL.
THORP_API thorp_result thorp_rules_create(const thorp_allocator *allocator, thorp_rules **out,
                                          thorp_error *error);
THORP_API void thorp_rules_destroy(thorp_rules *rules);

// The files added from now on belong to a new mod.
THORP_API thorp_result thorp_rules_begin_mod(thorp_rules *rules, const char *name,
                                             thorp_error *error);
// Merges one file; `path` names it in diagnostics. Mistakes in the file do not fail this call:
// thorp_rules_finish reports them all. A `path` that ends in ".lua" or ".wasm" is a plugin.
THORP_API thorp_result thorp_rules_add_file(thorp_rules *rules, const char *path, const void *bytes,
                                            size_t size, thorp_error *error);
// On THORP_ERROR_CONTENT the message is the first error, and the diagnostics hold them all.
THORP_API thorp_result thorp_rules_finish(thorp_rules *rules, thorp_error *error);

// Checks a scenario against finished rules and adds what is wrong to the diagnostics. Call it
// before other threads use the rules.
THORP_API thorp_result thorp_rules_check_scenario(thorp_rules *rules, const char *path,
                                                  const void *bytes, size_t size,
                                                  thorp_error *error);

// False when `index`, counted from 0, is past the last one. `size` is sizeof *out.
THORP_API bool thorp_rules_diagnostic(const thorp_rules *rules, int32_t index,
                                      thorp_diagnostic *out, size_t size);

// The definitions of a section, such as "items", are numbered from 1; 0 stands for none.
// The items' tags have the numbers after the last item. The count of "goods" includes them.
THORP_API int32_t thorp_rules_count(const thorp_rules *rules, const char *section);
THORP_API int32_t thorp_rules_find(const thorp_rules *rules, const char *section, const char *name);
THORP_API const char *thorp_rules_name(const thorp_rules *rules, const char *section,
                                       int32_t index);
// A definition as the mods left it, with its "x-" keys. Unknown keys are gone, except in "steward"
// and "interface". A section that is one object, such as "calendar", has only definition 1.
THORP_API const thorp_json *thorp_rules_json(const thorp_rules *rules, const char *section,
                                             int32_t index);
// The same as the engine understood it: every default is filled in, a list is always a list, a span
// is always [low, high], and names have no mod's prefix. A name, list or object that is absent
// stays so. These are as they were written: actions, objects that map names to amounts, lists of
// plain texts or numbers, a schedule's hours, "parties" and "new_town".
THORP_API const thorp_json *thorp_rules_resolved(const thorp_rules *rules, const char *section,
                                                 int32_t index);

// A hash of the merged content, plugins included; 0 for unfinished rules. Machines can play
// together only if theirs are equal. Translations, art, and how the files are laid out and spelt do
// not count.
THORP_API uint64_t thorp_rules_fingerprint(const thorp_rules *rules);

// The strings live as long as the rules.
typedef struct thorp_mod {
    const char *name;
    const char *version; // or NULL
    // The same kind of hash, of what this mod alone says, to tell which of them differs. 0 for a
    // mod that came out of a save.
    uint64_t fingerprint;
} thorp_mod;

// The mods that have a part in the content, in order. False when `index`, counted from 0, is past
// the last one. `size` is sizeof *out.
THORP_API bool thorp_rules_mod(const thorp_rules *rules, int32_t index, thorp_mod *out,
                               size_t size);

// What to show a player for a definition: its translation into `language`, such as "pt-BR", else
// into "pt", else into "en", else its name. With a NULL `section`, `name` is a key of the game's
// own. NULL if there is no such definition or key.
THORP_API const char *thorp_rules_text(const thorp_rules *rules, const char *language,
                                       const char *section, const char *name);

// A JSON Schema for editors, which offers the names in these finished rules. `form` is "content",
// "manifest", "scenario", or a section such as "goals" for a file of its bare definitions.
THORP_API thorp_result thorp_rules_schema(const thorp_rules *rules, const char *form,
                                          thorp_bytes *schema, thorp_error *error);

#endif
