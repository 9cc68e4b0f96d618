#include "sim/host/script_text.h"

#include "base/script_mark.h"
#include "rules/encoding.h"

static bool skip(const uint8_t **at, const uint8_t *end, const char *start)
{
    bool found = (size_t)(end - *at) >= strlen(start) && !memcmp(*at, start, strlen(start));
    *at += found ? strlen(start) : 0;
    return found;
}

void script_text(text *out, const uint8_t *bytes, size_t size)
{
    text decoded = {.heap = out->heap};
    encoding found = size > 0 ? encoding_detect(bytes, size) : ENCODING_UTF8;
    if (found == ENCODING_UTF16_LITTLE || found == ENCODING_UTF16_BIG) {
        encoding_decode_utf16(&decoded, bytes, size, found);
        bytes = (const uint8_t *)text_string(&decoded);
        size = decoded.length;
    }
    const uint8_t *end = size > 0 ? bytes + size : bytes;
    text_add(out, SCRIPT_MARK);
    while (bytes != end && skip(&bytes, end, "\xef\xbb\xbf")) {
    }
    if (bytes != end && skip(&bytes, end, "#!")) {
        text_add(out, "-- ");
    }
    while (bytes != end) {
        bool ends_line = skip(&bytes, end, "\r\n") || skip(&bytes, end, "\r");
        text_append(out, ends_line ? "\n" : (const char *)bytes++, 1);
    }
    text_free(&decoded);
}
