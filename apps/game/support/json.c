#include "support/json.h"

#include "support/floors.h"
#include "support/words.h"

#include <SDL.h>
#include <thorp/files.h>

thorp_result json_read(const char *path, size_t most_bytes, thorp_json **out, thorp_error *error)
{
    thorp_bytes bytes = {0};
    thorp_result result = thorp_file_read(path, most_bytes, &bytes, error);
    result = result ? result : thorp_json_parse(NULL, path, bytes.data, bytes.size, out, error);
    thorp_bytes_free(&bytes);
    return result;
}

thorp_cell member_cell(const thorp_json *object, const char *key)
{
    const thorp_json *pair = thorp_json_get(object, key);
    return (thorp_cell){(int32_t)thorp_json_scaled(thorp_json_at(pair, 0), 1, 0),
                        row_on_floor((int32_t)thorp_json_scaled(thorp_json_at(pair, 1), 1, 0),
                                     (int32_t)thorp_json_scaled(thorp_json_at(pair, 2), 1, 0))};
}

const char *member_text(const thorp_json *object, const char *key)
{
    return thorp_json_text(thorp_json_get(object, key));
}

int64_t member_number(const thorp_json *object, const char *key)
{
    return thorp_json_scaled(thorp_json_get(object, key), 1, 0);
}

bool member_is_true(const thorp_json *object, const char *key)
{
    return thorp_json_type(thorp_json_get(object, key)) == THORP_JSON_TRUE;
}

float member_share(const thorp_json *object, const char *key)
{
    return (float)thorp_json_scaled(thorp_json_get(object, key), 1000, 0) / 1000;
}

const thorp_json *member_at_path(const thorp_json *object, const char *path)
{
    while (path && object) {
        const char *dot = SDL_strchr(path, '.');
        object = thorp_json_get(object, dot ? words("%.*s", (int)(dot - path), path) : path);
        path = dot ? dot + 1 : NULL;
    }
    return object;
}

int listed_count(const thorp_json *list)
{
    int32_t type = thorp_json_type(list);
    return type == THORP_JSON_ARRAY ? thorp_json_count(list) : type > THORP_JSON_NULL;
}

const thorp_json *listed_at(const thorp_json *list, int index)
{
    if (index < 0 || index >= listed_count(list)) {
        return NULL;
    }
    return thorp_json_type(list) == THORP_JSON_ARRAY ? thorp_json_at(list, index) : list;
}

const char *listed_text(const thorp_json *list, int index)
{
    return thorp_json_text(listed_at(list, index));
}

bool same_text(const char *a, const char *b)
{
    return a && b && SDL_strcmp(a, b) == 0;
}

bool listed_has(const thorp_json *list, const char *name)
{
    for (int i = 0; i < listed_count(list); i++) {
        if (same_text(listed_text(list, i), name)) {
            return true;
        }
    }
    return false;
}

const char *json_text(const thorp_json *value)
{
    thorp_bytes bytes = {0};
    const char *text =
        thorp_json_write(NULL, value, &bytes, NULL) ? "null" : words("%s", bytes.data);
    thorp_bytes_free(&bytes);
    return text;
}

const char *json_merged(const thorp_json *base, const thorp_json *over)
{
    if (thorp_json_type(base) != THORP_JSON_OBJECT || thorp_json_type(over) != THORP_JSON_OBJECT) {
        return json_text(over ? over : base);
    }
    const char *members = "";
    int32_t own = thorp_json_count(base);
    for (int32_t i = 0; i < own + thorp_json_count(over); i++) {
        const char *key =
            thorp_json_key(i < own ? thorp_json_at(base, i) : thorp_json_at(over, i - own));
        if (i < own || !thorp_json_get(base, key)) {
            members = words("%s%s%s:%s", members, *members ? "," : "", words_quoted(key),
                            json_merged(thorp_json_get(base, key), thorp_json_get(over, key)));
        }
    }
    return words("{%s}", members);
}
