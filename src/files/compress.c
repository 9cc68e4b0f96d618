// Wraps a save in one standard zstd frame, which the zstd program can undo, and unwraps it.
#include "compress.h"

#include "thorp/save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool is_compressed(const void *bytes, size_t size)
{
    static const unsigned char magic[] = {0x28, 0xb5, 0x2f, 0xfd};
    return bytes && size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

static thorp_result fail(thorp_error *error, thorp_result code, const char *what, const char *why)
{
    return thorp_error_set(error, code, "%s: %s.", what, why);
}

#ifdef THORP_WITH_ZSTD

#include <zstd.h>
#include <zstd_errors.h>

enum {
    LEVEL = 1, // the higher ones gain little on packed numbers
    // A frame may grow to this size plus so much for each of its bytes, so no small file can
    // fill the memory.
    FREE_GROWTH = 96 << 20,
    GROWTH_PER_BYTE = 32,
    LARGEST_WINDOW_BITS = 26,
    EMPTY_BLOCK = 3, // zero bytes, which a frame may have between any two blocks
};

static size_t growth_limit(size_t compressed)
{
    uint64_t limit = FREE_GROWTH + (uint64_t)compressed * GROWTH_PER_BYTE;
    return limit < THORP_SAVE_MAX_SIZE ? (size_t)limit : THORP_SAVE_MAX_SIZE;
}

// Leaves room for the zero byte.
static bool make_room(thorp_bytes *bytes, size_t capacity)
{
    const thorp_allocator *a = &bytes->allocator;
    char *data = a->resize ? a->resize(a->context, bytes->data, capacity + 1)
                           : realloc(bytes->data, capacity + 1);
    bytes->data = data ? data : bytes->data;
    return data != NULL;
}

static void replace(thorp_bytes *save, thorp_bytes *fresh)
{
    fresh->data[fresh->size] = '\0';
    thorp_bytes_free(save);
    *save = *fresh;
    *fresh = (thorp_bytes){0};
}

static thorp_result out_of_memory(thorp_error *error)
{
    return fail(error, THORP_ERROR_MEMORY, "Thorp ran out of memory", "zstd needed more");
}

static bool encode(ZSTD_CCtx *encoder, const thorp_bytes *save, thorp_bytes *packed)
{
    ZSTD_outBuffer output = {.size = ZSTD_compressBound(save->size) + EMPTY_BLOCK};
    if (!make_room(packed, output.size)) {
        return false;
    }
    output.dst = packed->data;
    ZSTD_inBuffer input = {save->data, save->size, 0};
    (void)ZSTD_CCtx_setParameter(encoder, ZSTD_c_compressionLevel, LEVEL);
    (void)ZSTD_CCtx_setPledgedSrcSize(encoder, save->size);
    if (ZSTD_compressStream2(encoder, &output, &input, ZSTD_e_flush) != 0) {
        return false;
    }
    // One that shrinks too well, as empty land does, would be refused as a bomb.
    while (growth_limit(output.pos) < save->size && output.pos < save->size / 2) {
        memset(packed->data + output.pos, 0, EMPTY_BLOCK);
        output.pos += EMPTY_BLOCK;
    }
    bool ended = ZSTD_compressStream2(encoder, &output, &input, ZSTD_e_end) == 0;
    packed->size = output.pos;
    return ended;
}

thorp_result thorp_save_compress(thorp_bytes *save, thorp_error *error)
{
    if (!save || !save->data || is_compressed(save->data, save->size)) {
        return THORP_OK;
    }
    thorp_bytes packed = {.allocator = save->allocator};
    ZSTD_CCtx *encoder = ZSTD_createCCtx();
    bool done = encoder && encode(encoder, save, &packed);
    if (done) {
        replace(save, &packed);
    }
    ZSTD_freeCCtx(encoder);
    thorp_bytes_free(&packed);
    return done ? THORP_OK : out_of_memory(error);
}

static ZSTD_DCtx *create_decoder(void)
{
    ZSTD_DCtx *decoder = ZSTD_createDCtx();
    if (decoder) {
        (void)ZSTD_DCtx_setParameter(decoder, ZSTD_d_windowLogMax, LARGEST_WINDOW_BITS);
    }
    return decoder;
}

size_t decompress_start(const void *bytes, size_t size, void *out, size_t capacity)
{
    ZSTD_DCtx *decoder = create_decoder();
    ZSTD_inBuffer input = {bytes, size, 0};
    ZSTD_outBuffer output = {out, capacity, 0};
    if (decoder) {
        (void)ZSTD_decompressStream(decoder, &output, &input);
    }
    ZSTD_freeDCtx(decoder);
    return output.pos;
}

static thorp_result too_large(thorp_error *error)
{
    return fail(error, THORP_ERROR_DAMAGED, "The save is too large",
                "it would decompress to more than the limit for a file of its size");
}

static thorp_result decode(ZSTD_DCtx *decoder, const thorp_bytes *packed, thorp_bytes *out,
                           thorp_error *error)
{
    size_t limit = growth_limit(packed->size);
    unsigned long long stated = ZSTD_getFrameContentSize(packed->data, packed->size);
    bool known = stated != ZSTD_CONTENTSIZE_UNKNOWN && stated != ZSTD_CONTENTSIZE_ERROR;
    if (known && stated > limit) {
        return too_large(error);
    }
    ZSTD_inBuffer input = {packed->data, packed->size, 0};
    for (size_t capacity = known ? (size_t)stated : packed->size; out->size <= limit;) {
        if (!make_room(out, capacity + 1)) {
            return out_of_memory(error);
        }
        ZSTD_outBuffer output = {out->data, capacity + 1, out->size};
        size_t left = ZSTD_decompressStream(decoder, &output, &input);
        out->size = output.pos;
        if (ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation) {
            return out_of_memory(error);
        }
        if (ZSTD_isError(left) || (left == 0 && input.pos < input.size)) {
            return fail(error, THORP_ERROR_DAMAGED, "The compressed save is damaged",
                        left ? ZSTD_getErrorName(left) : "something follows its end");
        }
        if (left == 0) {
            return THORP_OK;
        }
        if (output.pos < output.size) {
            return fail(error, THORP_ERROR_DAMAGED, "The save is cut short",
                        "its compressed data does not end");
        }
        capacity = capacity < limit / 2 ? capacity * 2 + 1 : limit;
    }
    return too_large(error);
}

thorp_result thorp_save_decompress(thorp_bytes *save, thorp_error *error)
{
    if (!save || !is_compressed(save->data, save->size)) {
        return THORP_OK;
    }
    thorp_bytes plain = {.allocator = save->allocator};
    ZSTD_DCtx *decoder = create_decoder();
    thorp_result result = decoder ? decode(decoder, save, &plain, error) : out_of_memory(error);
    if (result == THORP_OK && plain.data) {
        replace(save, &plain);
    }
    thorp_bytes_free(&plain);
    ZSTD_freeDCtx(decoder);
    return result;
}

#else

thorp_result thorp_save_compress(thorp_bytes *save, thorp_error *error)
{
    (void)save;
    (void)error;
    return THORP_OK;
}

size_t decompress_start(const void *bytes, size_t size, void *out, size_t capacity)
{
    (void)bytes;
    (void)size;
    (void)out;
    (void)capacity;
    return 0;
}

thorp_result thorp_save_decompress(thorp_bytes *save, thorp_error *error)
{
    if (!save || !is_compressed(save->data, save->size)) {
        return THORP_OK;
    }
    return fail(error, THORP_ERROR_VERSION, "The save is compressed",
                "this Thorp was built without zstd, so unpack it with \"zstd -d\" first");
}

#endif
