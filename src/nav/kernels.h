// The inner loops of path finding, in one version per instruction set. All give the same bits.
#ifndef THORP_NAV_KERNELS_H
#define THORP_NAV_KERNELS_H

#include "base/integer.h"

#include <stdbool.h>

enum {
    // "No way", in 32 and in 16 bits. The sum of two still fits the unsigned type.
    NAV_FAR = INT32_MAX,
    NAV_LEAF_FAR = INT16_MAX,

    NAV_LANES = 8,
    NAV_TILE = 16, // kernels round every width up to a multiple of this

    NAV_LEAF_SPAN = 17, // cells along a leaf, both borders included
    NAV_LEAF_CELLS = NAV_LEAF_SPAN * NAV_LEAF_SPAN,
    NAV_FLOOD_PORTALS = 16,
    NAV_FLOOD_MARGIN = NAV_LEAF_SPAN + 1,
    NAV_FLOOD_CELLS = NAV_LEAF_CELLS + 2 * NAV_FLOOD_MARGIN,
};

// The distances from every cell of a leaf to 16 portals. Cell 0 is at index NAV_FLOOD_MARGIN.
typedef struct nav_flood {
    uint16_t distance[NAV_FLOOD_CELLS][NAV_FLOOD_PORTALS];
    uint16_t step[NAV_FLOOD_CELLS][NAV_FLOOD_PORTALS]; // to the next cell, plus NAV_FLOOD_MARGIN
    // The cost of the step that leaves a cell, or NAV_LEAF_FAR.
    uint16_t east[NAV_FLOOD_CELLS], south_west[NAV_FLOOD_CELLS];
    uint16_t south[NAV_FLOOD_CELLS], south_east[NAV_FLOOD_CELLS];
} nav_flood;

// A row of a table, and the distance at which its portal was reached.
typedef struct nav_row {
    uint32_t offset, distance;
} nav_row;

typedef struct nav_matrix {
    uint32_t *cells;
    int32_t stride;
} nav_matrix;

// out[i][j] = min(out[i][j], left[k][i] + right[k][j]) for every k below `depth`.
typedef struct nav_product {
    nav_matrix out, left, right;
    int32_t rows, columns, depth;
    bool upper; // leave out the tiles below the diagonal
} nav_product;

typedef struct nav_kernels {
    // Spreads the distances until none improves, then fills in the steps.
    void (*flood)(nav_flood *flood);
    // out[j] = min(out[j], row.distance + table[row.offset + j]) for every row.
    void (*relax)(uint32_t *out, int32_t width, const uint32_t *table, const nav_row *rows,
                  int32_t row_count);
    // The same within a leaf, for the rows with a bit in `sources`, each at the distance that `out`
    // holds for it. Returns a bit for each entry that improved.
    uint64_t (*relax_leaf)(uint32_t *out, int32_t width, const uint32_t *table, uint64_t sources);
    // out[j] = min(out[j], offers[j]), for a width of 1 to 64. Returns a bit for each that
    // improved.
    uint64_t (*lower)(uint32_t *out, int32_t width, const uint32_t *offers);
    // Does the tile-wide strip of the product that starts at `column`.
    void (*multiply)(const nav_product *product, int32_t column);
    // Floyd-Warshall on the first `size` rows of one tile.
    void (*close_tile)(nav_matrix tile, int32_t size);
    // Fills the tiles left of the diagonal, in the band that starts at `row`, from those above it.
    void (*mirror)(nav_matrix matrix, int32_t row);
} nav_kernels;

const nav_kernels *nav_kernels_portable(void);
// NULL unless this CPU has AVX2.
const nav_kernels *nav_kernels_avx2(void);
// NULL unless this build is for aarch64, or for WebAssembly with -msimd128.
const nav_kernels *nav_kernels_simd128(void);

#endif
