// JSON values written back as text.
#include "support/json_text.h"

#include "support/words.h"

#include <stdio.h>
#include <stdlib.h>

static void write_value(FILE *out, const thorp_json *base, const thorp_json *over);

static void write_object(FILE *out, const thorp_json *base, const thorp_json *over)
{
    const char *comma = "";
    int32_t own = thorp_json_count(base);
    fputc('{', out);
    for (int32_t i = 0; i < own + thorp_json_count(over); i++) {
        const char *key =
            thorp_json_key(i < own ? thorp_json_at(base, i) : thorp_json_at(over, i - own));
        if (i < own || !thorp_json_get(base, key)) {
            fprintf(out, "%s%s: ", comma, words_quoted(key));
            write_value(out, thorp_json_get(base, key), thorp_json_get(over, key));
            comma = ", ";
        }
    }
    fputc('}', out);
}

static void write_value(FILE *out, const thorp_json *base, const thorp_json *over)
{
    const thorp_json *value = over ? over : base;
    switch (thorp_json_type(value)) {
    case THORP_JSON_OBJECT:
        write_object(out, thorp_json_type(base) == THORP_JSON_OBJECT ? base : NULL, over);
        break;
    case THORP_JSON_ARRAY:
        fputc('[', out);
        for (int32_t i = 0; i < thorp_json_count(value); i++) {
            fputs(i > 0 ? ", " : "", out);
            write_value(out, thorp_json_at(value, i), NULL);
        }
        fputc(']', out);
        break;
    case THORP_JSON_STRING:
        fputs(words_quoted(thorp_json_text(value)), out);
        break;
    case THORP_JSON_NUMBER:
        fputs(thorp_json_text(value), out);
        break;
    case THORP_JSON_TRUE:
        fputs("true", out);
        break;
    case THORP_JSON_FALSE:
        fputs("false", out);
        break;
    default:
        fputs("null", out);
    }
}

const char *json_merged(const thorp_json *base, const thorp_json *over)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    if (!out) {
        return "null";
    }
    write_value(out, base, over);
    const char *text = fclose(out) == 0 ? words("%s", bytes) : "null";
    free(bytes);
    return text;
}

const char *json_text(const thorp_json *value)
{
    return json_merged(value, NULL);
}
