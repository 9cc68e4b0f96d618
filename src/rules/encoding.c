// Detects UTF-16 and decodes it.
#include "rules/encoding.h"

encoding encoding_detect(const uint8_t *bytes, size_t size)
{
    if (size < 2) {
        return ENCODING_UTF8;
    }
    bool little = (bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && !bytes[1]);
    bool big = (bytes[0] == 0xfe && bytes[1] == 0xff) || (!bytes[0] && bytes[1]);
    if (size >= 4 && (little ? !bytes[2] && !bytes[3] : !bytes[0] && !bytes[1] && bytes[3])) {
        return ENCODING_UTF32;
    }
    return little ? ENCODING_UTF16_LITTLE : big ? ENCODING_UTF16_BIG : ENCODING_UTF8;
}

void encoding_add_character(text *out, uint32_t code)
{
    static const uint8_t leads[] = {0, 0x00, 0xc0, 0xe0, 0xf0};
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    uint8_t bytes[4];
    for (size_t i = size - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (uint8_t)(0x80U | (code & 0x3fU));
    }
    bytes[0] = (uint8_t)(leads[size] | code);
    text_append(out, bytes, size);
}

static uint32_t unit_at(const uint8_t *bytes, encoding order)
{
    size_t high = order == ENCODING_UTF16_LITTLE;
    return (uint32_t)bytes[high] << 8 | bytes[1 - high];
}

void encoding_decode_utf16(text *out, const uint8_t *bytes, size_t size, encoding order)
{
    for (size_t at = 0; at + 2 <= size; at += 2) {
        uint32_t unit = unit_at(bytes + at, order);
        uint32_t joined =
            at + 4 <= size ? surrogates_join(unit, unit_at(bytes + at + 2, order)) : 0;
        if (joined) {
            encoding_add_character(out, joined);
            at += 2;
        } else if (is_surrogate(unit)) {
            text_add(out, "\xff");
        } else {
            encoding_add_character(out, unit);
        }
    }
    text_add(out, size % 2 ? "\xff" : "");
}

bool ascii_same_word(const char *bytes, size_t size, const char *word)
{
    size_t same = 0;
    while (same < size && word[same] && ascii_lower(bytes[same]) == ascii_lower(word[same])) {
        same++;
    }
    return same == size && !word[same];
}
