// Finds the pattern that a node shares with all that are like it.
#include "nav/build.h"

static nav_pattern **chain_of(const thorp_nav *nav, uint64_t hash)
{
    return &nav->patterns[hash % (uint64_t)(nav->leaves_across * nav->leaves_down)];
}

static size_t size_of(const nav_pattern *pattern)
{
    size_t boundary = pattern->shape.first[NAV_SIDES];
    size_t separator = pattern->shape.separator;
    size_t distances = boundary * boundary + separator * (separator + boundary);
    size_t cells = boundary * (NAV_LEAF_OWNED * sizeof(uint16_t) + NAV_LEAF_CELLS) +
                   NAV_LEAF_OWNED + NAV_LEAF_CELLS;
    // The kernels read up to a tile past the end of a row.
    return sizeof *pattern + distances * sizeof(uint32_t) + 2 * boundary * sizeof(uint16_t) +
           (pattern->made_of[0] ? NAV_TILE * sizeof(uint32_t) : cells);
}

static nav_pattern *add_pattern(thorp_nav *nav, heap *h, const nav_pattern *wanted)
{
    nav_pattern *made = heap_resize(h, NULL, 1, size_of(wanted));
    if (made) {
        *made = *wanted;
        made->serial = ++nav->last_serial;
        made->users = 1;
        made->next = *chain_of(nav, wanted->hash);
        *chain_of(nav, wanted->hash) = made;
        nav->memory += size_of(wanted);
    }
    return made;
}

static bool has_key_of(const nav_pattern *a, const nav_pattern *b)
{
    return a->hash == b->hash && a->made_of[0] == b->made_of[0] && a->made_of[1] == b->made_of[1] &&
           a->cut == b->cut && memcmp(&a->shape, &b->shape, sizeof a->shape) == 0;
}

static uint64_t hash_of(const uint8_t costs[NAV_LEAF_CELLS])
{
    uint64_t hash = costs[NAV_LEAF_CELLS - 1];
    for (size_t at = 0; at + sizeof hash < NAV_LEAF_CELLS; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, costs + at, sizeof word);
        hash = hash_mix(hash, word);
    }
    return hash;
}

nav_pattern *nav_pattern_for_leaf(thorp_nav *nav, heap *h, const nav_node *leaf)
{
    uint16_t places[NAV_MOST_PORTALS];
    uint8_t costs[NAV_LEAF_CELLS];
    nav_pattern wanted = {.shape = nav_place_portals(nav, leaf, places)};
    size_t places_size = wanted.shape.first[NAV_SIDES] * sizeof *places;
    for (int32_t y = 0; y < NAV_LEAF_SPAN; y++) {
        memcpy(costs + (ptrdiff_t)y * NAV_LEAF_SPAN,
               nav->pending + nav_offset(nav, leaf->x, leaf->y + y), NAV_LEAF_SPAN);
    }
    wanted.hash = hash_of(costs);
    for (nav_pattern *known = *chain_of(nav, wanted.hash); known; known = known->next) {
        nav_node alike = nav_node_with(leaf, known);
        if (has_key_of(known, &wanted) &&
            memcmp(nav_leaf_costs(&alike), costs, sizeof costs) == 0 &&
            memcmp(nav_portal_places(&alike), places, places_size) == 0) {
            known->users++;
            return known;
        }
    }
    nav_pattern *made = add_pattern(nav, h, &wanted);
    if (made) {
        nav_node fresh = nav_node_with(leaf, made);
        memcpy(nav_leaf_costs(&fresh), costs, sizeof costs);
        memcpy(nav_portal_places(&fresh), places, places_size);
    }
    return made;
}

nav_pattern *nav_pattern_for_pair(thorp_nav *nav, heap *h, const nav_node *node,
                                  const nav_node children[2])
{
    nav_pattern wanted = {.cut = node->cut, .hash = node->cut};
    for (int32_t which = 0; which < 2; which++) {
        const nav_shape *child = &children[which].shape;
        int32_t cut = nav_cut_side(node, which);
        int32_t total = 0;
        for (int32_t side = 0; side < NAV_SIDES; side++) {
            total += side == cut ? 0 : nav_side_count(child, side);
            wanted.shape.first[side + 1] = (uint16_t)(wanted.shape.first[side + 1] + total);
        }
        wanted.shape.separator = (uint16_t)nav_side_count(child, cut);
        wanted.made_of[which] = nav_pattern_of(&children[which])->serial;
        wanted.hash = hash_mix(wanted.hash, wanted.made_of[which]);
    }
    for (nav_pattern *known = *chain_of(nav, wanted.hash); known; known = known->next) {
        if (has_key_of(known, &wanted)) {
            known->users++;
            return known;
        }
    }
    return add_pattern(nav, h, &wanted);
}

void nav_pattern_release(thorp_nav *nav, heap *h, nav_pattern *pattern)
{
    if (!pattern || --pattern->users > 0) {
        return;
    }
    nav_pattern **link = chain_of(nav, pattern->hash);
    while (*link != pattern) {
        link = &(*link)->next;
    }
    *link = pattern->next;
    nav->memory -= size_of(pattern);
    heap_free(h, pattern);
}
