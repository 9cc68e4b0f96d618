// Reads Moving AI files, with any line ending, byte order mark, spacing or blank lines.
#include "bench/movingai.h"

#include "thorp/nav.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_SHOWN_PATH = 260,
    LONGEST_LINE = 2 * THORP_NAV_MAX_SIDE,
    // A query ends with the map's width and height, the start, the goal and the length. The map's
    // name comes before them, and may hold spaces.
    QUERY_NUMBERS = 7,
};

typedef struct reader {
    const char *path;
    FILE *file;
    thorp_error *error;
    int32_t unit; // bytes in a character: 2 in UTF-16
    bool big_endian;
    int ahead[3]; // bytes read too early, the next one last
    int32_t ahead_count;
    bool after_return;
    int32_t line;
    char text[LONGEST_LINE + 1]; // the current line, without spaces at its end
} reader;

// `at` points into the current line. Only the first error is kept.
static bool fail(reader *r, const char *at, const char *format, ...)
{
    if (r->error->code != THORP_OK) {
        return false;
    }
    char what[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    thorp_error_set(r->error, THORP_ERROR_CONTENT, "%.*s:%d:%d: error: %s", LONGEST_SHOWN_PATH,
                    r->path, r->line, (int)(at - r->text) + 1, what);
    return false;
}

static bool fail_to_read(reader *r)
{
    thorp_error_set(r->error, THORP_ERROR_FILE, "%.*s: error: cannot read the file: %s",
                    LONGEST_SHOWN_PATH, r->path, strerror(errno));
    return false;
}

static int read_byte(reader *r)
{
    return r->ahead_count > 0 ? r->ahead[--r->ahead_count] : getc(r->file);
}

static bool open_reader(reader *r, const char *path, thorp_error *error)
{
    *r = (reader){.path = path, .file = fopen(path, "rb"), .error = error, .unit = 1};
    if (!r->file) {
        return fail_to_read(r);
    }
    for (int32_t i = 2; i >= 0; i--) {
        r->ahead[i] = getc(r->file);
    }
    r->big_endian = r->ahead[2] == 0xfe && r->ahead[1] == 0xff;
    if (r->big_endian || (r->ahead[2] == 0xff && r->ahead[1] == 0xfe)) {
        r->unit = 2;
        r->ahead_count = 1;
    } else if (r->ahead[2] != 0xef || r->ahead[1] != 0xbb || r->ahead[0] != 0xbf) {
        r->ahead_count = 3;
    }
    return true;
}

// What is not printable ASCII reads as '?': it can be right only in the map's name, which is
// unused.
static int read_character(reader *r)
{
    int c = read_byte(r);
    if (r->unit == 2 && c != EOF) {
        int second = read_byte(r);
        c = second == EOF ? '?' : r->big_endian ? c * 256 + second : second * 256 + c;
    }
    if (c == '\t') {
        return ' ';
    }
    return c == EOF || c == '\r' || c == '\n' || (c >= ' ' && c <= '~') ? c : '?';
}

// Moves to the next line that is not blank. Returns false at the end and after an error.
static bool next_line(reader *r)
{
    for (int c = 0; c != EOF;) {
        size_t length = 0;
        r->line++;
        c = read_character(r);
        c = c == '\n' && r->after_return ? read_character(r) : c;
        for (; c != EOF && c != '\n' && c != '\r'; c = read_character(r)) {
            if (length == LONGEST_LINE) {
                return fail(r, r->text, "the line is longer than %d characters", LONGEST_LINE);
            }
            r->text[length++] = (char)c;
        }
        r->after_return = c == '\r';
        while (length > 0 && r->text[length - 1] == ' ') {
            length--;
        }
        r->text[length] = '\0';
        if (ferror(r->file)) {
            return fail_to_read(r);
        }
        if (length > 0) {
            return true;
        }
    }
    return false;
}

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, " ");
}

// What follows `word` if the line starts with it, in any case; otherwise NULL.
static const char *after_word(const reader *r, const char *word)
{
    const char *at = skip_spaces(r->text);
    for (; *word; word++, at++) {
        if (tolower((unsigned char)*at) != *word) {
            return NULL;
        }
    }
    return *at == ' ' || *at == '\0' ? skip_spaces(at) : NULL;
}

static int word_length(const char *at)
{
    size_t length = strcspn(at, " ");
    return length < 40 ? (int)length : 40;
}

static bool read_integer(reader *r, const char *at, const char *what, int32_t low, int32_t high,
                         int32_t *out)
{
    char *end = NULL;
    long value = strtol(at, &end, 10);
    if (end == at || (*end != ' ' && *end != '\0') || value < low || value > high) {
        return fail(r, at, "%s is \"%.*s\"; it must be a whole number from %d to %d", what,
                    word_length(at), at, low, high);
    }
    *out = (int32_t)value;
    return true;
}

static bool read_header(reader *r, movingai_set *set)
{
    while (next_line(r)) {
        const char *height = after_word(r, "height");
        const char *width = after_word(r, "width");
        if (after_word(r, "map")) {
            return (set->width > 0 && set->height > 0) ||
                   fail(r, r->text, "\"height\" and \"width\" must come before \"map\"");
        }
        if (!height && !width && !after_word(r, "type")) {
            return fail(r, r->text,
                        "expected \"type\", \"height\", \"width\" or \"map\"; is this a map file?");
        }
        if ((height &&
             !read_integer(r, height, "the height", 1, THORP_NAV_MAX_SIDE, &set->height)) ||
            (width && !read_integer(r, width, "the width", 1, THORP_NAV_MAX_SIDE, &set->width))) {
            return false;
        }
    }
    return fail(r, r->text, "the file ends before the line \"map\"");
}

static bool read_row(reader *r, uint8_t *costs, int32_t width)
{
    const char *row = skip_spaces(r->text);
    size_t length = strspn(row, ".GS@OTW");
    if (row[length] != '\0') {
        return fail(r, row + length, "unknown terrain '%c'; use . G S (open) or @ O T W (blocked)",
                    row[length]);
    }
    if (length != (size_t)width) {
        return fail(r, row, "the row has %d cells, but the width is %d", (int)length, width);
    }
    for (size_t x = 0; x < length; x++) {
        costs[x] = strchr(".GS", row[x]) != NULL;
    }
    return true;
}

static bool read_map(reader *r, movingai_set *set)
{
    if (!read_header(r, set)) {
        return false;
    }
    set->costs = malloc((size_t)set->width * (size_t)set->height);
    if (!set->costs) {
        return fail(r, r->text, "there is not enough memory for the map");
    }
    for (int32_t y = 0; y < set->height; y++) {
        if (!next_line(r)) {
            return fail(r, r->text, "the map ends after %d of its %d rows", y, set->height);
        }
        if (!read_row(r, set->costs + (ptrdiff_t)y * set->width, set->width)) {
            return false;
        }
    }
    return !next_line(r) || fail(r, r->text, "the map has more than its %d rows", set->height);
}

// Finds the line's last words. Returns false unless two more come before them.
static bool find_numbers(const reader *r, const char **numbers)
{
    const char *at = r->text + strlen(r->text);
    for (int32_t i = QUERY_NUMBERS - 1; i >= -2; i--) {
        while (at > r->text && at[-1] == ' ') {
            at--;
        }
        if (at == r->text) {
            return false;
        }
        while (at > r->text && at[-1] != ' ') {
            at--;
        }
        if (i >= 0) {
            numbers[i] = at;
        }
    }
    return true;
}

static bool read_query(reader *r, const movingai_set *set, movingai_query *query)
{
    const char *numbers[QUERY_NUMBERS];
    int32_t width = 0;
    int32_t height = 0;
    if (!find_numbers(r, numbers)) {
        return fail(r, r->text,
                    "a query needs 9 fields: bucket, map, width, height, start x, start y, "
                    "goal x, goal y, length");
    }
    if (!read_integer(r, numbers[0], "the map's width", 1, THORP_NAV_MAX_SIDE, &width) ||
        !read_integer(r, numbers[1], "the map's height", 1, THORP_NAV_MAX_SIDE, &height)) {
        return false;
    }
    if (width != set->width || height != set->height) {
        return fail(r, numbers[0],
                    "the query is for a map of %d x %d cells, but this one is %d x %d", width,
                    height, set->width, set->height);
    }
    if (!read_integer(r, numbers[2], "the start's x", 0, width - 1, &query->start.x) ||
        !read_integer(r, numbers[3], "the start's y", 0, height - 1, &query->start.y) ||
        !read_integer(r, numbers[4], "the goal's x", 0, width - 1, &query->goal.x) ||
        !read_integer(r, numbers[5], "the goal's y", 0, height - 1, &query->goal.y)) {
        return false;
    }
    char *end = NULL;
    query->length = strtod(numbers[6], &end);
    query->line = r->line;
    return (*end == '\0' && query->length >= 0 && query->length < 1e12) ||
           fail(r, numbers[6], "the length is \"%.*s\"; it must be a number such as 12.5",
                word_length(numbers[6]), numbers[6]);
}

static bool read_scenario(reader *r, movingai_set *set)
{
    if (!next_line(r)) {
        return fail(r, r->text, "the file is empty; a scenario starts with \"version 1\"");
    }
    const char *version = after_word(r, "version");
    if (version && strtod(version, NULL) != 1) {
        return fail(r, version, "the version is \"%.*s\"; only version 1 is known",
                    word_length(version), version);
    }
    int32_t capacity = 0;
    for (bool more = !version || next_line(r); more; more = next_line(r)) {
        if (set->query_count == capacity) {
            capacity = capacity < INT32_MAX / 128 ? 2 * capacity + 64 : 0;
            void *grown =
                capacity ? realloc(set->queries, (size_t)capacity * sizeof *set->queries) : NULL;
            if (!grown) {
                return fail(r, r->text, "there is not enough memory for so many queries");
            }
            set->queries = grown;
        }
        if (!read_query(r, set, &set->queries[set->query_count++])) {
            return false;
        }
    }
    return true;
}

static bool read_file(const char *path, bool (*read)(reader *, movingai_set *), movingai_set *set,
                      thorp_error *error)
{
    reader r;
    if (open_reader(&r, path, error)) {
        read(&r, set);
        fclose(r.file);
    }
    return error->code == THORP_OK;
}

thorp_result movingai_read(const char *map_path, const char *scenario_path, movingai_set *set,
                           thorp_error *error)
{
    *set = (movingai_set){0};
    error->code = THORP_OK;
    if (!read_file(map_path, read_map, set, error) ||
        !read_file(scenario_path, read_scenario, set, error)) {
        movingai_free(set);
    }
    return error->code;
}

void movingai_free(movingai_set *set)
{
    free(set->costs);
    free(set->queries);
    *set = (movingai_set){0};
}

double movingai_length(const thorp_cell *cells, int32_t count)
{
    int32_t diagonals = 0;
    for (int32_t i = 1; i < count; i++) {
        diagonals += cells[i].x != cells[i - 1].x && cells[i].y != cells[i - 1].y;
    }
    return count - 1 - diagonals + diagonals * 1.4142135623730951;
}

bool movingai_matches(double length, double published)
{
    // Some files keep two decimals, and some six digits.
    double tolerance = published < 1e4 ? 0.0051 : published * 5.1e-6;
    return length <= published + tolerance && length >= published - tolerance;
}
