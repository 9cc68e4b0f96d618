#include "session/wire.h"

#include <string.h>

enum {
    LONGEST_NUMBER = 10,
    LONGEST_LENGTH = 3,
    MORE = 0x80,
    DIGIT_BITS = 7,

    UNIT = 1000,
    BYTES_PER_UNIT = 256,
    UNITS_PER_SECOND = 100,
    TICKS_PER_UNIT = 8,
};

frame_state wire_frame(const uint8_t *bytes, size_t size, message *out)
{
    size_t length = 0;
    size_t used = 0;
    do {
        if (used == LONGEST_LENGTH) {
            return FRAME_OVERSIZED;
        }
        if (used == size) {
            return FRAME_CUT;
        }
        length |= (size_t)(bytes[used] % MORE) << (DIGIT_BITS * used);
    } while (bytes[used++] >= MORE);
    if (length == 0 || length > WIRE_MOST_MESSAGE) {
        return length ? FRAME_OVERSIZED : FRAME_MALFORMED;
    }
    // The type is known early, so that a stranger's bytes can be turned away at once.
    *out = (message){.type = size > used ? bytes[used] : 0, .length = used + length};
    if (size < out->length) {
        return FRAME_CUT;
    }
    out->at = bytes + used + 1;
    out->end = bytes + out->length;
    return FRAME_WHOLE;
}

uint64_t wire_word(message *m)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < LONGEST_NUMBER && m->at < m->end && !m->bad; i++) {
        uint8_t byte = *m->at++;
        if (i == LONGEST_NUMBER - 1 && byte > 1) {
            break;
        }
        value |= (uint64_t)(byte % MORE) << (DIGIT_BITS * i);
        if (byte < MORE) {
            return value;
        }
    }
    m->bad = true;
    return 0;
}

int64_t wire_number(message *m, int64_t most)
{
    uint64_t value = wire_word(m);
    m->bad |= value > (uint64_t)most;
    return m->bad ? 0 : (int64_t)value;
}

int32_t wire_small(message *m, int32_t most)
{
    return (int32_t)wire_number(m, most);
}

int32_t wire_speed(message *m)
{
    int32_t speed = wire_small(m, THORP_SPEED_MAX);
    return speed ? speed : THORP_SPEED_UNPACED;
}

span_of_bytes wire_bytes(message *m)
{
    uint64_t size = wire_word(m);
    m->bad |= size > (uint64_t)(m->end - m->at);
    span_of_bytes span = {m->at, m->bad ? 0 : (size_t)size};
    m->at += span.size;
    return span;
}

const char *wire_text(message *m)
{
    span_of_bytes span = wire_bytes(m);
    m->bad |= span.size == 0 || memchr(span.data, 0, span.size) != span.data + span.size - 1;
    return m->bad ? "" : (const char *)span.data;
}

static void insert_number(buffer *b, size_t at, uint64_t value)
{
    uint8_t digits[LONGEST_NUMBER];
    size_t used = 0;
    for (; value >= MORE; value >>= DIGIT_BITS) {
        digits[used++] = (uint8_t)(value | MORE);
    }
    digits[used++] = (uint8_t)value;
    buffer_insert(b, at, digits, used);
}

void wire_put_word(buffer *b, uint64_t value)
{
    insert_number(b, b->size, value);
}

void wire_put_number(buffer *b, int64_t value)
{
    wire_put_word(b, (uint64_t)value);
}

size_t wire_begin(buffer *b, message_type type)
{
    size_t start = b->size;
    wire_put_word(b, type);
    return start;
}

// Half a message is never left behind.
void wire_end(buffer *b, size_t start)
{
    insert_number(b, start, b->size - start);
    b->size = b->failed ? start : b->size;
}

void wire_put_speed(buffer *b, int32_t speed)
{
    wire_put_number(b, speed == THORP_SPEED_UNPACED ? 0 : speed);
}

void wire_put_bytes(buffer *b, const void *bytes, size_t size)
{
    wire_put_word(b, size);
    buffer_append(b, bytes, size);
}

void wire_put_text(buffer *b, const char *text)
{
    wire_put_bytes(b, text, strlen(text) + 1);
}

void wire_send(buffer *b, message_type type, int64_t value)
{
    size_t start = wire_begin(b, type);
    wire_put_number(b, value);
    wire_end(b, start);
}

size_t wire_send_piece(buffer *b, message_type type, const thorp_bytes *town, size_t offset)
{
    size_t size = town->size - offset < WIRE_PIECE_SIZE ? town->size - offset : WIRE_PIECE_SIZE;
    size_t start = wire_begin(b, type);
    wire_put_bytes(b, town->data + offset, size);
    wire_end(b, start);
    return size;
}

int64_t allowance_cost(size_t size)
{
    return 1 + (int64_t)(size / BYTES_PER_UNIT);
}

bool allowance_spend(allowance *a, size_t size, int64_t most)
{
    int64_t spent = a->spent + allowance_cost(size) * UNIT;
    bool fits = spent <= most * UNIT;
    a->spent = fits ? spent : a->spent;
    return fits;
}

void allowance_refill(allowance *a, int64_t milliseconds, int64_t ticks)
{
    a->spent =
        larger(0, a->spent - milliseconds * UNITS_PER_SECOND - ticks * UNIT / TICKS_PER_UNIT);
}
