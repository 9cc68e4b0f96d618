// Thorp's JSON reader, for programs that read content definitions, scenarios and reports.
//
// It accepts files as people save them: comments, trailing commas, a byte order mark, UTF-16.
// Every function accepts NULL for a value and then returns its "missing" answer, so lookups chain.
#ifndef THORP_JSON_H
#define THORP_JSON_H

#include "thorp/base.h"

typedef struct thorp_json thorp_json;

enum thorp_json_kind {
    THORP_JSON_MISSING = 0,
    THORP_JSON_NULL = 1,
    THORP_JSON_FALSE = 2,
    THORP_JSON_TRUE = 3,
    THORP_JSON_NUMBER = 4,
    THORP_JSON_STRING = 5,
    THORP_JSON_ARRAY = 6,
    THORP_JSON_OBJECT = 7,
};

// Reads text under the limits for a mod's file, such as 32 MiB. `file` names it in messages.
// `allocator` may be NULL.
THORP_API thorp_result thorp_json_parse(const thorp_allocator *allocator, const char *file,
                                        const void *bytes, size_t size, thorp_json **out,
                                        thorp_error *error);
// The same under the wider limits with which thorp_world_create reads a scenario.
THORP_API thorp_result thorp_json_parse_scenario(const thorp_allocator *allocator, const char *file,
                                                 const void *bytes, size_t size, thorp_json **out,
                                                 thorp_error *error);
// Reads an answer of Thorp's own, such as a summary or a dump, however large it is. It uses the
// answer's allocator, and frees the answer even on failure. It is not for text from elsewhere.
THORP_API thorp_result thorp_json_take(thorp_bytes *answer, thorp_json **out, thorp_error *error);
// Frees a value that one of these three returned, and all below it.
THORP_API void thorp_json_destroy(thorp_json *root);

THORP_API int32_t thorp_json_type(const thorp_json *value);
// The elements of an array or the members of an object.
THORP_API int32_t thorp_json_count(const thorp_json *value);
THORP_API const thorp_json *thorp_json_at(const thorp_json *value, int32_t index);
THORP_API const thorp_json *thorp_json_get(const thorp_json *object, const char *key);
// The key of an object's member, or NULL.
THORP_API const char *thorp_json_key(const thorp_json *member);
// A string's text or a number's spelling; otherwise NULL.
THORP_API const char *thorp_json_text(const thorp_json *value);
// A number times `scale`, rounded to the nearest integer; `fallback` if it is none or too large.
THORP_API int64_t thorp_json_scaled(const thorp_json *value, int64_t scale, int64_t fallback);
// Where the value starts, counted from 1; the column counts characters.
THORP_API const char *thorp_json_file(const thorp_json *value);
THORP_API int32_t thorp_json_line(const thorp_json *value);
THORP_API int32_t thorp_json_column(const thorp_json *value);

// Writes a value as compact JSON, with numbers spelled as they were read. NULL is written as null.
// `allocator` may be NULL.
THORP_API thorp_result thorp_json_write(const thorp_allocator *allocator, const thorp_json *value,
                                        thorp_bytes *out, thorp_error *error);
// Writes `string` as JSON, quotes included. Works like snprintf.
THORP_API size_t thorp_json_quote(const char *string, char *buffer, size_t capacity);
// Writes `string` so that it cannot steer a terminal: control characters as JSON escapes them, and
// bytes that are not UTF-8 as U+FFFD. Works like snprintf.
THORP_API size_t thorp_text_escape(const char *string, char *buffer, size_t capacity);
// For "did you mean": the letters to add, drop, change or swap with a neighbour to turn one name
// into the other. Letter case is free, and only the first 64 bytes count.
THORP_API int32_t thorp_text_distance(const char *a, const char *b);

#endif
