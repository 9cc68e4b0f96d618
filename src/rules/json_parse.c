// The JSON parser. It stops at the first mistake and tries to name its cause.
#include "base/json_writer.h"
#include "rules/decimal.h"
#include "rules/diagnostics.h"
#include "rules/encoding.h"
#include "rules/name_table.h"

#include <string.h>

enum {
    END = -1,
    LONGEST_QUOTED_WORD = 40,
    REHEARSED_BYTES = 2 << 20,
};

enum {
    REMEMBERED_TEXTS = 256
};

typedef struct parser {
    arena *arena;
    arena scratch;
    diagnostics *report;
    const char *at, *end;
    json place; // the file, line and column of `at`
    bool from_utf16;
    bool rehearsing;      // builds no tree
    int32_t allowance;    // times the usual limits on bytes and values, or JSON_ANY_SIZE
    text string;          // the one being read
    VECTOR(json) pending; // the items of all open arrays and objects
    const char *kept[REMEMBERED_TEXTS]; // by hash, since a large file repeats a few keys and names
} parser;

static bool fail(parser *p, const json *where, const char *format, ...) THORP_FORMAT(3);

static bool fail(parser *p, const json *where, const char *format, ...)
{
    char buffer[400];
    text message = text_in(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    diagnostics_error(p->report, where, "syntax", "%s", buffer);
    return false;
}

static const char *keep_text(parser *p, const char *letters, size_t length)
{
    uint32_t hash = (uint32_t)length;
    for (size_t i = 0; i < length; i++) {
        hash = hash * 31 + (uint8_t)letters[i];
    }
    const char **kept = &p->kept[hash % REMEMBERED_TEXTS];
    if (!*kept || length == 0 || strncmp(*kept, letters, length) != 0 || strlen(*kept) != length) {
        *kept = arena_copy(p->arena, letters, length);
    }
    return *kept;
}

static size_t bytes_left(const parser *p)
{
    return (size_t)(p->end - p->at);
}

static int peek(const parser *p)
{
    return p->at < p->end ? (uint8_t)*p->at : END;
}

// The first test spares most calls into the C library.
static bool looking_at(const parser *p, const char *bytes)
{
    return peek(p) == (uint8_t)*bytes && (!bytes[1] || (strlen(bytes) <= bytes_left(p) &&
                                                        memcmp(p->at, bytes, strlen(bytes)) == 0));
}

static bool at_one_of(const parser *p, const char *characters)
{
    while (*characters && peek(p) != (uint8_t)*characters) {
        characters++;
    }
    return *characters != 0;
}

// Passes one character, or one line ending of any kind.
// An answer is one line, of any length.
static void pass_columns(parser *p, int32_t count)
{
    p->place.column = p->place.column < INT32_MAX - count ? p->place.column + count : INT32_MAX;
}

static void advance(parser *p)
{
    if (*p->at == '\n' || *p->at == '\r') {
        p->at += looking_at(p, "\r\n") ? 2 : 1;
        p->place.line++;
        p->place.column = 1;
        return;
    }
    size_t length = utf8_length(p->at, bytes_left(p));
    p->at += length ? length : 1;
    pass_columns(p, 1);
}

static bool take(parser *p, const char *characters)
{
    if (!looking_at(p, characters)) {
        return false;
    }
    for (const char *end = p->at + strlen(characters); p->at < end;) {
        advance(p);
    }
    return true;
}

static bool skip_block_comment(parser *p)
{
    json start = p->place;
    take(p, "/*");
    while (!take(p, "*/")) {
        if (peek(p) == END) {
            return fail(p, &start, "this comment is never closed with */");
        }
        advance(p);
    }
    return true;
}

// No-break spaces and stray byte order marks come with pasted text, and nobody can see them.
static bool skip_space(parser *p)
{
    for (;;) {
        if (at_one_of(p, " \t\r\n") || looking_at(p, "\xc2\xa0") || looking_at(p, "\xef\xbb\xbf")) {
            advance(p);
        } else if (looking_at(p, "//")) {
            while (peek(p) != END && !at_one_of(p, "\r\n")) {
                advance(p);
            }
        } else if (!looking_at(p, "/*")) {
            return true;
        } else if (!skip_block_comment(p)) {
            return false;
        }
    }
}

static size_t word_length(const parser *p)
{
    const char *at = p->at;
    while (at < p->end && ((*at >= '0' && *at <= '9') || (*at && strchr("+-._", *at)) ||
                           (ascii_lower(*at) >= 'a' && ascii_lower(*at) <= 'z'))) {
        at++;
    }
    return (size_t)(at - p->at);
}

static int quoted_length(size_t length)
{
    return length > LONGEST_QUOTED_WORD ? LONGEST_QUOTED_WORD : (int)length;
}

static bool at_curly_quote(const parser *p)
{
    return bytes_left(p) >= 3 && looking_at(p, "\xe2\x80") && ((uint8_t)p->at[2] & 0xf8U) == 0x98;
}

static bool fail_encoding(parser *p)
{
    if (p->from_utf16) {
        return fail(p, &p->place, "the UTF-16 text has half a character here; save it as UTF-8");
    }
    return fail(p, &p->place,
                "this is not UTF-8; the file may be in Latin-1 or Windows-1252, so save it as "
                "UTF-8");
}

// Explains the character at hand, which is not `expected`.
static bool fail_unexpected(parser *p, const char *expected)
{
    if (peek(p) == END) {
        return fail(p, &p->place, "the file ends where %s should be; it may be cut short",
                    expected);
    }
    size_t length = utf8_length(p->at, bytes_left(p));
    if (length == 0) {
        return fail_encoding(p);
    }
    if (peek(p) == 0) {
        return fail(p, &p->place, "there is a zero byte here; this is not a text file");
    }
    if (at_curly_quote(p) || peek(p) == '\'') {
        return fail(p, &p->place, "JSON needs straight double quotes (\"), not %s quotes",
                    length == 1 ? "single" : "curly");
    }
    if (peek(p) == '#') {
        return fail(p, &p->place, "a comment starts with //, not with #");
    }
    length = word_length(p) ? word_length(p) : length;
    return fail(p, &p->place, "expected %s, but found \"%.*s\"", expected, quoted_length(length),
                p->at);
}

static bool take_hex_unit(parser *p, uint32_t *unit)
{
    static const char digits[] = "0123456789abcdef";
    *unit = 0;
    for (int i = 0; i < 4; i++) {
        const char *digit = peek(p) > 0 ? strchr(digits, ascii_lower(*p->at)) : NULL;
        if (!digit) {
            return false;
        }
        *unit = *unit * 16 + (uint32_t)(digit - digits);
        advance(p);
    }
    return true;
}

static bool parse_unicode_escape(parser *p, const json *start)
{
    uint32_t code;
    if (!take_hex_unit(p, &code)) {
        return fail(p, start, "\\u must be followed by four hexadecimal digits");
    }
    if (code == 0) {
        return fail(p, start, "text cannot contain \\u0000");
    }
    if (is_surrogate(code)) {
        uint32_t low;
        code = take(p, "\\u") && take_hex_unit(p, &low) ? surrogates_join(code, low) : 0;
    }
    if (code == 0) {
        return fail(p, start, "this \\u escape is half of a surrogate pair");
    }
    encoding_add_character(&p->string, code);
    return true;
}

static bool parse_escape(parser *p)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    json start = p->place;
    advance(p);
    if (take(p, "u")) {
        return parse_unicode_escape(p, &start);
    }
    const char *letter = peek(p) > 0 ? strchr(letters, peek(p)) : NULL;
    if (!letter) {
        return fail(p, &start, "unknown escape; write a backslash as \\\\");
    }
    text_append(&p->string, &meanings[letter - letters], 1);
    advance(p);
    return true;
}

// Printable ASCII, but for quotes and backslashes.
static size_t plain_length(const parser *p)
{
    const char *at = p->at;
    while (at < p->end && at - p->at < INT32_MAX && *at >= ' ' && *at <= '~' && *at != '"' &&
           *at != '\\') {
        at++;
    }
    return (size_t)(at - p->at);
}

// Or a run of plain ones.
static bool parse_character(parser *p)
{
    size_t plain = plain_length(p);
    if (plain > 0) {
        text_append(&p->string, p->at, plain);
        p->at += plain;
        pass_columns(p, (int32_t)plain);
        return true;
    }
    if (peek(p) == '\\') {
        return parse_escape(p);
    }
    size_t length = utf8_length(p->at, bytes_left(p));
    if (length == 0) {
        return fail_encoding(p);
    }
    if (peek(p) < ' ' && peek(p) != '\t') {
        return fail(p, &p->place, "there is a control character in this text; remove it");
    }
    text_append(&p->string, p->at, length);
    advance(p);
    return true;
}

static bool parse_string(parser *p, const char **out)
{
    json start = p->place;
    bool has_curly_quote = false;
    p->string.length = 0;
    advance(p);
    while (!take(p, "\"")) {
        if (peek(p) == END || at_one_of(p, "\r\n")) {
            return fail(p, &start, "this text has no closing quote%s",
                        has_curly_quote  ? "; a curly quote does not count"
                        : peek(p) == END ? "; the file may be cut short"
                                         : " on its line");
        }
        has_curly_quote |= at_curly_quote(p);
        if (!parse_character(p)) {
            return false;
        }
    }
    *out = p->string.cut ? NULL : keep_text(p, p->string.data, p->string.length);
    return *out != NULL;
}

static bool parse_number(parser *p, size_t length, json *out)
{
    decimal number;
    const char *problem = decimal_parse(p->at, length, &number);
    if (problem) {
        return fail(p, out, "\"%.*s\" is not a valid number: %s", quoted_length(length), p->at,
                    problem);
    }
    out->type = THORP_JSON_NUMBER;
    out->text = keep_text(p, p->at, length);
    p->at += length;
    pass_columns(p, (int32_t)length);
    return out->text != NULL;
}

static bool parse_word(parser *p, json *out)
{
    static const char *const literals[] = {
        [THORP_JSON_NULL] = "null", [THORP_JSON_FALSE] = "false", [THORP_JSON_TRUE] = "true"};
    size_t length = word_length(p);
    if (length == 0) {
        return fail_unexpected(p, "a value");
    }
    if (at_one_of(p, "+-.0123456789")) {
        return parse_number(p, length, out);
    }
    for (int32_t type = THORP_JSON_NULL; type <= THORP_JSON_TRUE; type++) {
        if (ascii_same_word(p->at, length, literals[type])) {
            out->type = type;
            return take(p, literals[type]) ||
                   fail(p, out, "write %s in lower case", literals[type]);
        }
    }
    return fail(p, out, "\"%.*s\" is not a JSON value; %s", quoted_length(length), p->at,
                length == bytes_left(p) && p->pending.count > 0 ? "the file may be cut short"
                                                                : "put text in double quotes");
}

static bool parse_value(parser *p, int32_t depth, json *out);

static bool parse_member(parser *p, int32_t depth, name_table *key_lines, json *out)
{
    json place = p->place;
    const char *key = NULL;
    if (peek(p) != '"') {
        bool in_number = at_one_of(p, "0123456789") && p->at[-1] == ',';
        return in_number ? fail(p, &place, "write decimals with a point, and thousands unbroken")
                         : fail_unexpected(p, "a key in double quotes");
    }
    int32_t *first_line =
        parse_string(p, &key) ? name_table_slot(key_lines, &p->scratch, key) : NULL;
    if (!first_line) {
        return false;
    }
    if (*first_line) {
        return fail(p, &place, "duplicate key \"%s\"; it is also on line %d", key, *first_line);
    }
    *first_line = place.line;
    if (!skip_space(p) || !(take(p, ":") || fail_unexpected(p, "a colon after the key")) ||
        !parse_value(p, depth, out)) {
        return false;
    }
    out->key = key;
    out->key_line = place.line;
    out->key_column = place.column;
    return true;
}

// Passes the comma after an item, or stops before the closing bracket or the end of the file.
static bool parse_separator(parser *p, const json *container, const char *closer)
{
    json after_item = p->place;
    if (!skip_space(p)) {
        return false;
    }
    if (take(p, ",") || looking_at(p, closer) || peek(p) == END) {
        return true;
    }
    if (at_one_of(p, "]}")) {
        return fail(p, &p->place, "expected %s to close %s from line %d, but found %c", closer,
                    json_type_name(container), container->line, peek(p));
    }
    if (at_one_of(p, "\"{[") || word_length(p) > 0) {
        return fail(p, &after_item, "a comma is missing here");
    }
    return fail_unexpected(p, "a comma");
}

static bool collect_items(parser *p, int32_t first, json *out)
{
    out->count = p->pending.count - first;
    p->pending.count = first;
    if (out->count > 0 && !p->rehearsing) {
        json *items = arena_alloc(p->arena, (size_t)out->count, sizeof *items);
        if (!items) {
            return false;
        }
        out->items = memcpy(items, p->pending.items + first, (size_t)out->count * sizeof *items);
    }
    return true;
}

static bool parse_container(parser *p, int32_t depth, json *out)
{
    bool is_object = peek(p) == '{';
    const char *closer = is_object ? "}" : "]";
    bool limited = p->allowance != JSON_ANY_SIZE;
    int32_t most = is_object ? JSON_MOST_MEMBERS : JSON_MOST_ELEMENTS;
    // An answer may quote the deepest content inside levels of its own.
    int32_t deepest = limited ? JSON_MOST_DEPTH : 2 * JSON_MOST_DEPTH;
    int32_t first = p->pending.count;
    name_table key_lines = {0};
    if (depth > deepest) {
        return fail(p, out, "lists and objects are nested more than %d deep", deepest);
    }
    out->type = is_object ? THORP_JSON_OBJECT : THORP_JSON_ARRAY;
    advance(p);
    while (skip_space(p)) {
        if (take(p, closer)) {
            return collect_items(p, first, out);
        }
        if (peek(p) == END) {
            return fail(p, &p->place,
                        "the file ends inside %s from line %d; a %s is missing or the file is cut "
                        "short",
                        json_type_name(out), out->line, closer);
        }
        if (limited && p->pending.count - first == most) {
            return fail(p, &p->place, "%s from line %d has more than %d entries",
                        json_type_name(out), out->line, most);
        }
        json item = {0};
        bool parsed =
            is_object ? parse_member(p, depth, &key_lines, &item) : parse_value(p, depth, &item);
        if (!parsed || !VECTOR_PUSH(p->arena->heap, &p->pending, item) ||
            !parse_separator(p, out, closer)) {
            return false;
        }
    }
    return false;
}

static bool parse_value(parser *p, int32_t depth, json *out)
{
    if (!skip_space(p)) {
        return false;
    }
    *out = p->place;
    if (at_one_of(p, "{[")) {
        return parse_container(p, depth + 1, out);
    }
    if (peek(p) == '"') {
        out->type = THORP_JSON_STRING;
        return parse_string(p, &out->text);
    }
    return parse_word(p, out);
}

static bool parse_document(parser *p, json *out)
{
    json start = p->place;
    p->at += looking_at(p, "\xef\xbb\xbf") ? 3 : 0;
    if (!skip_space(p)) {
        return false;
    }
    if (peek(p) == END) {
        return fail(p, &start, "the file is empty; it needs at least {}");
    }
    if (!parse_value(p, 0, out) || !skip_space(p)) {
        return false;
    }
    if (at_one_of(p, ",{[")) {
        return fail(p, &p->place,
                    "a file holds one value, and more follows it; put several in a list, [...]");
    }
    return peek(p) == END || fail_unexpected(p, "the end of the file");
}

// A value takes far more memory than text, so this is asked before any is built. Each is
// followed by a comma or a bracket. Those in strings count too; no real file has millions.
static bool has_too_many_values(const char *bytes, size_t size, size_t most)
{
    size_t marks = 0;
    for (size_t i = 0; size > most && i < size; i++) {
        marks += bytes[i] == ',' || bytes[i] == ']' || bytes[i] == '}';
    }
    return marks > most;
}

static void release_parser(parser *p)
{
    arena_free(&p->scratch);
    text_free(&p->string);
    heap_free(p->arena->heap, p->pending.items);
}

// A tree takes many times the memory of its text, so a large file is read once without one. Then
// a file that is cut short or garbled costs little to refuse.
static bool rehearse(const parser *p)
{
    arena words = {.heap = p->arena->heap};
    parser trial = *p;
    json root;
    trial.arena = &words;
    trial.rehearsing = true;
    bool parsed = parse_document(&trial, &root);
    release_parser(&trial);
    arena_free(&words);
    return parsed;
}

static bool parse_bytes(parser *p, const char *bytes, size_t size, json *out)
{
    bool limited = p->allowance != JSON_ANY_SIZE;
    int32_t most_bytes = JSON_MOST_BYTES * p->allowance;
    int32_t most_values = JSON_MOST_VALUES * p->allowance;
    if (limited && size > (size_t)most_bytes) {
        return fail(p, &p->place, "the file is larger than %d MiB", most_bytes >> 20);
    }
    if (limited && has_too_many_values(bytes, size, (size_t)most_values)) {
        return fail(p, &p->place, "the file has more than %d values", most_values);
    }
    encoding found = encoding_detect((const uint8_t *)bytes, size);
    if (found == ENCODING_UTF32) {
        return fail(p, &p->place, "the file is UTF-32 or is not text; save it as UTF-8");
    }
    text decoded = {.heap = p->arena->heap};
    p->from_utf16 = found != ENCODING_UTF8;
    if (p->from_utf16) {
        encoding_decode_utf16(&decoded, (const uint8_t *)bytes, size, found);
        bytes = text_string(&decoded);
        size = decoded.length;
    }
    p->at = bytes;
    p->end = bytes + size;
    bool needs_rehearsal = limited && size >= REHEARSED_BYTES;
    bool parsed = !decoded.cut && (!needs_rehearsal || rehearse(p)) && parse_document(p, out);
    text_free(&decoded);
    return parsed;
}

const json *json_parse(arena *a, const char *file, const void *bytes, size_t size,
                       diagnostics *report)
{
    return json_parse_large(a, file, bytes, size, 1, report);
}

const json *json_parse_large(arena *a, const char *file, const void *bytes, size_t size,
                             int32_t allowance, diagnostics *report)
{
    parser p = {
        .allowance = allowance,
        .arena = a,
        .scratch = {.heap = a->heap},
        .report = report,
        .place = {.file = arena_copy(a, file, file ? strlen(file) : 0), .line = 1, .column = 1},
        .string = {.heap = a->heap},
    };
    json *root = arena_alloc(a, 1, sizeof *root);
    bool parsed =
        root && p.place.file && parse_bytes(&p, bytes ? bytes : "", bytes ? size : 0, root);
    release_parser(&p);
    return parsed ? root : NULL;
}
