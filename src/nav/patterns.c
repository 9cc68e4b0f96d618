// Finds the pattern that a leaf shares with all that are like it.
#include "nav/build.h"

static nav_pattern **chain_of(const thorp_nav *nav, uint64_t hash)
{
    return &nav->patterns[hash % (uint64_t)(nav->leaves_across * nav->leaves_down)];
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

nav_pattern *nav_pattern_take(thorp_nav *nav, heap *h, const nav_node *leaf)
{
    uint16_t places[NAV_MOST_PORTALS];
    nav_pattern wanted = {.shape = nav_place_portals(nav, leaf, places)};
    size_t places_size = wanted.shape.first[NAV_SIDES] * sizeof *places;
    for (int32_t y = 0; y < NAV_LEAF_SPAN; y++) {
        memcpy(wanted.costs + (ptrdiff_t)y * NAV_LEAF_SPAN,
               nav->pending + nav_offset(nav, leaf->x, leaf->y + y), NAV_LEAF_SPAN);
    }
    wanted.hash = hash_of(wanted.costs);
    nav_pattern *found = wanted.next = *chain_of(nav, wanted.hash);
    while (found && (found->hash != wanted.hash ||
                     memcmp(found->costs, wanted.costs, sizeof wanted.costs) != 0 ||
                     memcmp(&found->shape, &wanted.shape, sizeof wanted.shape) != 0 ||
                     memcmp(found->tables, places, places_size) != 0)) {
        found = found->next;
    }
    if (!found && (found = heap_resize(h, NULL, 1, nav_pattern_size(&wanted.shape))) != NULL) {
        *found = wanted;
        memcpy(found->tables, places, places_size);
        *chain_of(nav, wanted.hash) = found;
        nav->memory += nav_pattern_size(&wanted.shape);
    }
    if (found) {
        found->users++;
    }
    return found;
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
    nav->memory -= nav_pattern_size(&pattern->shape);
    heap_free(h, pattern);
}
