// JSON values written back as text.
#include "support/json_text.h"

#include "support/words.h"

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
