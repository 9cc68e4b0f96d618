// Reading and writing the numbers of the WebAssembly binary format. Both remember a failure, so
// that callers check once.
#ifndef THORP_HOOKS_BINARY_H
#define THORP_HOOKS_BINARY_H

#include "thorp/base.h"

enum {
    TYPE_I32 = 0x7f,
    TYPE_I64 = 0x7e,
    TYPE_FUNCTION_REFERENCE = 0x70,
    TYPE_FUNCTION = 0x60,
    TYPE_NONE = 0x40,

    OP_END = 0x0b,
    OP_I32_CONST = 0x41,
    OP_I64_CONST = 0x42,
};

// Bytes still to be read. After a refusal, which all cursors of a file share, they read as zero.
typedef struct cursor {
    const uint8_t *at, *end;
    thorp_error *refusal;
} cursor;

// Notes why the file cannot be used, unless that is known already.
void refuse(cursor *c, const char *format, ...) THORP_FORMAT(2);
void refuse_memory(cursor *c);

static inline bool is_sound(const cursor *c)
{
    return c->refusal->code == THORP_OK;
}

static inline size_t bytes_left(const cursor *c)
{
    return (size_t)(c->end - c->at);
}

uint8_t read_byte(cursor *c);
uint32_t read_number(cursor *c);
// The bits of a signed number that fits in `width` of them.
uint64_t read_signed(cursor *c, int32_t width);
// How many `things` follow. More than `most` are refused.
uint32_t read_count(cursor *c, uint32_t most, const char *things);
// A number below `count`.
uint32_t read_index(cursor *c, uint32_t count, const char *thing);
// A length, and that many bytes.
cursor read_part(cursor *c);
// TYPE_I32 or TYPE_I64.
uint8_t read_value_type(cursor *c);
void refuse_type(cursor *c, uint8_t type);
bool part_equals(cursor part, const char *word);

typedef struct writer {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} writer;

void write_bytes(writer *w, const void *bytes, size_t size);
void write_byte(writer *w, uint8_t byte);
void write_number(writer *w, uint32_t number);
void write_signed(writer *w, uint64_t bits);
// Leaves room for a number below 2^31, signed or not, and returns its place for fill_blank.
size_t write_blank(writer *w);
void fill_blank(writer *w, size_t place, uint32_t number);
// Fills a blank with the count of the bytes after it.
void fill_length(writer *w, size_t place);

#endif
