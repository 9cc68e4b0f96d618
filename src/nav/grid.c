// A grid's life: creating it with its fixed trees, noting edits, and reading costs.
#include "base/def.h"
#include "base/text.h"
#include "nav/build.h"

static thorp_result check_def(const thorp_nav_def *def, thorp_error *error)
{
    if (def->size == 0) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "The grid's definition is missing or has the wrong size; set it to "
                               "sizeof(thorp_nav_def).");
    }
    if (min_i32(def->width, def->height) < 1 ||
        max_i32(def->width, def->height) > THORP_NAV_MAX_SIDE) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "A grid of %d x %d cells cannot be made; each side must be from 1 to %d.", def->width,
            def->height, THORP_NAV_MAX_SIDE);
    }
    if (!def->costs) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "The grid's definition has no costs.");
    }
    if (def->tasks.run && def->tasks.workers < 1) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "The tasks have %d workers; they need at least one.",
                               def->tasks.workers);
    }
    for (int32_t i = 0; i < def->width * def->height; i++) {
        if (def->costs[i] > THORP_NAV_MAX_COST) {
            return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                                   "The cell at (%d, %d) costs %d; the highest cost is %d.",
                                   i % def->width, i / def->width, def->costs[i],
                                   THORP_NAV_MAX_COST);
        }
    }
    return THORP_OK;
}

// A rectangle of leaves that is still to become a node.
typedef struct sprout {
    thorp_rect leaves;
    int32_t parent, which; // without a parent, which tree
} sprout;

static int32_t add_node(thorp_nav *nav, const sprout *s)
{
    thorp_rect r = s->leaves;
    bool is_leaf = r.width == 1 && r.height == 1;
    int32_t index = is_leaf ? r.y * nav->leaves_across + r.x : nav->node_count++;
    int32_t depth = s->parent < 0 ? 0 : nav->nodes[s->parent].depth + 1;
    nav->nodes[index] = (nav_node){.parent = s->parent,
                                   .x = (uint16_t)(r.x * NAV_LEAF_SIDE),
                                   .y = (uint16_t)(r.y * NAV_LEAF_SIDE),
                                   .depth = (uint8_t)depth,
                                   .cut = r.width >= r.height ? NAV_EAST : NAV_SOUTH,
                                   .is_leaf = is_leaf,
                                   .dirty = true};
    *(s->parent < 0 ? &nav->roots[s->which] : &nav->nodes[s->parent].children[s->which]) = index;
    int32_t boundary = r.width * ((r.y > 0) + (r.y + r.height < nav->leaves_down)) +
                       r.height * ((r.x > 0) + (r.x + r.width < nav->leaves_across));
    nav->longest_boundary[depth] = max_i32(nav->longest_boundary[depth], boundary);
    return index;
}

// Halves the longer side, again and again.
static void grow_tree(thorp_nav *nav, int32_t tree)
{
    int32_t side = 1 << (nav->tree_shift - NAV_LEAF_SHIFT);
    thorp_rect all = {tree % nav->trees_across * side, tree / nav->trees_across * side, side, side};
    all.width = min_i32(side, nav->leaves_across - all.x);
    all.height = min_i32(side, nav->leaves_down - all.y);
    sprout waiting[NAV_LEVELS + 1] = {{all, -1, tree}};
    for (int32_t count = 1; count > 0;) {
        sprout s = waiting[--count];
        int32_t index = add_node(nav, &s);
        if (nav->nodes[index].is_leaf) {
            continue;
        }
        thorp_rect first = s.leaves;
        thorp_rect second = s.leaves;
        if (nav->nodes[index].cut == NAV_EAST) {
            first.width /= 2;
            second.x += first.width;
            second.width -= first.width;
        } else {
            first.height /= 2;
            second.y += first.height;
            second.height -= first.height;
        }
        waiting[count++] = (sprout){second, index, 1};
        waiting[count++] = (sprout){first, index, 0};
    }
}

static bool lay_out(thorp_nav *nav, heap *h, const uint8_t *costs)
{
    // One cell of margin before the leaves; their last border and one more cell after them.
    nav->stride = nav->leaves_across * NAV_LEAF_SIDE + 3;
    size_t grid_size = (size_t)nav_grid_size(nav);
    size_t grids = nav->floor_count > 1 ? 3 : 2;
    int32_t side = max_i32(nav->width, nav->height);
    nav->tree_shift = nav->floor_count > 1 || side <= NAV_ONE_TREE_SIDE ? NAV_FLOOR_SHIFT
                      : side <= NAV_SMALL_TREES_SIDE                    ? NAV_SMALL_TREE_SHIFT
                                                                        : NAV_LARGE_TREE_SHIFT;
    nav->trees_across = ((nav->width - 1) >> nav->tree_shift) + 1;
    nav->trees_down = ((nav->height - 1) >> nav->tree_shift) + 1;
    size_t trees = (size_t)nav_tree_count(nav);
    size_t leaves = (size_t)nav->leaves_across * (size_t)nav->leaves_down;
    size_t nodes = 2 * leaves - trees;
    nav->grids = heap_alloc(h, grids, grid_size);
    nav->nodes = heap_alloc(h, nodes, sizeof(nav_node));
    nav->patterns = heap_alloc(h, leaves, sizeof(nav_pattern *));
    nav->leaf_regions = heap_alloc(h, leaves + 2 * trees, sizeof(int32_t));
    if (h->failed) {
        return false;
    }
    nav->memory = sizeof *nav + grids * grid_size + nodes * sizeof(nav_node) +
                  leaves * sizeof(nav_pattern *) + (leaves + 2 * trees) * sizeof(int32_t);
    nav->roots = nav->leaf_regions + leaves;
    nav->dirty_roots = nav->roots + trees;
    nav->costs = nav->grids + nav->stride + 1;
    nav->pending = nav->costs + grid_size;
    nav->marks = nav->floor_count > 1 ? nav->pending + grid_size : NULL;
    nav->cells_costing[THORP_NAV_BLOCKED] = costs ? 0 : nav->width * nav->height;
    for (int32_t y = 0; costs && y < nav->height; y++) {
        const uint8_t *row = costs + (ptrdiff_t)y * nav->width;
        memcpy(nav->pending + nav_offset(nav, 0, y), row, (size_t)nav->width);
        for (int32_t x = 0; x < nav->width; x++) {
            nav->cells_costing[row[x]]++;
        }
    }
    nav->node_count = (int32_t)leaves;
    for (int32_t tree = 0; tree < nav_tree_count(nav); tree++) {
        grow_tree(nav, tree);
        nav->dirty_roots[nav->dirty_root_count++] = nav->roots[tree];
    }
    return true;
}

void thorp_nav_def_init(thorp_nav_def *def, size_t size)
{
    def_init(def, size);
}

thorp_result thorp_nav_create(const thorp_nav_def *given, thorp_nav **out, thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the grid.");
    }
    *out = NULL;
    thorp_nav_def def;
    def_read(&def, sizeof def, given);
    thorp_result result = check_def(&def, error);
    return result == THORP_OK ? nav_create_floor(&def, 1, out, error) : result;
}

static const nav_kernels *fastest_kernels(void)
{
    const nav_kernels *vector = nav_kernels_avx2();
    vector = vector ? vector : nav_kernels_simd128();
    return vector ? vector : nav_kernels_portable();
}

thorp_result nav_create_floor(const thorp_nav_def *def, int32_t floor_count, thorp_nav **out,
                              thorp_error *error)
{
    heap h = heap_make(&def->allocator);
    thorp_nav *nav = heap_alloc(&h, 1, sizeof *nav);
    if (!nav) {
        return error_memory(error);
    }
    *nav = (thorp_nav){.width = def->width,
                       .height = def->height,
                       .floor_count = floor_count,
                       .leaves_across = (def->width + NAV_LEAF_SIDE - 1) / NAV_LEAF_SIDE,
                       .leaves_down = (def->height + NAV_LEAF_SIDE - 1) / NAV_LEAF_SIDE,
                       .kernels = def->portable ? nav_kernels_portable() : fastest_kernels(),
                       .allocator = h.allocator,
                       .tasks = def->tasks.run ? def->tasks : (thorp_tasks){.workers = 1}};
    thorp_result result =
        lay_out(nav, &h, def->costs) ? thorp_nav_commit(nav, error) : error_memory(error);
    if (result != THORP_OK) {
        thorp_nav_destroy(nav);
        return result;
    }
    *out = nav;
    return THORP_OK;
}

void thorp_nav_destroy(thorp_nav *nav)
{
    if (!nav) {
        return;
    }
    heap h = heap_make(&nav->allocator);
    for (int32_t i = 0; i < nav->node_count; i++) {
        heap_free(&h, nav->nodes[i].regions);
        nav_pattern_release(nav, &h, nav_pattern_of(&nav->nodes[i]));
    }
    heap_free(&h, nav->scratch.bytes);
    heap_free(&h, nav->nodes);
    heap_free(&h, nav->grids);
    heap_free(&h, nav->patterns);
    heap_free(&h, nav->leaf_regions);
    heap_free(&h, nav);
}

// A leaf's tables depend on its 17 x 17 cells, and its portals on one more cell all round.
void nav_mark_dirty(thorp_nav *nav, int32_t x, int32_t y)
{
    int32_t east = min_i32((x + 1) / NAV_LEAF_SIDE, nav->leaves_across - 1);
    int32_t south = min_i32((y + 1) / NAV_LEAF_SIDE, nav->leaves_down - 1);
    for (int32_t row = max_i32(y - 2, 0) / NAV_LEAF_SIDE; row <= south; row++) {
        for (int32_t column = max_i32(x - 2, 0) / NAV_LEAF_SIDE; column <= east; column++) {
            int32_t index = row * nav->leaves_across + column;
            for (; index >= 0 && !nav->nodes[index].dirty; index = nav->nodes[index].parent) {
                nav->nodes[index].dirty = true;
                if (nav->nodes[index].parent < 0) {
                    nav->dirty_roots[nav->dirty_root_count++] = index;
                }
            }
        }
    }
}

thorp_result thorp_nav_set(thorp_nav *nav, thorp_rect rect, int32_t cost, thorp_error *error)
{
    if (!nav) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "The grid is missing.");
    }
    if (cost < THORP_NAV_BLOCKED || cost > THORP_NAV_MAX_COST) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A cell cannot cost %d; use 1 to %d, or 0 to block it.", cost,
                               THORP_NAV_MAX_COST);
    }
    if (rect.x < 0 || rect.y < 0 || rect.width < 0 || rect.height < 0 ||
        rect.width > nav->width - rect.x || rect.height > nav->height - rect.y) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "The rectangle of %d x %d cells at (%d, %d) is not on the %d x %d map.", rect.width,
            rect.height, rect.x, rect.y, nav->width, nav->height);
    }
    for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
        for (int32_t x = rect.x; x < rect.x + rect.width; x++) {
            uint8_t *cell = nav->pending + nav_offset(nav, x, y);
            if (*cell != cost) {
                nav->cells_costing[*cell]--;
                nav->cells_costing[cost]++;
                *cell = (uint8_t)cost;
                nav_mark_dirty(nav, x, y);
            }
        }
    }
    return THORP_OK;
}

int32_t thorp_nav_cost(const thorp_nav *nav, thorp_cell cell)
{
    return nav && nav_contains(nav, cell) ? nav->costs[nav_offset(nav, cell.x, cell.y)]
                                          : THORP_NAV_BLOCKED;
}

size_t thorp_nav_memory(const thorp_nav *nav)
{
    return nav ? nav->memory + nav->scratch.size_each * (size_t)nav->tasks.workers : 0;
}

int64_t thorp_nav_route_cost(const thorp_nav *nav, const thorp_cell *cells, int32_t count)
{
    if (!cells || count < 1 || thorp_nav_cost(nav, cells[0]) == THORP_NAV_BLOCKED) {
        return THORP_NAV_NO_PATH;
    }
    int64_t total = 0;
    for (int32_t i = 1; i < count; i++) {
        thorp_cell from = cells[i - 1];
        if (!nav_contains(nav, cells[i])) {
            return THORP_NAV_NO_PATH;
        }
        int32_t dx = cells[i].x - from.x;
        int32_t dy = cells[i].y - from.y;
        const uint8_t *at = nav->costs + nav_offset(nav, from.x, from.y);
        if (max_i32(abs_i32(dx), abs_i32(dy)) != 1 || !nav_step_costs(at, nav->stride, dx, dy)) {
            return THORP_NAV_NO_PATH;
        }
        total += (int64_t)nav_step_costs(at, nav->stride, dx, dy) *
                 (dx && dy ? NAV_DIAGONAL : NAV_STRAIGHT);
    }
    return total;
}
