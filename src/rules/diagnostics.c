// Collects diagnostics, and finds the valid name nearest to a wrong one.
#include "rules/diagnostics.h"

#include "base/integer.h"
#include "base/json_writer.h"
#include "rules/encoding.h"

#include <string.h>

enum {
    LONGEST_MESSAGE = 1000,
    LONGEST_COMPARED = 64,
    LONGEST_QUOTED = 120,
};

// A terminal obeys control characters, so none may reach it from a user's file.
static void add_printable(text *out, const char *string)
{
    static const char hex[] = "0123456789abcdef";
    for (size_t left = strlen(string); left > 0;) {
        const uint8_t *bytes = (const uint8_t *)string;
        size_t length = utf8_length(string, left);
        bool high_control = length == 2 && bytes[0] == 0xc2 && bytes[1] < 0xa0;
        if (length == 0 || high_control || bytes[0] < 0x20 || bytes[0] == 0x7f) {
            uint8_t code = bytes[high_control];
            text_format(out, "\\%s%c%c", length ? "u00" : "x", hex[code >> 4], hex[code & 15U]);
        } else {
            text_append(out, string, length);
        }
        length = length ? length : 1;
        string += length;
        left -= length;
    }
}

static int32_t count_listed(const diagnostics *d, bool of_errors)
{
    return of_errors ? d->listed_errors : d->count - d->listed_errors;
}

bool diagnostics_full(const diagnostics *d, bool of_errors)
{
    return count_listed(d, of_errors) > DIAGNOSTICS_MOST;
}

static bool is_listed(const diagnostics *d, const diagnostic *item)
{
    for (int32_t i = 0; i < d->count; i++) {
        const diagnostic *other = &d->items[i];
        if (other->line == item->line && other->column == item->column &&
            other->is_error == item->is_error && strcmp(other->file, item->file) == 0 &&
            strcmp(other->message, item->message) == 0) {
            return true;
        }
    }
    return false;
}

static bool make_room(diagnostics *d)
{
    if (d->count < d->capacity) {
        return true;
    }
    int32_t capacity = d->capacity * 2 + 4;
    diagnostic *items = arena_alloc(d->arena, (size_t)capacity, sizeof *items);
    if (!items) {
        return false;
    }
    for (int32_t i = 0; i < d->count; i++) {
        items[i] = d->items[i];
    }
    d->items = items;
    d->capacity = capacity;
    return true;
}

static void list(diagnostics *d, diagnostic item)
{
    if (count_listed(d, item.is_error) == DIAGNOSTICS_MOST) {
        item.code = "too-many";
        item.message = item.is_error ? "there are more errors, which are not listed"
                                     : "there are more warnings, which are not listed";
    }
    item.file = arena_copy(d->arena, item.file, strlen(item.file));
    item.message = arena_copy(d->arena, item.message, strlen(item.message));
    if (item.file && item.message && make_room(d)) {
        d->items[d->count++] = item;
        d->listed_errors += item.is_error;
    }
}

static void report(diagnostics *d, const json *where, bool is_error, const char *code,
                   const char *format, va_list arguments)
{
    d->errors += is_error && d->errors < INT32_MAX;
    if (diagnostics_full(d, is_error)) {
        return;
    }
    char raw_buffer[LONGEST_MESSAGE];
    char buffer[LONGEST_MESSAGE];
    text raw = text_in(raw_buffer, sizeof raw_buffer);
    text message = text_in(buffer, sizeof buffer);
    text_format_list(&raw, format, arguments);
    add_printable(&message, raw_buffer);
    diagnostic item = {
        .file = where && where->file ? where->file : "",
        .line = thorp_json_line(where),
        .column = thorp_json_column(where),
        .is_error = is_error,
        .code = code,
        .message = buffer,
    };
    if (!is_listed(d, &item)) {
        list(d, item);
    }
}

void diagnostics_error(diagnostics *d, const json *where, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(d, where, true, code, format, arguments);
    va_end(arguments);
}

void diagnostics_warning(diagnostics *d, const json *where, const char *code, const char *format,
                         ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(d, where, false, code, format, arguments);
    va_end(arguments);
}

void diagnostic_format(text *out, const diagnostic *item)
{
    if (*item->file) {
        add_printable(out, item->file);
        text_format(out, ":%d:%d: %s: ", item->line, item->column,
                    item->is_error ? "error" : "warning");
    }
    text_add(out, item->message);
}

thorp_result diagnostics_result(const diagnostics *d, thorp_result code, thorp_error *error)
{
    if (d->arena->heap->failed) {
        return error_memory(error);
    }
    for (int32_t i = 0; i < d->count; i++) {
        if (d->items[i].is_error) {
            char buffer[sizeof error->message];
            text message = text_in(buffer, sizeof buffer);
            diagnostic_format(&message, &d->items[i]);
            return thorp_error_set(error, code, "%s", buffer);
        }
    }
    return THORP_OK;
}

static int32_t compared_length(const char *name)
{
    int32_t length = 0;
    while (length < LONGEST_COMPARED && name && name[length]) {
        length++;
    }
    return length;
}

int32_t thorp_text_distance(const char *a, const char *b)
{
    int32_t a_length = compared_length(a);
    int32_t b_length = compared_length(b);
    int32_t rows[3][LONGEST_COMPARED + 1] = {0};
    for (int32_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (int32_t i = 1; i <= a_length; i++) {
        int32_t *row = rows[i % 3];
        const int32_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (int32_t j = 1; j <= b_length; j++) {
            int32_t replaced = above[j - 1] + (ascii_lower(a[i - 1]) != ascii_lower(b[j - 1]));
            row[j] = min_i32(replaced, min_i32(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && ascii_lower(a[i - 1]) == ascii_lower(b[j - 2]) &&
                ascii_lower(a[i - 2]) == ascii_lower(b[j - 1])) {
                row[j] = min_i32(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(suggestion *s, const char *valid)
{
    if (!valid || !s->wrong) {
        return;
    }
    int32_t distance = thorp_text_distance(s->wrong, valid);
    bool near = distance * 2 <= max_i32(compared_length(s->wrong), compared_length(valid)) + 1;
    if (near && (!s->best || distance < s->distance)) {
        s->best = valid;
        s->distance = distance;
    }
}

// Explains two names that may look the same on screen.
static const char *unseen_difference(const char *a, const char *b)
{
    const char accent_lead = '\xcc'; // the first byte of the common combining accents
    const char *no_break_space = "\xc2\xa0";
    if (!strchr(a, accent_lead) != !strchr(b, accent_lead)) {
        return " (one of them stores an accent as a separate character)";
    }
    if (!strstr(a, no_break_space) != !strstr(b, no_break_space)) {
        return " (one of them has a no-break space)";
    }
    return "";
}

static void report_unknown(diagnostics *d, const json *where, bool is_error, const char *code,
                           const char *noun, const suggestion *s)
{
    char buffer[LONGEST_QUOTED + 1];
    text wrong = text_in(buffer, sizeof buffer);
    text_format(&wrong, "%s", s->wrong);
    char advice_buffer[2 * LONGEST_QUOTED];
    text advice = text_in(advice_buffer, sizeof advice_buffer);
    if (s->best) {
        text_format(&advice, "; did you mean \"%s\"?%s", s->best,
                    unseen_difference(buffer, s->best));
    }
    (is_error ? diagnostics_error : diagnostics_warning)(d, where, code, "unknown %s \"%s%s\"%s",
                                                         noun, buffer, wrong.cut ? "..." : "",
                                                         advice_buffer);
}

void diagnostics_unknown(diagnostics *d, const json *where, const char *code, const char *noun,
                         const suggestion *s)
{
    report_unknown(d, where, true, code, noun, s);
}

void diagnostics_unknown_key(diagnostics *d, const json *member, bool is_error, const suggestion *s)
{
    json place = json_key_place(member);
    report_unknown(d, &place, is_error, "unknown-key", "key", s);
}
