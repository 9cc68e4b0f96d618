// What reading a save file needs to know of zstd.
#ifndef THORP_FILES_COMPRESS_H
#define THORP_FILES_COMPRESS_H

#include "thorp/files.h"

enum {
    // zstd gives out nothing before it has a whole block, of at most 128 KiB.
    COMPRESSED_START_SIZE = 132 << 10
};

bool is_compressed(const void *bytes, size_t size);
// Decompresses as much of the start of a frame as `out` holds. Returns how many bytes that was.
size_t decompress_start(const void *bytes, size_t size, void *out, size_t capacity);

#endif
