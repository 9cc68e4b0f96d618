// Writes compact JSON into a text. Each call takes the member's key, or NULL inside an array.
#ifndef THORP_BASE_JSON_WRITER_H
#define THORP_BASE_JSON_WRITER_H

#include "base/text.h"

void json_open_object(text *out, const char *key);
void json_close_object(text *out);
void json_open_array(text *out, const char *key);
void json_close_array(text *out);
// NULL is written as null. Bytes that are not UTF-8 become U+FFFD.
void json_write_string(text *out, const char *key, const char *string);
void json_write_integer(text *out, const char *key, int64_t value);
// value / scale, where `scale` is a power of ten.
void json_write_decimal(text *out, const char *key, int64_t value, int64_t scale);
void json_write_bool(text *out, const char *key, bool value);
void json_write_cell(text *out, const char *key, thorp_cell at);
// `spelling` is already JSON.
void json_write_raw(text *out, const char *key, const char *spelling);

// The length of the well-formed UTF-8 character at `bytes`, or 0.
size_t utf8_length(const char *bytes, size_t available);

#endif
