// The entries that make up a recording, as docs/compatibility.md lays them out. Each says what
// happens at one tick and checks itself, so the same bytes can be appended to a file or sent to a
// peer.
#ifndef THORP_SESSION_ENTRY_H
#define THORP_SESSION_ENTRY_H

#include "session/support.h"

#define RECORDING_MAGIC "THORPREC"

enum {
    RECORDING_FORMAT = 1,
    RECORDING_HEADER_SIZE = 24,
    ENTRY_HEAD_SIZE = 24,
    ENTRY_CHECKSUM_SIZE = 8,
};

// Saved, so a number never changes.
typedef enum entry_kind {
    ENTRY_KEYFRAME = 1, // value: the digest; body: a save, compressed or not
    ENTRY_DIGEST = 2,   // value: the digest of one slice
    ENTRY_END = 3,      // value: the digest
    ENTRY_COMMAND = 4,  // value: player << 32 | sequence; body: JSON text and a zero byte
    ENTRY_CHUNK = 5,    // body: a name, a zero byte and the chunk's bytes
} entry_kind;

typedef struct entry {
    entry_kind kind;
    int64_t tick;
    uint64_t value;
    const char *body;
    size_t size;
} entry;

typedef enum entry_state {
    ENTRY_WHOLE,
    ENTRY_CUT, // the bytes end, or turn to zeroes, inside it
    ENTRY_DAMAGED,
} entry_state;

void recording_header_write(uint8_t header[RECORDING_HEADER_SIZE], int32_t simulation);
thorp_result recording_header_read(const uint8_t *bytes, size_t size, int32_t *simulation,
                                   thorp_error *error);

static inline size_t entry_length(const entry *e)
{
    return ENTRY_HEAD_SIZE + e->size + ENTRY_CHECKSUM_SIZE;
}

// Writes the head and checksum round a body that lies at `bytes` + ENTRY_HEAD_SIZE. `offset` is the
// entry's place in its recording, so that one which is lost or moved is noticed.
void entry_seal(const entry *e, uint64_t offset, uint8_t *bytes);
// Reads an entry that is known to be whole.
entry entry_at(const uint8_t *bytes);
entry_state entry_check(const uint8_t *recording, size_t size, size_t offset);

// The value of an entry that checks the world as it is now.
uint64_t entry_digest(entry_kind kind, const thorp_world *world);

#endif
