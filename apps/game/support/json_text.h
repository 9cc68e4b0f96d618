// JSON values written back as text, which lives until words_next_frame.
#ifndef GAME_JSON_TEXT_H
#define GAME_JSON_TEXT_H

#include <thorp/json.h>

const char *json_text(const thorp_json *value);
// `base` with the members of `over` in place of its own. Objects in both are merged likewise.
const char *json_merged(const thorp_json *base, const thorp_json *over);

#endif
