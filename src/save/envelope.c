#include "save/envelope.h"

#include "base/bytes.h"
#include "thorp/save.h"

#include <string.h>

enum {
    WRITER_SIZE = SAVE_HEADER_SIZE - SAVE_WRITER_AT
};

void envelope_seal(void *save, size_t size)
{
    uint8_t *bytes = save;
    memset(bytes, 0, SAVE_HEADER_SIZE);
    memcpy(bytes, SAVE_MAGIC, SAVE_MAGIC_SIZE);
    little_endian_put(bytes + SAVE_FORMAT_AT, sizeof(uint32_t), SAVE_FORMAT);
    little_endian_put(bytes + SAVE_SIMULATION_AT, sizeof(uint32_t), SIMULATION_VERSION);
    little_endian_put(bytes + SAVE_SIZE_AT, sizeof(uint64_t), size);
    text writer = text_in((char *)bytes + SAVE_WRITER_AT, WRITER_SIZE);
    text_add(&writer, thorp_version());
    size_t covered = size - SAVE_CHECKSUM_SIZE;
    little_endian_put(bytes + covered, SAVE_CHECKSUM_SIZE, checksum_of(bytes, covered));
}

static bool checksum_holds(const uint8_t *bytes, size_t size)
{
    size_t covered = size - SAVE_CHECKSUM_SIZE;
    return little_endian_get(bytes + covered, SAVE_CHECKSUM_SIZE) == checksum_of(bytes, covered);
}

static thorp_result refuse_newer(const uint8_t *bytes, size_t size, thorp_error *error)
{
    char writer[WRITER_SIZE + 1] = {0};
    memcpy(writer, bytes + SAVE_WRITER_AT, WRITER_SIZE);
    writer[strspn(writer, "0123456789.")] = '\0';
    return thorp_error_set(
        error, THORP_ERROR_VERSION,
        "The save has format %lld, from Thorp %s, and Thorp %s reads formats up to "
        "%d. Open it with a newer Thorp.%s",
        (long long)little_endian_get(bytes + SAVE_FORMAT_AT, sizeof(uint32_t)), writer,
        thorp_version(), SAVE_FORMAT,
        checksum_holds(bytes, size) ? "" : " It may also be damaged.");
}

static thorp_result check_magic(const uint8_t *bytes, size_t size, thorp_error *error)
{
    static const uint8_t zstd_magic[] = {0x28, 0xb5, 0x2f, 0xfd};
    if (!bytes || size == 0) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED, "The save is empty.");
    }
    if (size >= sizeof zstd_magic && memcmp(bytes, zstd_magic, sizeof zstd_magic) == 0) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED,
                               "The save is compressed with zstd. Decompress it first.");
    }
    if (memcmp(bytes, SAVE_MAGIC, size < SAVE_MAGIC_SIZE ? size : SAVE_MAGIC_SIZE) != 0) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED,
                               "This is not a Thorp save: it does not start with " SAVE_MAGIC ".");
    }
    if (size < SAVE_HEADER_SIZE + SAVE_CHECKSUM_SIZE) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED,
                               "The save is cut short inside its header.");
    }
    return THORP_OK;
}

thorp_result envelope_check(const void *save, size_t size, thorp_error *error)
{
    const uint8_t *bytes = save;
    thorp_result result = check_magic(bytes, size, error);
    if (result != THORP_OK) {
        return result;
    }
    uint64_t format = little_endian_get(bytes + SAVE_FORMAT_AT, sizeof(uint32_t));
    uint64_t stated = little_endian_get(bytes + SAVE_SIZE_AT, sizeof(uint64_t));
    if (format > SAVE_FORMAT) {
        return refuse_newer(bytes, size, error);
    }
    if (stated > THORP_SAVE_MAX_SIZE || format == 0) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED,
                               "The save is damaged: its header states an impossible %s.",
                               format ? "size" : "format");
    }
    if (stated != size) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED,
                               "The save is %s: it has %lld bytes, and its header says %lld.",
                               size < stated ? "cut short" : "too long", (long long)size,
                               (long long)stated);
    }
    if (!checksum_holds(bytes, size)) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED,
                               "The save is damaged: its checksum does not match.");
    }
    return THORP_OK;
}
