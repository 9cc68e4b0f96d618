// Reasons as data. Beside each sentence under "reason" in an explanation stands "because": an
// object with a "code" and that code's arguments. Codes and arguments last; the sentences may be
// reworded.
#ifndef THORP_REASONS_H
#define THORP_REASONS_H

#include "thorp/json.h"
#include "thorp/world.h"

enum thorp_about {
    THORP_ABOUT_IT = 0,
    THORP_ABOUT_HIM = 1,
    THORP_ABOUT_HER = 2,
};

typedef struct thorp_telling_def {
    uint32_t size;
    const char *language;     // such as "pt-BR"; NULL means English
    int32_t about;            // THORP_ABOUT_*: what {he} and {his} become
    const thorp_rules *texts; // finished rules that hold the translations; NULL for the world's
} thorp_telling_def;

THORP_API void thorp_telling_def_init(thorp_telling_def *def, size_t size);

// Says a "because" to a player, in whole sentences and with display names. A language translates
// it under the key "reason.CODE", with blanks such as {item}. `def` may be NULL.
THORP_API thorp_result thorp_reason_say(const thorp_world *world, const thorp_json *because,
                                        const thorp_telling_def *def, thorp_bytes *sentences,
                                        thorp_error *error);
// Every reason, as a JSON array. Each has its "code", its "arguments" (a "name", a "type" and, for
// a name of content, its "section"), the "english" of reports and the "plain" English of players.
// `allocator` may be NULL.
THORP_API thorp_result thorp_reason_catalogue(const thorp_allocator *allocator, thorp_bytes *json,
                                              thorp_error *error);
// Why a command would be refused now, as a JSON object with "reason" and "because". The object is
// empty if the command would run.
THORP_API thorp_result thorp_world_explain_command(const thorp_world *world, const char *command,
                                                   thorp_bytes *json, thorp_error *error);

#endif
