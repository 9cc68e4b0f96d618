// Smooth integer noise in three octaves.
#include "town/landscape/terrain.h"

// Eases from `from` to `to` as `part` goes from 0 to 256.
static int32_t blend(int32_t from, int32_t to, int32_t part)
{
    return from + (to - from) * (part * part * (3 * 256 - 2 * part) >> 16) / 256;
}

static int32_t lattice_value(uint64_t key, int32_t x, int32_t y)
{
    return (int32_t)((hash_mix(key, (uint64_t)x << 32 | (uint64_t)y) >> 48) * NOISE_RANGE >> 16);
}

static int32_t octave(uint64_t key, cell at, int32_t scale)
{
    int32_t x = at.x * 256 / scale;
    int32_t y = at.y * 256 / scale;
    int32_t rows[2];
    for (int32_t i = 0; i < 2; i++) {
        rows[i] = blend(lattice_value(key, x / 256, y / 256 + i),
                        lattice_value(key, x / 256 + 1, y / 256 + i), x % 256);
    }
    return blend(rows[0], rows[1], y % 256);
}

int32_t noise_at(uint64_t key, cell at, int32_t scale)
{
    // The middle octave lies askew, which hides the square lattice.
    cell askew = {at.x + at.y, at.x - at.y + THORP_NAV_MAX_SIDE};
    return (6 * octave(key, at, scale) + 3 * octave(~key, askew, max_i32(scale * 2 / 3, 1)) +
            octave(key * 3, at, max_i32(scale / 5, 1))) /
           10;
}
