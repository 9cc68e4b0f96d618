// Turns a file's bytes into UTF-8, whichever way an editor saved them.
#ifndef THORP_RULES_ENCODING_H
#define THORP_RULES_ENCODING_H

#include "base/text.h"

typedef enum encoding {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
    ENCODING_UTF32,
} encoding;

// Goes by the byte order mark, or by the zero bytes of a first character that is ASCII.
encoding encoding_detect(const uint8_t *bytes, size_t size);
// Half a character becomes a byte that is not UTF-8, so the reader can say where it is.
void encoding_decode_utf16(text *out, const uint8_t *bytes, size_t size, encoding order);
void encoding_add_character(text *out, uint32_t code);

static inline bool is_surrogate(uint32_t unit)
{
    return unit >= 0xd800 && unit < 0xe000;
}

// The character that two UTF-16 units spell, or 0 if they are no pair.
static inline uint32_t surrogates_join(uint32_t high, uint32_t low)
{
    bool paired = (high & 0xfc00U) == 0xd800 && (low & 0xfc00U) == 0xdc00;
    return paired ? 0x10000 + ((high & 0x3ffU) << 10) + (low & 0x3ffU) : 0;
}

static inline int ascii_lower(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

// Whether the `size` bytes at `bytes` are `word`, in any ASCII letter case.
bool ascii_same_word(const char *bytes, size_t size, const char *word);

#endif
