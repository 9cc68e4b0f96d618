#include "base/json_writer.h"

#include "base/cell.h"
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

// The code of a character that can steer a terminal, or -1.
static int32_t control_code(const char *character, size_t length)
{
    uint8_t first = (uint8_t)character[0];
    if (length == 1 && (first < 0x20 || first == 0x7f)) {
        return first;
    }
    return length == 2 && first == 0xc2 && (uint8_t)character[1] < 0xa0 ? (uint8_t)character[1]
                                                                        : -1;
}

// Returns the length of the whole text, whether or not it fitted. Each of `marked` gets a
// backslash.
static size_t add_escaped(text *out, const char *string, const char *marked)
{
    size_t total = 0;
    for (size_t left = strlen(string); left > 0;) {
        size_t taken = utf8_length(string, left);
        int32_t control = control_code(string, taken);
        char escape[] = {'\\', 'u', '0', '0', 0, 0};
        const char *piece = string;
        size_t size = taken;
        if (taken == 0) {
            piece = "\xef\xbf\xbd";
            size = 3;
            taken = 1;
        } else if (control >= 0) {
            escape[4] = (char)('0' + control / 16);
            escape[5] = "0123456789abcdef"[control % 16];
            piece = escape;
            size = sizeof escape;
        } else if (strchr(marked, *string)) {
            escape[1] = *string;
            piece = escape;
            size = 2;
        }
        text_append(out, piece, size);
        total += size;
        string += taken;
        left -= taken;
    }
    return total;
}

static size_t add_quoted(text *out, const char *string)
{
    text_add(out, "\"");
    size_t inside = add_escaped(out, string, "\"\\");
    text_add(out, "\"");
    return inside + 2;
}

size_t thorp_text_escape(const char *string, char *buffer, size_t capacity)
{
    text out = text_in(buffer, buffer ? capacity : 0);
    return add_escaped(&out, string ? string : "", "");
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
    int32_t floor = at.y > 0 ? cell_floor(at) : 0;
    text_format(out, "[%d,%d", at.x, at.y - floor * THORP_FLOOR_ROWS);
    text_format(floor ? out : NULL, ",%d", floor);
    text_add(out, "]");
}
