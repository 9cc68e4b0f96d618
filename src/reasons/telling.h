// Turning reasons into sentences: the exact English of reports, or a player's in any language.
#ifndef THORP_REASONS_TELLING_H
#define THORP_REASONS_TELLING_H

#include "reasons/reason.h"
#include "thorp/reasons.h"

#define REASON_KEY_PREFIX "reason." // and the code: its key in a language pack

typedef struct telling {
    const rules *rules;
    // NULL asks for the exact English, which needs none of the members below.
    const char *language;
    const rules *texts; // where the translations are
    int32_t about;      // THORP_ABOUT_*
    // Gives a person's name, or else NULL and the definition of the entity, if it exists.
    const char *(*identify)(const void *world, thorp_id id, const char **section,
                            const char **name);
    const void *world;
    int32_t blanks; // filled so far
} telling;

// The exact English is a clause, and a player's is whole sentences. `out` must have a heap.
void reason_tell(telling *t, const json *because, text *out);
// The exact English, which lives in `a`. Never NULL.
const char *reason_in_english(const rules *r, const json *because, arena *a);
// Writes the members `name`, in the exact English, and "because". For any name but "reason", that
// is NAME_because.
void reason_write(const rules *r, const json *because, const char *name, text *out);
// The same for what was said in `why`, which is then forgotten.
void reasons_write(const rules *r, reasons *why, const char *name, text *out);
// The same, as "reason", for what a save kept; see reason_add_spelt.
void reason_write_kept(const rules *r, const char *kept, text *out);
// Whether `blank`, which follows a "{", is this one.
bool blank_is(const char *blank, const char *name);
// Warns of translations by code that would never be used, or would show a blank unfilled.
void reasons_lint(reader *r);
// Writes the catalogue as a JSON array.
void reasons_write_catalogue(text *out);

#endif
