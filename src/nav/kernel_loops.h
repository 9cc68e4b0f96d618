// The kernels, written once over two vector types. A file that includes this one first defines
// KERNEL, `lanes` (8 x 32 bits), `shorts` (16 x 16 bits) and the operations on them.
#ifndef THORP_NAV_KERNEL_LOOPS_H
#define THORP_NAV_KERNEL_LOOPS_H

#include "base/integer.h"
#include "nav/kernels.h"

#include <stddef.h>

enum {
    EAST = 1,
    SOUTH_WEST = NAV_LEAF_SPAN - 1,
    SOUTH = NAV_LEAF_SPAN,
    SOUTH_EAST = NAV_LEAF_SPAN + 1,
    FIRST_CELL = NAV_FLOOD_MARGIN,
    LAST_CELL = NAV_FLOOD_MARGIN + NAV_LEAF_CELLS - 1,
    BAND_ROWS = 4,
};

KERNEL shorts through(const nav_flood *f, int32_t neighbour, uint16_t step_cost)
{
    return shorts_add(shorts_load(f->distance[neighbour]), shorts_all(step_cost));
}

// Both sweeps return whether anything improved.
KERNEL bool sweep_down(nav_flood *f)
{
    shorts changes = shorts_all(0);
    shorts last = shorts_all(NAV_LEAF_FAR);
    for (int32_t c = FIRST_CELL; c <= LAST_CELL; c++) {
        shorts old = shorts_load(f->distance[c]);
        shorts best = shorts_min(old, through(f, c - SOUTH, f->south[c - SOUTH]));
        best = shorts_min(best, through(f, c - SOUTH_EAST, f->south_east[c - SOUTH_EAST]));
        best = shorts_min(best, through(f, c - SOUTH_WEST, f->south_west[c - SOUTH_WEST]));
        last = shorts_min(best, shorts_add(last, shorts_all(f->east[c - EAST])));
        changes = shorts_note_change(changes, old, last);
        shorts_store(f->distance[c], last);
    }
    return shorts_any(changes);
}

KERNEL bool sweep_up(nav_flood *f)
{
    shorts changes = shorts_all(0);
    shorts last = shorts_all(NAV_LEAF_FAR);
    for (int32_t c = LAST_CELL; c >= FIRST_CELL; c--) {
        shorts old = shorts_load(f->distance[c]);
        shorts best = shorts_min(old, through(f, c + SOUTH, f->south[c]));
        best = shorts_min(best, through(f, c + SOUTH_EAST, f->south_east[c]));
        best = shorts_min(best, through(f, c + SOUTH_WEST, f->south_west[c]));
        last = shorts_min(best, shorts_add(last, shorts_all(f->east[c])));
        changes = shorts_note_change(changes, old, last);
        shorts_store(f->distance[c], last);
    }
    return shorts_any(changes);
}

// Takes the step by `offset` in the lanes where it lies on a shortest way.
KERNEL shorts prefer(const nav_flood *f, int32_t c, int32_t offset, const uint16_t *costs,
                     shorts otherwise)
{
    shorts distance = through(f, c + offset, costs[offset < 0 ? c + offset : c]);
    return shorts_if_equal(distance, shorts_load(f->distance[c]),
                           shorts_all((uint16_t)(offset + NAV_FLOOD_MARGIN)), otherwise);
}

KERNEL void flood(nav_flood *f)
{
    sweep_down(f);
    while (sweep_up(f) && sweep_down(f)) {
    }
    for (int32_t c = FIRST_CELL; c <= LAST_CELL; c++) {
        shorts step = shorts_all(NAV_FLOOD_MARGIN);
        step = prefer(f, c, SOUTH_EAST, f->south_east, step);
        step = prefer(f, c, -SOUTH_EAST, f->south_east, step);
        step = prefer(f, c, SOUTH_WEST, f->south_west, step);
        step = prefer(f, c, -SOUTH_WEST, f->south_west, step);
        step = prefer(f, c, SOUTH, f->south, step);
        step = prefer(f, c, -SOUTH, f->south, step);
        step = prefer(f, c, EAST, f->east, step);
        step = prefer(f, c, -EAST, f->east, step);
        shorts_store(f->step[c], step);
    }
}

// One tile-wide piece of a row, held in registers.
typedef struct strip {
    lanes low, high;
} strip;

KERNEL strip strip_load(const uint32_t *from)
{
    return (strip){lanes_load(from), lanes_load(from + NAV_LANES)};
}

KERNEL void strip_store(uint32_t *to, strip value)
{
    lanes_store(to, value.low);
    lanes_store(to + NAV_LANES, value.high);
}

KERNEL strip strip_relax(strip best, uint32_t distance, strip row)
{
    lanes offset = lanes_all(distance);
    return (strip){lanes_min(best.low, lanes_add(offset, row.low)),
                   lanes_min(best.high, lanes_add(offset, row.high))};
}

KERNEL uint64_t strip_unequal(strip a, strip b)
{
    return lanes_unequal(a.low, b.low) | lanes_unequal(a.high, b.high) << NAV_LANES;
}

KERNEL void relax(uint32_t *out, int32_t width, const uint32_t *table, const nav_row *rows,
                  int32_t row_count)
{
    int32_t j = 0;
    for (; j + NAV_TILE + NAV_LANES < width; j += 2 * NAV_TILE) {
        strip left = strip_load(out + j);
        strip right = strip_load(out + j + NAV_TILE);
        // The processor cannot foresee a walk down columns, so ask for the next ones meanwhile.
        int32_t ahead = j + 3 * NAV_TILE < width ? 2 * NAV_TILE : 0;
        for (int32_t k = 0; k < row_count; k++) {
            const uint32_t *row = table + rows[k].offset + j;
            PREFETCH(row + ahead);
            PREFETCH(row + ahead + NAV_TILE);
            left = strip_relax(left, rows[k].distance, strip_load(row));
            right = strip_relax(right, rows[k].distance, strip_load(row + NAV_TILE));
        }
        strip_store(out + j, left);
        strip_store(out + j + NAV_TILE, right);
    }
    for (; j < width; j += NAV_TILE) {
        strip best = strip_load(out + j);
        for (int32_t k = 0; k < row_count; k++) {
            best = strip_relax(best, rows[k].distance, strip_load(table + rows[k].offset + j));
        }
        strip_store(out + j, best);
    }
}

KERNEL uint64_t relax_leaf(uint32_t *out, int32_t width, const uint32_t *table, uint64_t sources)
{
    uint64_t improved = 0;
    for (int32_t j = 0; j < width; j += NAV_TILE) {
        strip old = strip_load(out + j);
        strip best = old;
        for (uint64_t left = sources; left; left &= left - 1) {
            ptrdiff_t row = lowest_bit(left);
            best = strip_relax(best, out[row], strip_load(table + row * width + j));
        }
        strip_store(out + j, best);
        improved |= strip_unequal(old, best) << j;
    }
    return improved & ((UINT64_C(1) << width) - 1);
}

KERNEL uint64_t lower(uint32_t *out, int32_t width, const uint32_t *offers)
{
    uint64_t improved = 0;
    for (int32_t j = 0; j < width; j += NAV_TILE) {
        strip old = strip_load(out + j);
        strip best = strip_relax(old, 0, strip_load(offers + j));
        strip_store(out + j, best);
        improved |= strip_unequal(old, best) << j;
    }
    return improved & UINT64_MAX >> (64 - width);
}

KERNEL void multiply_band(const nav_product *p, int32_t i, int32_t j)
{
    ptrdiff_t stride = p->out.stride;
    uint32_t *out = p->out.cells + i * stride + j;
    const uint32_t *left = p->left.cells + i;
    const uint32_t *right = p->right.cells + j;
    strip first = strip_load(out);
    strip second = strip_load(out + stride);
    strip third = strip_load(out + 2 * stride);
    strip fourth = strip_load(out + 3 * stride);
    for (ptrdiff_t k = 0; k < p->depth; k++) {
        const uint32_t *distances = left + k * p->left.stride;
        strip row = strip_load(right + k * p->right.stride);
        first = strip_relax(first, distances[0], row);
        second = strip_relax(second, distances[1], row);
        third = strip_relax(third, distances[2], row);
        fourth = strip_relax(fourth, distances[3], row);
    }
    strip_store(out, first);
    strip_store(out + stride, second);
    strip_store(out + 2 * stride, third);
    strip_store(out + 3 * stride, fourth);
}

KERNEL void multiply(const nav_product *p, int32_t column)
{
    int32_t rows = p->upper && column + NAV_TILE < p->rows ? column + NAV_TILE : p->rows;
    for (int32_t row = 0; row < rows; row += BAND_ROWS) {
        multiply_band(p, row, column);
    }
}

KERNEL void close_tile(nav_matrix tile, int32_t size)
{
    for (ptrdiff_t k = 0; k < size; k++) {
        strip pivot = strip_load(tile.cells + k * tile.stride);
        for (ptrdiff_t i = 0; i < size; i++) {
            uint32_t *row = tile.cells + i * tile.stride;
            strip_store(row, strip_relax(strip_load(row), row[k], pivot));
        }
    }
}

KERNEL void mirror(nav_matrix m, int32_t row)
{
    for (ptrdiff_t j = 0; j < row; j += NAV_LANES) {
        for (ptrdiff_t i = row; i < row + NAV_TILE; i += NAV_LANES) {
            lanes_transpose(m.cells + i * m.stride + j, m.cells + j * m.stride + i, m.stride);
        }
    }
}

static const nav_kernels kernels = {flood, relax, relax_leaf, lower, multiply, close_tile, mirror};

#endif
