#include "session/entry.h"

#include "base/bytes.h"
#include "base/integer.h"
#include "thorp/save.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    WORD = 4,
    LONG_WORD = 8,

    FORMAT_AT = 8,
    SIMULATION_AT = 12,
    HEADER_CHECKSUM_AT = 16,

    KIND_AT = 0,
    TICK_AT = 4,
    VALUE_AT = 8,
    SIZE_AT = 16,
    HEAD_CHECKSUM_AT = 20,
};

void recording_header_write(uint8_t header[RECORDING_HEADER_SIZE], int32_t simulation)
{
    memcpy(header, RECORDING_MAGIC, FORMAT_AT);
    little_endian_put(header + FORMAT_AT, WORD, RECORDING_FORMAT);
    little_endian_put(header + SIMULATION_AT, WORD, (uint32_t)simulation);
    little_endian_put(header + HEADER_CHECKSUM_AT, LONG_WORD,
                      XXH3_64bits(header, HEADER_CHECKSUM_AT));
}

thorp_result recording_header_read(const uint8_t *bytes, size_t size, int32_t *simulation,
                                   thorp_error *error)
{
    if (!bytes || size == 0) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED, "The recording is empty.");
    }
    if (memcmp(bytes, RECORDING_MAGIC, size < FORMAT_AT ? size : FORMAT_AT) != 0) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED,
                               "This is not a Thorp recording: it does not start with %s.",
                               RECORDING_MAGIC);
    }
    if (size < RECORDING_HEADER_SIZE) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED,
                               "The recording is cut short inside its header.");
    }
    bool whole = little_endian_get(bytes + HEADER_CHECKSUM_AT, LONG_WORD) ==
                 XXH3_64bits(bytes, HEADER_CHECKSUM_AT);
    uint64_t format = little_endian_get(bytes + FORMAT_AT, WORD);
    if (format > RECORDING_FORMAT) {
        return thorp_error_set(
            error, THORP_ERROR_VERSION,
            "The recording has format %llu, and Thorp %s reads formats up to %d. "
            "Open it with a newer Thorp.%s",
            (unsigned long long)format, thorp_version(), RECORDING_FORMAT,
            whole ? "" : " It may also be damaged.");
    }
    *simulation = (int32_t)(little_endian_get(bytes + SIMULATION_AT, WORD) & INT32_MAX);
    return whole
               ? THORP_OK
               : thorp_error_set(error, THORP_ERROR_DAMAGED,
                                 "The recording is damaged: its header's checksum does not match.");
}

// The head has a checksum of its own, or a damaged size would pass for a cut.
static uint32_t head_checksum(const uint8_t *head, uint64_t offset)
{
    return (uint32_t)XXH3_64bits_withSeed(head, HEAD_CHECKSUM_AT, offset);
}

void entry_seal(const entry *e, uint64_t offset, uint8_t *bytes)
{
    little_endian_put(bytes + KIND_AT, WORD, e->kind);
    little_endian_put(bytes + TICK_AT, WORD, (uint64_t)e->tick);
    little_endian_put(bytes + VALUE_AT, LONG_WORD, e->value);
    little_endian_put(bytes + SIZE_AT, WORD, e->size);
    little_endian_put(bytes + HEAD_CHECKSUM_AT, WORD, head_checksum(bytes, offset));
    size_t covered = ENTRY_HEAD_SIZE + e->size;
    little_endian_put(bytes + covered, ENTRY_CHECKSUM_SIZE, XXH3_64bits(bytes, covered));
}

entry entry_at(const uint8_t *bytes)
{
    uint64_t kind = little_endian_get(bytes + KIND_AT, WORD);
    return (entry){.kind = (entry_kind)(kind <= ENTRY_CHUNK ? kind : 0),
                   .tick = (int64_t)little_endian_get(bytes + TICK_AT, WORD),
                   .value = little_endian_get(bytes + VALUE_AT, LONG_WORD),
                   .body = (const char *)bytes + ENTRY_HEAD_SIZE,
                   .size = (size_t)little_endian_get(bytes + SIZE_AT, WORD)};
}

static bool body_suits_kind(const entry *e)
{
    switch (e->kind) {
    case ENTRY_KEYFRAME:
        return e->size > 0;
    case ENTRY_DIGEST:
    case ENTRY_END:
        return e->size == 0;
    case ENTRY_COMMAND:
    case ENTRY_CHUNK:
        return memchr(e->body, 0, e->size) != NULL;
    default:
        return false;
    }
}

// After a power cut, a file may end in zeroes where its last blocks were never written.
// They may begin anywhere before `checksum_end`, the end of the checksum that does not match.
static entry_state mismatch(const uint8_t *recording, size_t size, size_t checksum_end)
{
    size_t last_word = size - LONG_WORD;
    size_t next_word = checksum_end - 1 < last_word ? checksum_end - 1 : last_word;
    bool zeroed = little_endian_get(recording + next_word, LONG_WORD) == 0 &&
                  little_endian_get(recording + last_word, LONG_WORD) == 0;
    return zeroed ? ENTRY_CUT : ENTRY_DAMAGED;
}

entry_state entry_check(const uint8_t *recording, size_t size, size_t offset)
{
    const uint8_t *bytes = recording + offset;
    if (size - offset < ENTRY_HEAD_SIZE + ENTRY_CHECKSUM_SIZE) {
        return ENTRY_CUT;
    }
    if (little_endian_get(bytes + HEAD_CHECKSUM_AT, WORD) != head_checksum(bytes, offset)) {
        return mismatch(recording, size, offset + ENTRY_HEAD_SIZE);
    }
    entry e = entry_at(bytes);
    if (e.size > size - offset - ENTRY_HEAD_SIZE - ENTRY_CHECKSUM_SIZE) {
        return ENTRY_CUT;
    }
    uint64_t stored = little_endian_get(bytes + ENTRY_HEAD_SIZE + e.size, ENTRY_CHECKSUM_SIZE);
    if (stored != XXH3_64bits(bytes, ENTRY_HEAD_SIZE + e.size)) {
        return mismatch(recording, size, offset + entry_length(&e));
    }
    return body_suits_kind(&e) ? ENTRY_WHOLE : ENTRY_DAMAGED;
}

uint64_t entry_digest(entry_kind kind, const thorp_world *world)
{
    uint64_t any_slice = hash_mix(0, (uint64_t)thorp_world_tick(world));
    return kind == ENTRY_DIGEST ? thorp_world_digest_slice(world, any_slice)
                                : thorp_world_digest(world);
}
