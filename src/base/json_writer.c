#include "base/json_writer.h"

#include "thorp/json.h"

#include <string.h>

size_t utf8_length(const char *bytes, size_t available)
{
    const uint8_t *b = (const uint8_t *)bytes;
    if (b[0] < 0x80) {
        return 1;
    }
    size_t length = b[0] < 0xc2 ? 0 : b[0] < 0xe0 ? 2 : b[0] < 0xf0 ? 3 : b[0] < 0xf5 ? 4 : 0;
    if (length == 0 || length > available) {
        return 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((b[i] & 0xc0U) != 0x80U) {
            return 0;
        }
    }
    bool overlong = (b[0] == 0xe0 && b[1] < 0xa0) || (b[0] == 0xf0 && b[1] < 0x90);
    bool unassignable = (b[0] == 0xed && b[1] > 0x9f) || (b[0] == 0xf4 && b[1] > 0x8f);
    return overlong || unassignable ? 0 : length;
}

// Returns the length of the whole quoted string, whether or not it fitted.
static size_t add_quoted(text *out, const char *string)
{
    size_t total = 2;
    text_add(out, "\"");
    for (size_t left = strlen(string); left > 0;) {
        size_t taken = utf8_length(string, left);
        uint8_t first = (uint8_t)*string;
        char escape[] = {'\\', 'u', '0', '0', (char)('0' + (first >> 4)), 0};
        const char *piece = string;
        size_t size = taken;
        if (taken == 0) {
            piece = "\xef\xbf\xbd";
            size = 3;
            taken = 1;
        } else if (first == '"' || first == '\\') {
            escape[1] = (char)first;
            piece = escape;
            size = 2;
        } else if (first < 0x20 || first == 0x7f) {
            escape[5] = "0123456789abcdef"[first & 15U];
            piece = escape;
            size = sizeof escape;
        }
        text_append(out, piece, size);
        total += size;
        string += taken;
        left -= taken;
    }
    text_add(out, "\"");
    return total;
}

size_t thorp_json_quote(const char *string, char *buffer, size_t capacity)
{
    text out = text_in(buffer, buffer ? capacity : 0);
    return add_quoted(&out, string ? string : "");
}

static void begin_value(text *out, const char *key)
{
    if (out->length > 0 && !strchr("{[\n", out->data[out->length - 1])) {
        text_add(out, ",");
    }
    if (key) {
        add_quoted(out, key);
        text_add(out, ":");
    }
}

void json_write_raw(text *out, const char *key, const char *spelling)
{
    begin_value(out, key);
    text_add(out, spelling);
}

void json_open_object(text *out, const char *key)
{
    json_write_raw(out, key, "{");
}

void json_close_object(text *out)
{
    text_add(out, "}");
}

void json_open_array(text *out, const char *key)
{
    json_write_raw(out, key, "[");
}

void json_close_array(text *out)
{
    text_add(out, "]");
}

void json_write_string(text *out, const char *key, const char *string)
{
    json_write_raw(out, key, string ? "" : "null");
    if (string) {
        add_quoted(out, string);
    }
}

void json_write_decimal(text *out, const char *key, int64_t value, int64_t scale)
{
    begin_value(out, key);
    text_decimal(out, value, scale);
}

void json_write_integer(text *out, const char *key, int64_t value)
{
    json_write_decimal(out, key, value, 1);
}

void json_write_bool(text *out, const char *key, bool value)
{
    json_write_raw(out, key, value ? "true" : "false");
}

void json_write_cell(text *out, const char *key, thorp_cell at)
{
    begin_value(out, key);
    text_format(out, "[%d,%d]", at.x, at.y);
}
