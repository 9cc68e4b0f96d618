// Any bytes as JSON. What parses is written back as text that parses to the same.
#include "rules/json.h"
#include "support.h"

#include <string.h>

static void read_numbers(const thorp_json *value)
{
    (void)thorp_json_scaled(value, 1000000, 0);
    for (int32_t i = 0; i < thorp_json_count(value); i++) {
        read_numbers(thorp_json_at(value, i));
    }
}

static bool rewrite(const void *bytes, size_t size, text *out)
{
    thorp_json *root;
    if (!succeeded(thorp_json_parse(NULL, "fuzz.json", bytes, size, &root, &failure))) {
        return false;
    }
    read_numbers(root);
    json_write_value(out, NULL, root);
    thorp_json_destroy(root);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    heap h = heap_make(NULL);
    text first = {.heap = &h};
    text second = {.heap = &h};
    if (rewrite(data, size, &first)) {
        insist(rewrite(first.data, first.length, &second) &&
                   strcmp(text_string(&first), text_string(&second)) == 0,
               "JSON that was written back reads the same");
    }
    text_free(&first);
    text_free(&second);
    return 0;
}
