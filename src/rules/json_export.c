// Gives a JSON value to a host as text.
#include "rules/json.h"

thorp_result thorp_json_write(const thorp_allocator *allocator, const thorp_json *value,
                              thorp_bytes *out, thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the text.");
    }
    heap h = heap_make(allocator);
    text written = {.heap = &h};
    json_write_value(&written, NULL, value);
    return text_hand_over(&written, out, error);
}
