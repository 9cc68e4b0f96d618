// Any bytes to a server: as a room's owner, its guest or a stranger, or into the room as it is
// kept.
#include "base/bytes.h"
#include "party.h"

#include <string.h>

enum {
    CHECKSUM_SIZE = 8
};

// The first byte says where: near the start, or near the end, where the log is. The checksum is put
// right, and the room is made to reopen.
static void tamper(party *p, const uint8_t *bytes, size_t size)
{
    for (int who = 0; who < PARTY_SIZE; who++) {
        thorp_connection_close(p->connections[who]);
        p->connections[who] = NULL;
    }
    for (int second = 0; second < 3; second++) {
        late_jobs_run(&p->jobs);
        (void)thorp_rooms_update(p->rooms, p->now += 1000);
    }
    uint8_t *kept = (uint8_t *)p->kept.data;
    if (kept && size > 1) {
        size_t end = p->kept.size - CHECKSUM_SIZE;
        size_t at = bytes[0] < 192 ? bytes[0] : end - 1 - (bytes[0] - 192U);
        memcpy(kept + at, bytes + 1, size - 1 < end - at ? size - 1 : end - at);
        little_endian_put(kept + end, CHECKSUM_SIZE, checksum_of(kept, end));
        p->tampered = true;
    }
    for (int who = 0; who < PARTY_SIZE; who++) {
        party_redial(p, who);
    }
}

static void slip(party *p, int target, const uint8_t *bytes, size_t size)
{
    if (target == PARTY_SIZE) {
        tamper(p, bytes, size);
        return;
    }
    if (target == PARTY_HONEST && thorp_connection_reason(p->stranger)) {
        thorp_connection_close(p->stranger);
        p->stranger = thorp_rooms_connect(p->rooms, NULL, NULL, p->now);
    }
    thorp_connection_receive(target == PARTY_HONEST ? p->stranger : p->connections[target], bytes,
                             size, p->now);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    party_play(data, size, slip);
    return 0;
}
