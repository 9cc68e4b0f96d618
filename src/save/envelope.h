// The header and checksum round a save's body.
#ifndef THORP_SAVE_ENVELOPE_H
#define THORP_SAVE_ENVELOPE_H

#include "save/format.h"

// Fills in the first SAVE_HEADER_SIZE and the last SAVE_CHECKSUM_SIZE bytes.
void envelope_seal(void *save, size_t size);
// THORP_OK if the bytes are one whole save of a format that this Thorp reads.
thorp_result envelope_check(const void *save, size_t size, thorp_error *error);

#endif
