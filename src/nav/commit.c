// A commit: rebuilds the dirty leaves, then their ancestors for as long as a boundary table
// changes. All memory is taken before anything is touched, so a refusal leaves the old answers
// standing.
#include "base/text.h"
#include "nav/build.h"

enum {
    // Roughly, in the units of NAV_WORK_PER_TASK.
    WORK_PER_LEAF = 1 << 18,
    WORK_PER_MERGE = 1 << 15,
};

// What a commit does to one dirty node.
typedef struct change {
    nav_node *node;
    nav_shape shape;
    int32_t children[2];  // their changes; 0 for a clean child
    uint32_t *spare;      // the new block if the size changes; after the rebuild, the old one
    nav_pattern *pattern; // a leaf's new one; after the rebuild, its old one
    bool fills_pattern;
    bool changed; // the boundary table, so the parent must be merged again
} change;

typedef struct commit {
    thorp_nav *nav;
    heap heap;
    VECTOR(change) changes;         // by rising depth
    size_t taken, given_back;       // bytes of blocks
    int32_t first, count, per_task; // the changes that are being rebuilt
} commit;

static bool list_dirty_nodes(commit *c)
{
    nav_node *nodes = c->nav->nodes;
    if (!VECTOR_PUSH(&c->heap, &c->changes, (change){.node = &nodes[c->nav->root]})) {
        return false;
    }
    for (int32_t i = 0; i < c->changes.count; i++) {
        const nav_node *node = c->changes.items[i].node;
        for (int32_t which = 0; which < 2 && !node->is_leaf; which++) {
            nav_node *child = &nodes[node->children[which]];
            if (!child->dirty) {
                continue;
            }
            c->changes.items[i].children[which] = c->changes.count;
            if (!VECTOR_PUSH(&c->heap, &c->changes, (change){.node = child})) {
                return false;
            }
        }
    }
    return true;
}

static nav_shape plan_shape(const commit *c, const change *planned)
{
    const nav_node *node = planned->node;
    if (node->is_leaf) {
        return planned->pattern->shape;
    }
    nav_shape shape = {0};
    for (int32_t which = 0; which < 2; which++) {
        const nav_shape *child = planned->children[which]
                                     ? &c->changes.items[planned->children[which]].shape
                                     : &nav_child(c->nav, node, which)->shape;
        int32_t cut = nav_cut_side(node, which);
        int32_t total = 0;
        for (int32_t side = 0; side < NAV_SIDES; side++) {
            total += side == cut ? 0 : nav_side_count(child, side);
            shape.first[side + 1] = (uint16_t)(shape.first[side + 1] + total);
        }
        shape.separator = (uint16_t)nav_side_count(child, cut);
    }
    return shape;
}

static bool reserve_scratch(commit *c, size_t size)
{
    nav_scratch *scratch = &c->nav->scratch;
    if (size <= scratch->size_each) {
        return true;
    }
    size = (size + size / 8 + NAV_CACHE_LINE) / NAV_CACHE_LINE * NAV_CACHE_LINE + NAV_CACHE_LINE;
    char *bytes = heap_resize(&c->heap, NULL, (size_t)c->nav->tasks.workers, size);
    if (!bytes) {
        return false;
    }
    heap_free(&c->heap, scratch->bytes);
    *scratch = (nav_scratch){bytes, size};
    return true;
}

static void *worker_scratch(const thorp_nav *nav, int32_t worker)
{
    char *bytes = nav->scratch.bytes + (size_t)worker * nav->scratch.size_each;
    return bytes + (NAV_CACHE_LINE - (uintptr_t)bytes % NAV_CACHE_LINE) % NAV_CACHE_LINE;
}

static bool reserve_memory(commit *c)
{
    size_t scratch = sizeof(nav_flood);
    for (int32_t i = c->changes.count - 1; i >= 0; i--) {
        change *planned = &c->changes.items[i];
        const nav_node *node = planned->node;
        if (node->is_leaf) {
            planned->pattern = nav_pattern_take(c->nav, &c->heap, node);
            if (!planned->pattern) {
                return false;
            }
            planned->fills_pattern = planned->pattern->users == 1;
        }
        planned->shape = plan_shape(c, planned);
        size_t needed = nav_merge_scratch_size(&planned->shape);
        scratch = needed > scratch ? needed : scratch;
        size_t size = nav_block_size(&planned->shape);
        size_t old_size = node->block ? nav_block_size(&node->shape) : 0;
        if (size != old_size) {
            planned->spare = heap_resize(&c->heap, NULL, 1, size);
            if (!planned->spare) {
                return false;
            }
            c->taken += size;
            c->given_back += old_size;
        }
    }
    return reserve_scratch(c, scratch + NAV_CACHE_LINE);
}

static void adopt_costs(thorp_nav *nav, const nav_node *leaf)
{
    for (int32_t y = 0; y < NAV_LEAF_SIDE; y++) {
        ptrdiff_t row = nav_offset(nav, leaf->x, leaf->y + y);
        memcpy(nav->costs + row, nav->pending + row, NAV_LEAF_SIDE);
    }
}

static int32_t cheapest_cost(const thorp_nav *nav)
{
    int32_t cost = 1;
    while (cost < THORP_NAV_MAX_COST && nav->cells_costing[cost] == 0) {
        cost++;
    }
    return cost;
}

static bool needs_rebuild(const commit *c, const change *planned)
{
    // A clean child points at the root's change, which is the last to be marked.
    const change *changes = c->changes.items;
    return planned->node->is_leaf || changes[planned->children[0]].changed ||
           changes[planned->children[1]].changed;
}

static void rebuild(const thorp_nav *nav, change *planned, void *scratch, const thorp_tasks *tasks)
{
    nav_node *node = planned->node;
    uint32_t *old_block = node->block;
    bool same = memcmp(node->shape.first, planned->shape.first, sizeof node->shape.first) == 0;
    nav_pattern *old_pattern = node->pattern;
    node->shape = planned->shape;
    node->pattern = planned->pattern;
    planned->pattern = old_pattern;
    if (planned->spare) {
        node->block = planned->spare;
        planned->spare = old_block;
    }
    const uint32_t *before = same ? old_block : NULL;
    planned->changed = node->is_leaf
                           ? nav_build_leaf(nav, node, before, scratch, planned->fills_pattern)
                           : nav_merge(nav, node, before, scratch, tasks);
}

static void rebuild_task(void *work, int32_t index, int32_t worker)
{
    const commit *c = work;
    bool alone = c->per_task == c->count && c->nav->tasks.workers > 1;
    int32_t end = min_i32((index + 1) * c->per_task, c->count);
    for (int32_t i = index * c->per_task; i < end; i++) {
        change *planned = &c->changes.items[c->first + i];
        if (needs_rebuild(c, planned)) {
            rebuild(c->nav, planned, worker_scratch(c->nav, worker), alone ? &c->nav->tasks : NULL);
        }
    }
}

static int64_t estimate_work(const change *planned)
{
    int64_t portals = planned->shape.separator + planned->shape.first[NAV_SIDES];
    return planned->node->is_leaf
               ? WORK_PER_LEAF
               : WORK_PER_MERGE + planned->shape.separator * portals * portals / 2;
}

// The nodes of one depth do not depend on each other. One that is alone may use the threads itself.
static void rebuild_level(commit *c, int32_t first, int32_t count)
{
    int64_t work = 0;
    int32_t rebuilt = 0;
    for (const change *planned = &c->changes.items[first];
         planned < &c->changes.items[first + count]; planned++) {
        if (needs_rebuild(c, planned)) {
            work += estimate_work(planned);
            rebuilt++;
        }
    }
    c->nav->rebuild_work += work;
    const thorp_tasks *tasks = &c->nav->tasks;
    int32_t most_tasks =
        tasks->workers > 1 && rebuilt > 1 ? clamp_i32((int64_t)tasks->workers * 8, 1, count) : 1;
    c->first = first;
    c->count = count;
    c->per_task = (int32_t)divide_up(count, clamp_i32(work / NAV_WORK_PER_TASK, 1, most_tasks));
    if (c->per_task == count) {
        rebuild_task(c, 0, 0);
    } else {
        tasks->run(tasks->context, rebuild_task, c, (int32_t)divide_up(count, c->per_task));
    }
}

static void apply(commit *c)
{
    thorp_nav *nav = c->nav;
    const change *changes = c->changes.items;
    for (int32_t i = 0; i < c->changes.count; i++) {
        if (changes[i].node->is_leaf) {
            adopt_costs(nav, changes[i].node);
        }
    }
    nav->cheapest = cheapest_cost(nav);
    nav->memory = nav->memory + c->taken - c->given_back;
    int32_t end = c->changes.count;
    for (int32_t i = end - 1; i >= 0; i--) {
        if (i == 0 || changes[i - 1].node->depth != changes[i].node->depth) {
            rebuild_level(c, i, end - i);
            end = i;
        }
    }
    nav_name_regions(nav);
    for (int32_t i = 0; i < c->changes.count; i++) {
        changes[i].node->dirty = false;
    }
}

thorp_result thorp_nav_commit(thorp_nav *nav, thorp_error *error)
{
    if (!nav) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "The grid is missing.");
    }
    if (!nav->nodes[nav->root].dirty) {
        return THORP_OK;
    }
    commit c = {.nav = nav, .heap = heap_make(&nav->allocator)};
    bool ready = list_dirty_nodes(&c) && reserve_memory(&c);
    if (ready) {
        apply(&c);
    }
    for (int32_t i = 0; i < c.changes.count; i++) {
        heap_free(&c.heap, c.changes.items[i].spare);
        nav_pattern_release(nav, &c.heap, c.changes.items[i].pattern);
    }
    heap_free(&c.heap, c.changes.items);
    return ready ? THORP_OK : error_memory(error);
}
