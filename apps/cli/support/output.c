// Writing messages and JSON.
#include "support/output.h"

#include <stdlib.h>
#include <string.h>

int print_error(FILE *out, const thorp_error *error)
{
    bool is_diagnostic = strstr(error->message, ": error: ") != NULL;
    print_line(out, "%s%s", is_diagnostic ? "" : "thorp: error: ", error->message);
    return error->code == THORP_ERROR_CHECK ? STATUS_FAILED : STATUS_BAD_INPUT;
}

void print_json_string(FILE *out, const char *string)
{
    size_t size = thorp_json_quote(string, NULL, 0) + 1;
    char *quoted = allocate(size, 1);
    thorp_json_quote(string, quoted, size);
    fputs(quoted, out);
    free(quoted);
}

char *json_as_text(const thorp_json *value)
{
    thorp_bytes text = {0};
    (void)thorp_json_write(NULL, value, &text, NULL);
    return required(text.data);
}

void print_json(FILE *out, const thorp_json *value)
{
    char *text = json_as_text(value);
    fputs(text, out);
    free(text);
}

// NOLINTNEXTLINE(misc-no-recursion): the reader limits the depth.
static void describe(FILE *out, const thorp_json *value, bool nested)
{
    int32_t type = thorp_json_type(value);
    if (type == THORP_JSON_TRUE || type == THORP_JSON_FALSE) {
        fputs(type == THORP_JSON_TRUE ? "yes" : "no", out);
    } else if (thorp_json_text(value)) {
        fputs(thorp_json_text(value), out);
    } else if (thorp_json_count(value) == 0) {
        fputs("none", out);
    }
    for (int32_t i = 0; i < thorp_json_count(value); i++) {
        const thorp_json *item = thorp_json_at(value, i);
        fputs(nested && i == 0 ? "(" : "", out);
        fputs(i ? ", " : "", out);
        if (type == THORP_JSON_OBJECT) {
            fprintf(out, "%s ", thorp_json_key(item));
        }
        describe(out, item, true);
        fputs(nested && i == thorp_json_count(value) - 1 ? ")" : "", out);
    }
}

char *describe_json(const thorp_json *value)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = text_open(&text, &size);
    describe(stream, value, false);
    text_close(stream);
    return text;
}

thorp_json *take_json(thorp_bytes *bytes, thorp_error *error)
{
    thorp_json *root = NULL;
    return thorp_json_take(bytes, &root, error) == THORP_OK ? root : NULL;
}

thorp_json *parse_answer(thorp_result (*query)(const thorp_world *, thorp_bytes *, thorp_error *),
                         const thorp_world *world, thorp_error *error)
{
    thorp_bytes bytes = {0};
    return query(world, &bytes, error) == THORP_OK ? take_json(&bytes, error) : NULL;
}

const thorp_json *json_member(const thorp_json *object, const char *key)
{
    const thorp_json *member = thorp_json_get(object, key);
    return thorp_json_type(member) == THORP_JSON_NULL ? NULL : member;
}

const thorp_json *json_element(const thorp_json *list, int32_t index)
{
    if (thorp_json_type(list) == THORP_JSON_ARRAY) {
        return thorp_json_at(list, index);
    }
    return index == 0 && thorp_json_type(list) > THORP_JSON_NULL ? list : NULL;
}

int64_t json_integer(const thorp_json *object, const char *key)
{
    return thorp_json_scaled(thorp_json_get(object, key), 1, 0);
}

double json_real(const thorp_json *value)
{
    return thorp_json_type(value) == THORP_JSON_NUMBER ? strtod(thorp_json_text(value), NULL) : 0;
}

spelt_cell spell_cell(thorp_cell at, const char *comma)
{
    spelt_cell spelt;
    if (at.y < THORP_FLOOR_ROWS) {
        snprintf(spelt.text, sizeof spelt.text, "[%d%s%d]", at.x, comma, at.y);
    } else {
        snprintf(spelt.text, sizeof spelt.text, "[%d%s%d%s%d]", at.x, comma,
                 at.y % THORP_FLOOR_ROWS, comma, at.y / THORP_FLOOR_ROWS);
    }
    return spelt;
}
