// Fills an inner node's tables from the boundary tables of its two children.
// Only separator portals join the children, so only they are pivots. All tables are symmetric.
#include "nav/build.h"

#include <string.h>

typedef struct merge {
    const nav_kernels *kernels;
    const thorp_tasks *tasks; // NULL unless the threads are free
    const nav_node *node, *children[2];
    int32_t separator, boundary;
    nav_matrix among;   // separator x separator
    nav_matrix direct;  // separator x boundary, within one child
    nav_matrix outward; // separator x boundary
    nav_matrix across;  // boundary x boundary
    nav_matrix panel;   // one tile's rows of `among`
} merge;

// An odd number of cache lines, so that a column does not crowd into a few cache sets.
static int32_t stride_for(int32_t columns)
{
    return nav_whole_tiles(columns) | NAV_TILE;
}

size_t nav_merge_scratch_size(const nav_shape *shape)
{
    size_t separator = (size_t)stride_for(shape->separator);
    size_t boundary = (size_t)stride_for(shape->first[NAV_SIDES]);
    return (separator + boundary + NAV_TILE) * (separator + boundary) * sizeof(uint32_t);
}

static uint32_t *row_of(nav_matrix m, int32_t row)
{
    return m.cells + (ptrdiff_t)row * m.stride;
}

static nav_matrix part_of(nav_matrix m, int32_t row, int32_t column)
{
    return (nav_matrix){row_of(m, row) + column, m.stride};
}

static nav_matrix take_matrix(uint32_t **scratch, int32_t rows, int32_t columns)
{
    nav_matrix m = {*scratch, stride_for(columns)};
    *scratch = row_of(m, nav_whole_tiles(rows));
    return m;
}

static void fill_far(nav_matrix m, int32_t rows)
{
    nav_fill_far(m.cells, nav_whole_tiles(rows) * m.stride);
}

static void copy_cells(uint32_t *to, const uint32_t *from, int32_t count)
{
    memcpy(to, from, (size_t)count * sizeof *to);
}

typedef struct shared_product {
    const nav_kernels *kernels;
    const nav_product *product;
} shared_product;

// From the right, where the strips of a triangle are longest.
static void multiply_task(void *work, int32_t index, int32_t worker)
{
    (void)worker;
    const shared_product *shared = work;
    int32_t column = nav_whole_tiles(shared->product->columns) - (index + 1) * NAV_TILE;
    shared->kernels->multiply(shared->product, column);
}

static void multiply(const merge *m, const nav_product *product)
{
    int64_t work = (int64_t)product->rows * product->columns * product->depth;
    if (m->tasks && work >= NAV_WORK_PER_TASK * 2) {
        m->tasks->run(m->tasks->context, multiply_task, &(shared_product){m->kernels, product},
                      nav_whole_tiles(product->columns) / NAV_TILE);
        return;
    }
    for (int32_t column = 0; column < product->columns; column += NAV_TILE) {
        m->kernels->multiply(product, column);
    }
}

// A child's boundary row for a separator portal.
static const uint32_t *cut_row(const merge *m, int32_t which, int32_t portal)
{
    const nav_node *child = m->children[which];
    return nav_boundary_row(child, child->shape.first[nav_cut_side(m->node, which)] + portal);
}

static void gather_separator(const merge *m)
{
    fill_far(m->among, m->separator);
    for (int32_t which = 0; which < 2; which++) {
        int32_t first = m->children[which]->shape.first[nav_cut_side(m->node, which)];
        for (int32_t i = 0; i < m->separator; i++) {
            const uint32_t *from = cut_row(m, which, i) + first;
            uint32_t *to = row_of(m->among, i);
            for (int32_t j = 0; j < m->separator; j++) {
                to[j] = min_u32(from[j], to[j]);
            }
        }
    }
}

// Floyd-Warshall, a tile of pivots at a time, on the upper triangle.
static void close_separator(const merge *m)
{
    int32_t size = m->separator;
    if (size <= NAV_TILE) {
        m->kernels->close_tile(m->among, size);
        return;
    }
    for (int32_t first = 0; first < size; first += NAV_TILE) {
        int32_t pivots = min_i32(size - first, NAV_TILE);
        nav_matrix tile = part_of(m->among, first, first);
        m->kernels->mirror(m->among, first);
        m->kernels->close_tile(tile, pivots);
        fill_far(m->panel, pivots);
        multiply(m, &(nav_product){m->panel, tile, part_of(m->among, first, 0), pivots, size,
                                   pivots, false});
        multiply(m, &(nav_product){m->among, m->panel, m->panel, size, size, pivots, true});
    }
    for (int32_t row = 0; row < size; row += NAV_TILE) {
        m->kernels->mirror(m->among, row);
    }
}

static void gather_direct(const merge *m)
{
    fill_far(m->direct, m->separator);
    for (int32_t which = 0; which < 2; which++) {
        for (int32_t i = 0; i < m->separator; i++) {
            nav_copy_to_parent(m->node, m->children[which], which, cut_row(m, which, i),
                               row_of(m->direct, i));
        }
    }
}

// The ways between boundary portals that stay inside one child.
static void gather_across(const merge *m, int32_t which)
{
    const nav_node *child = m->children[which];
    for (int32_t side = 0; side < NAV_SIDES; side++) {
        if (side == nav_cut_side(m->node, which)) {
            continue;
        }
        int32_t first = nav_side_in_parent(m->node, child, which, side);
        for (int32_t i = 0; i < nav_side_count(&child->shape, side); i++) {
            nav_copy_to_parent(m->node, child, which,
                               nav_boundary_row(child, child->shape.first[side] + i),
                               row_of(m->across, first + i));
        }
    }
}

static void join_boundary(const merge *m)
{
    gather_direct(m);
    fill_far(m->outward, m->separator);
    multiply(m, &(nav_product){m->outward, m->among, m->direct, m->separator, m->boundary,
                               m->separator, false});
    fill_far(m->across, m->boundary);
    gather_across(m, 0);
    gather_across(m, 1);
    multiply(m, &(nav_product){m->across, m->direct, m->outward, m->boundary, m->boundary,
                               m->separator, true});
    for (int32_t row = 0; row < m->boundary; row += NAV_TILE) {
        m->kernels->mirror(m->across, row);
    }
}

static void keep_tables(const merge *m)
{
    for (int32_t i = 0; i < m->boundary; i++) {
        copy_cells(nav_boundary_row(m->node, i), row_of(m->across, i), m->boundary);
    }
    for (int32_t i = 0; i < m->separator; i++) {
        copy_cells(nav_separator_row(m->node, i), row_of(m->among, i), m->separator);
        copy_cells(nav_outward_row(m->node, i), row_of(m->outward, i), m->boundary);
    }
}

static void keep_places(const merge *m, int32_t which)
{
    const nav_node *child = m->children[which];
    for (int32_t side = 0; side < NAV_SIDES; side++) {
        if (side == nav_cut_side(m->node, which)) {
            continue;
        }
        uint16_t *places =
            nav_portal_places(m->node) + nav_side_in_parent(m->node, child, which, side);
        int32_t start = side < NAV_WEST ? child->x - m->node->x : child->y - m->node->y;
        for (int32_t i = 0; i < nav_side_count(&child->shape, side); i++) {
            places[i] =
                (uint16_t)(start + nav_portal_along(child, side, child->shape.first[side] + i));
        }
    }
}

void nav_merge(const thorp_nav *nav, const nav_node *node, const nav_node children[2],
               void *scratch, const thorp_tasks *tasks)
{
    merge m = {.kernels = nav->kernels,
               .tasks = tasks,
               .node = node,
               .children = {&children[0], &children[1]},
               .separator = node->shape.separator,
               .boundary = nav_boundary_count(node)};
    uint32_t *room = scratch;
    m.among = take_matrix(&room, m.separator, m.separator);
    m.direct = take_matrix(&room, m.separator, m.boundary);
    m.outward = take_matrix(&room, m.separator, m.boundary);
    m.across = take_matrix(&room, m.boundary, m.boundary);
    m.panel = take_matrix(&room, NAV_TILE, m.separator);
    gather_separator(&m);
    close_separator(&m);
    join_boundary(&m);
    keep_tables(&m);
    keep_places(&m, 0);
    keep_places(&m, 1);
}
