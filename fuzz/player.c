// Any bytes to a player, as if from its server.
#include "party.h"

static void slip(party *p, int target, const uint8_t *bytes, size_t size)
{
    thorp_session_receive(p->sessions[target % 2 ? PARTY_GUEST : PARTY_OWNER], bytes, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    party_play(data, size, slip);
    return 0;
}
