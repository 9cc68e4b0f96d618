// A commit: finds new patterns for the dirty leaves, then for their ancestors for as long as a
// boundary changes. No node is touched until all are ready, so a refusal of memory leaves the old
// answers standing.
#include "base/text.h"
#include "nav/build.h"

enum {
    // Roughly, in the units of NAV_WORK_PER_TASK.
    WORK_PER_LEAF = 1 << 18,
    WORK_PER_MERGE = 1 << 15,
};

// What a commit does to one dirty node. After the swap, the pointers are those that it gave up.
typedef struct change {
    nav_pattern *pattern; // NULL if it keeps its own
    int32_t *regions;
    int32_t node;
    int32_t children[2]; // their changes; 0 for a clean child
    bool fills;          // its pattern is new
    bool changed;        // its boundary, so the parent needs another pattern
    bool swaps_regions;
} change;

typedef struct commit {
    thorp_nav *nav;
    heap heap;
    VECTOR(change) changes;         // by rising depth
    int32_t first, count, per_task; // the changes that are being filled
    bool rejoins;                   // the trees may be joined in another way
} commit;

static bool list_dirty_nodes(commit *c)
{
    const thorp_nav *nav = c->nav;
    for (int32_t i = 0; i < nav->dirty_root_count; i++) {
        (void)VECTOR_PUSH(&c->heap, &c->changes, (change){.node = nav->dirty_roots[i]});
    }
    for (int32_t i = 0; i < c->changes.count && !c->heap.failed; i++) {
        const nav_node *node = &nav->nodes[c->changes.items[i].node];
        for (int32_t which = 0; which < 2 && !node->is_leaf; which++) {
            if (nav_child(nav, node, which)->dirty) {
                c->changes.items[i].children[which] = c->changes.count;
                (void)VECTOR_PUSH(&c->heap, &c->changes, (change){.node = node->children[which]});
            }
        }
    }
    return !c->heap.failed;
}

static nav_node as_planned(const commit *c, const change *planned)
{
    const nav_node *node = &c->nav->nodes[planned->node];
    return planned->pattern ? nav_node_with(node, planned->pattern) : *node;
}

// Returns whether the boundary of either changes.
static bool plan_children(const commit *c, const change *planned, nav_node children[2])
{
    bool changed = false;
    for (int32_t which = 0; which < 2; which++) {
        const change *below = &c->changes.items[planned->children[which]];
        bool is_dirty = planned->children[which] != 0;
        children[which] = is_dirty ? as_planned(c, below)
                                   : *nav_child(c->nav, &c->nav->nodes[planned->node], which);
        changed |= is_dirty && below->changed;
    }
    return changed;
}

static bool reserve_scratch(commit *c, size_t size)
{
    nav_scratch *scratch = &c->nav->scratch;
    if (size + NAV_CACHE_LINE <= scratch->size_each) {
        return true;
    }
    size = (size + size / 8) / NAV_CACHE_LINE * NAV_CACHE_LINE + (size_t)2 * NAV_CACHE_LINE;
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

// Returns the work of filling it, if it is new.
static int64_t take_pattern(commit *c, change *planned)
{
    const nav_node *node = &c->nav->nodes[planned->node];
    nav_node children[2];
    if (node->is_leaf) {
        planned->pattern = nav_pattern_for_leaf(c->nav, &c->heap, node);
    } else if (plan_children(c, planned, children)) {
        planned->pattern = nav_pattern_for_pair(c->nav, &c->heap, node, children);
    }
    planned->fills = planned->pattern && planned->pattern->users == 1;
    if (!planned->fills) {
        return 0;
    }
    const nav_shape *shape = &planned->pattern->shape;
    reserve_scratch(c, node->is_leaf ? sizeof(nav_flood) : nav_merge_scratch_size(shape));
    int64_t portals = shape->separator + shape->first[NAV_SIDES];
    return node->is_leaf ? WORK_PER_LEAF
                         : WORK_PER_MERGE + shape->separator * portals * portals / 2;
}

static void fill(const commit *c, const change *planned, void *scratch, const thorp_tasks *tasks)
{
    nav_node node = as_planned(c, planned);
    if (node.is_leaf) {
        nav_build_leaf(c->nav, &node, scratch);
    } else {
        nav_node children[2];
        plan_children(c, planned, children);
        nav_merge(c->nav, &node, children, scratch, tasks);
    }
    nav_find_parts(&node);
}

static void fill_task(void *work, int32_t index, int32_t worker)
{
    const commit *c = work;
    bool alone = c->per_task == c->count && c->nav->tasks.workers > 1;
    int32_t end = min_i32((index + 1) * c->per_task, c->count);
    for (int32_t i = index * c->per_task; i < end; i++) {
        const change *planned = &c->changes.items[c->first + i];
        if (planned->fills) {
            fill(c, planned, worker_scratch(c->nav, worker), alone ? &c->nav->tasks : NULL);
        }
    }
}

static bool same_for_each_portal(const nav_node *node, const uint16_t *a, const uint16_t *b)
{
    return memcmp(a, b, (size_t)nav_boundary_count(node) * sizeof *a) == 0;
}

static size_t regions_size(const nav_node *node)
{
    return node->block && nav_pattern_of(node)->part_count > 1
               ? (size_t)nav_boundary_count(node) * sizeof *node->regions
               : 0;
}

static void compare_with_old(commit *c, change *planned)
{
    const nav_node *old = &c->nav->nodes[planned->node];
    nav_node fresh = as_planned(c, planned);
    size_t portals = (size_t)nav_boundary_count(old);
    bool same_shape =
        old->block && memcmp(old->shape.first, fresh.shape.first, sizeof old->shape.first) == 0;
    planned->changed =
        !same_shape ||
        (old->block != fresh.block &&
         (!same_for_each_portal(old, nav_portal_places(old), nav_portal_places(&fresh)) ||
          memcmp(old->block, fresh.block, portals * portals * sizeof *old->block) != 0));
    c->rejoins |=
        old->parent < 0 && nav_tree_count(c->nav) > 1 &&
        !(same_shape && same_for_each_portal(old, nav_portal_parts(old), nav_portal_parts(&fresh)));
    planned->swaps_regions = regions_size(old) != regions_size(&fresh);
    if (planned->swaps_regions && regions_size(&fresh) > 0) {
        planned->regions = heap_alloc(&c->heap, 1, regions_size(&fresh));
    }
}

// The nodes of one depth do not depend on each other. One that is alone may use the threads itself.
static void plan_level(commit *c, int32_t first, int32_t count)
{
    int64_t work = 0;
    int32_t filled = 0;
    change *level = &c->changes.items[first];
    for (change *planned = level; planned < level + count && !c->heap.failed; planned++) {
        work += take_pattern(c, planned);
        filled += planned->fills;
    }
    if (c->heap.failed) {
        return;
    }
    c->nav->rebuild_work += work + count;
    const thorp_tasks *tasks = &c->nav->tasks;
    int32_t most_tasks =
        tasks->workers > 1 && filled > 1 ? clamp_i32((int64_t)tasks->workers * 8, 1, count) : 1;
    c->first = first;
    c->count = count;
    c->per_task = (int32_t)divide_up(count, clamp_i32(work / NAV_WORK_PER_TASK, 1, most_tasks));
    if (c->per_task == count) {
        fill_task(c, 0, 0);
    } else {
        tasks->run(tasks->context, fill_task, c, (int32_t)divide_up(count, c->per_task));
    }
    for (change *planned = level; planned < level + count; planned++) {
        if (planned->pattern) {
            compare_with_old(c, planned);
        }
    }
}

static bool reserve_links(commit *c)
{
    const thorp_nav *nav = c->nav;
    size_t links = (size_t)nav_tree_count(nav);
    for (int32_t tree = 0; tree < nav_tree_count(nav); tree++) {
        const nav_pattern *old = nav_pattern_of(nav_root(nav, tree));
        links += old ? old->part_count : 0;
    }
    for (const change *root = c->changes.items; root < c->changes.items + nav->dirty_root_count;
         root++) {
        links += root->pattern ? root->pattern->part_count : 0;
    }
    return reserve_scratch(c, links * sizeof(int32_t));
}

static bool plan_all(commit *c)
{
    const nav_node *nodes = c->nav->nodes;
    const change *changes = c->changes.items;
    for (int32_t end = c->changes.count, i = end - 1; i >= 0 && !c->heap.failed; i--) {
        if (i == 0 || nodes[changes[i - 1].node].depth != nodes[changes[i].node].depth) {
            plan_level(c, i, end - i);
            end = i;
        }
    }
    return !c->heap.failed && (!c->rejoins || reserve_links(c));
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

static void swap_in(thorp_nav *nav, change *planned)
{
    nav_node *node = &nav->nodes[planned->node];
    nav_node old = *node;
    *node = nav_node_with(&old, planned->pattern);
    planned->pattern = nav_pattern_of(&old);
    if (planned->swaps_regions) {
        nav->memory = nav->memory + regions_size(node) - regions_size(&old);
        node->regions = planned->regions;
        planned->regions = old.regions;
    }
    if (node->is_leaf) {
        adopt_costs(nav, node);
    }
}

static void apply(commit *c)
{
    thorp_nav *nav = c->nav;
    change *changes = c->changes.items;
    for (int32_t i = 0; i < c->changes.count; i++) {
        if (changes[i].pattern) {
            swap_in(nav, &changes[i]);
        }
    }
    nav->cheapest = cheapest_cost(nav);
    if (c->rejoins) {
        nav_join_trees(nav, worker_scratch(nav, 0));
    }
    for (int32_t i = 0; i < nav->dirty_root_count; i++) {
        nav_name_regions(nav, &nav->nodes[nav->dirty_roots[i]]);
    }
    nav->dirty_root_count = 0;
    for (int32_t i = 0; i < c->changes.count; i++) {
        nav->nodes[changes[i].node].dirty = false;
    }
}

thorp_result thorp_nav_commit(thorp_nav *nav, thorp_error *error)
{
    if (!nav) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "The grid is missing.");
    }
    if (nav->dirty_root_count == 0) {
        return THORP_OK;
    }
    commit c = {.nav = nav, .heap = heap_make(&nav->allocator)};
    bool ready = list_dirty_nodes(&c) && plan_all(&c);
    if (ready) {
        apply(&c);
    }
    for (int32_t i = 0; i < c.changes.count; i++) {
        heap_free(&c.heap, c.changes.items[i].regions);
        nav_pattern_release(nav, &c.heap, c.changes.items[i].pattern);
    }
    heap_free(&c.heap, c.changes.items);
    return ready ? THORP_OK : error_memory(error);
}
