// Reading JSON files and their values, and writing values back as text.
#ifndef GAME_JSON_H
#define GAME_JSON_H

#include <thorp/json.h>

thorp_result json_read(const char *path, size_t most_bytes, thorp_json **out, thorp_error *error);

// These read a member of an object, and give NULL, 0 or false if it is missing.
const char *member_text(const thorp_json *object, const char *key);
int64_t member_number(const thorp_json *object, const char *key);
bool member_is_true(const thorp_json *object, const char *key);
// A member that is a pair of numbers, or a cell with its floor.
thorp_cell member_cell(const thorp_json *object, const char *key);
// A member that is a number, as a fraction.
float member_share(const thorp_json *object, const char *key);
// Follows keys that are joined by dots.
const thorp_json *member_at_path(const thorp_json *object, const char *path);
// As in all content, one value stands for a list of one.
int listed_count(const thorp_json *list);
const thorp_json *listed_at(const thorp_json *list, int index);
const char *listed_text(const thorp_json *list, int index);
bool listed_has(const thorp_json *list, const char *name);
// False if either is NULL.
bool same_text(const char *a, const char *b);

// These texts live until words_next_frame.
const char *json_text(const thorp_json *value);
// `base` with the members of `over` in place of its own. Objects in both are merged likewise.
const char *json_merged(const thorp_json *base, const thorp_json *over);

#endif
