// A kept room: its rules, members, base and log as one checksummed block, laid out in
// docs/compatibility.md. Keeping asks nothing of the players, so it costs them no traffic.
#include "base/bytes.h"
#include "rooms/state.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define KEPT_MAGIC "THORPKPT"

enum {
    KEPT_FORMAT = 2,
    MAGIC_SIZE = 8,
    CHECKSUM_SIZE = 8,
};

static void put_members(buffer *b, const room *r)
{
    wire_put_number(b, r->last_number);
    wire_put_number(b, r->member_count);
    for (const member *m = r->members; m < r->members + r->member_count; m++) {
        wire_put_number(b, m->number);
        wire_put_bytes(b, &m->key, sizeof m->key);
        wire_put_text(b, m->name);
        wire_put_number(b, m->sequence);
    }
}

// Checks belong to one opening of the room. Commands that still wait run where it reopens.
static void put_log(buffer *b, const room *r)
{
    size_t offset = (size_t)(r->trusted->position - r->log_start);
    for (message entry; offset < r->log.size; offset += entry.length) {
        (void)wire_frame(r->log.data + offset, r->log.size - offset, &entry);
        if (entry.type != LOG_CHECK) {
            buffer_append(b, r->log.data + offset, entry.length);
        }
    }
    for (const order *o = r->orders; o; o = o->next) {
        order_write(b, o, r->horizon);
    }
}

void kept_write(buffer *b, const room *r)
{
    buffer_append(b, KEPT_MAGIC, MAGIC_SIZE);
    wire_put_number(b, KEPT_FORMAT);
    wire_put_number(b, r->simulation);
    wire_put_text(b, r->code);
    wire_put_bytes(b, &r->password, sizeof r->password);
    buffer_append(b, r->content.data, r->content.size);
    wire_put_speed(b, r->speed);
    wire_put_number(b, r->paused);
    wire_put_number(b, r->started ? 0 : r->awaited);
    wire_put_number(b, r->first_tick);
    wire_put_number(b, r->last_tick + 1);
    wire_put_number(b, r->horizon);
    put_members(b, r);
    wire_put_bytes(b, r->removed.data, r->removed.size);
    wire_put_word(b, r->identity);
    wire_put_word(b, r->epoch);
    wire_put_number(b, room_log_end(r));
    wire_put_number(b, r->trusted->tick);
    wire_put_bytes(b, r->trusted->save.data, r->trusted->save.size);
    put_log(b, r);
    uint8_t checksum[CHECKSUM_SIZE];
    little_endian_put(checksum, sizeof checksum, XXH3_64bits(b->data, b->size));
    buffer_append(b, checksum, sizeof checksum);
}

static void read_members(room *r, message *m)
{
    r->last_number = wire_small(m, INT32_MAX - 1);
    r->member_count = wire_small(m, ROOM_MOST_MEMBERS);
    int32_t previous = 0;
    for (member *known = r->members; known < r->members + r->member_count; known++) {
        known->number = wire_small(m, r->last_number);
        known->key = secret_read(m);
        session_printable(known->name, sizeof known->name, wire_text(m));
        known->sequence = wire_small(m, INT32_MAX);
        known->gone_for_good = true;
        m->bad |= known->number <= previous;
        previous = known->number;
    }
    m->bad |= r->members[0].number != WIRE_OWNER;
}

static void read_log(room *r, message *m, int64_t tick)
{
    const uint8_t *start = m->at;
    for (message entry; m->at < m->end && !m->bad; m->at += m->bad ? 0 : entry.length) {
        m->bad = wire_frame(m->at, (size_t)(m->end - m->at), &entry) != FRAME_WHOLE ||
                 (entry.type != LOG_COMMAND && entry.type != LOG_CHUNK);
        int64_t next = m->bad ? tick : wire_number(&entry, r->horizon);
        m->bad = m->bad || entry.bad || next < tick;
        tick = next;
    }
    buffer_append(&r->log, start, (size_t)(m->at - start));
}

static void read_since_format_2(room *r, message *m, reach *kept)
{
    span_of_bytes removed = wire_bytes(m);
    m->bad |= removed.size % sizeof(secret) != 0;
    buffer_append(&r->removed, removed.data, removed.size);
    r->identity = kept->identity = wire_word(m);
    kept->epoch = wire_word(m);
    kept->position = wire_number(m, INT64_MAX);
}

static thorp_result read_room(room *r, message *m, int32_t format, reach *kept, thorp_error *error)
{
    r->simulation = wire_small(m, INT32_MAX);
    if (strcmp(wire_text(m), r->code) != 0) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED, "What is kept is of another room.");
    }
    r->password = secret_read(m);
    span_of_bytes content = content_read(m, &r->fingerprint);
    buffer_append(&r->content, content.data, content.size);
    r->speed = wire_speed(m);
    r->paused = wire_small(m, 1);
    r->awaited = wire_small(m, THORP_ROOM_MAX_PLAYERS);
    r->first_tick = wire_number(m, WIRE_LAST_TICK);
    r->last_tick = wire_number(m, WIRE_LAST_TICK + 1) - 1;
    r->horizon = wire_number(m, r->last_tick < 0 ? WIRE_LAST_TICK : r->last_tick);
    read_members(r, m);
    *kept = (reach){.tick = r->horizon};
    if (format >= 2) {
        read_since_format_2(r, m, kept);
    }
    int64_t tick = wire_number(m, r->horizon);
    span_of_bytes save = wire_bytes(m);
    read_log(r, m, tick);
    if (m->bad || save.size == 0) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED, "What is kept makes no sense.");
    }
    buffer copy = {.allocator = r->rooms->def.allocator};
    buffer_append(&copy, save.data, save.size);
    r->base = town_new(r->rooms, &copy, tick, 0);
    r->trusted = town_hold(r->base);
    return r->base && !r->log.failed && !r->removed.failed ? THORP_OK : error_memory(error);
}

static thorp_result read_kept(room *r, const uint8_t *bytes, size_t size, reach *kept,
                              thorp_error *error)
{
    if (size < MAGIC_SIZE + CHECKSUM_SIZE || memcmp(bytes, KEPT_MAGIC, MAGIC_SIZE) != 0) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED, "What is kept is no room of Thorp's.");
    }
    message m = {.at = bytes + MAGIC_SIZE, .end = bytes + size - CHECKSUM_SIZE};
    if (little_endian_get(m.end, CHECKSUM_SIZE) != XXH3_64bits(bytes, size - CHECKSUM_SIZE)) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED,
                               "What is kept is damaged: its checksum does not match.");
    }
    int32_t format = wire_small(&m, INT32_MAX);
    if (format < 1 || format > KEPT_FORMAT) {
        return thorp_error_set(error, THORP_ERROR_VERSION,
                               "It is kept in format %d, and Thorp %s reads up to format %d.",
                               format, thorp_version(), KEPT_FORMAT);
    }
    return read_room(r, &m, format, kept, error);
}

thorp_result kept_restore(room *r, reach *kept, thorp_error *error)
{
    const thorp_rooms_def *def = &r->rooms->def;
    if (!def->fetch) {
        return THORP_ERROR_NOT_FOUND;
    }
    thorp_bytes bytes = {0};
    *error = (thorp_error){THORP_ERROR_FILE, "No reason was given."};
    thorp_result result = def->fetch(def->context, r->code, &bytes, error);
    if (result == THORP_OK) {
        result = read_kept(r, (const uint8_t *)bytes.data, bytes.size, kept, error);
    }
    thorp_bytes_free(&bytes);
    return result;
}
