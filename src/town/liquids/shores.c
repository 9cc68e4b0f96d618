// Open water: the cells from which terrain gives a liquid, kept by patch so that no search scans
// the map.
#include "town/liquids/liquids.h"
#include "world/goods/zones.h"

#include <string.h>

enum {
    BANKS_WEIGHED = 8, // the nearest in a straight line, one for each patch
};

static const section wetness_section = {
    .extends = &terrain_section,
    .shape = SHAPE(int32_t, {.name = "liquid", .type = KEY_CUSTOM, .read = read_liquid}),
};

typedef struct shore {
    uint64_t banks; // a bit for each cell whose terrain can be walked on
    cell corner;
    int32_t liquid;
} shore;

// A function of the terrain alone, sorted by patch and liquid.
typedef struct shores {
    VECTOR(shore) all;
    bool surveyed, has_wet_terrain;
} shores;

static int32_t liquid_of(const world *w, int32_t terrain)
{
    return *(const int32_t *)rules_def(w->rules, &wetness_section, terrain);
}

int32_t shore_liquid_at(const world *w, cell at, const liquid_wish *wish)
{
    rect around = rect_grown(rect_of(at), 1);
    for (int32_t i = 0; i < rect_area(around); i++) {
        cell next = rect_cell(around, i);
        int32_t liquid =
            next.x == at.x || next.y == at.y ? liquid_of(w, map_terrain(&w->map, next)) : 0;
        if (liquid && liquid_is_wished(w, wish, liquid)) {
            return liquid;
        }
    }
    return 0;
}

static int32_t rank_of(const shores *known, cell corner, int32_t liquid)
{
    int32_t low = 0;
    for (int32_t high = known->all.count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        const shore *s = &known->all.items[middle];
        if (patch_key(s->corner) < patch_key(corner) ||
            (cell_equal(s->corner, corner) && s->liquid < liquid)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void add_bank(world *w, shores *known, cell at, int32_t liquid)
{
    cell corner = {patch_around(at).x, patch_around(at).y};
    int32_t rank = rank_of(known, corner, liquid);
    bool is_new = rank == known->all.count || known->all.items[rank].liquid != liquid ||
                  !cell_equal(known->all.items[rank].corner, corner);
    if (is_new && !VECTOR_PUSH(&w->heap, &known->all, (shore){0})) {
        return;
    }
    shore *s = &known->all.items[rank];
    if (is_new) {
        memmove(s + 1, s, (size_t)(known->all.count - 1 - rank) * sizeof *s);
        *s = (shore){0, corner, liquid};
    }
    s->banks |= patch_bit(at);
}

static void add_banks_of(world *w, shores *known, cell wet, int32_t liquid)
{
    for (int32_t direction = 0; direction <= DIRECTION_COUNT; direction += 2) {
        cell at = direction < DIRECTION_COUNT ? cell_toward(wet, direction) : wet;
        if (map_contains(&w->map, at) && terrain_def_of(w, map_terrain(&w->map, at))->cost) {
            add_bank(w, known, at, liquid);
        }
    }
}

static void survey(world *w, shores *known, rect area)
{
    for (int32_t terrain = rules_count(w->rules, &terrain_section); terrain > 0; terrain--) {
        int32_t liquid = liquid_of(w, terrain);
        known->has_wet_terrain |= liquid != 0;
        for (int32_t y = area.y; liquid && area.width > 0 && y < area.y + area.height; y++) {
            const uint8_t *row = w->map.terrain + map_offset(&w->map, (cell){0, y});
            const uint8_t *end = row + area.x + area.width;
            for (const uint8_t *wet = row + area.x;
                 wet < end && (wet = memchr(wet, terrain, (size_t)(end - wet))) != NULL; wet++) {
                add_banks_of(w, known, (cell){(int32_t)(wet - row), y}, liquid);
            }
        }
    }
}

static void survey_once(world *w, const notice *n)
{
    (void)n;
    shores *known = world_cache(w, &shore_mechanism);
    for (int32_t floor = 0; !known->surveyed && floor < w->map.floors; floor++) {
        survey(w, known, map_floor_bounds(&w->map, floor));
    }
    known->surveyed = true;
}

static void hear_terrain_changed(world *w, const notice *n)
{
    shores *known = world_cache(w, &shore_mechanism);
    rect area = known->has_wet_terrain ? map_clip(&w->map, rect_grown(n->area, 1)) : (rect){0};
    for (int32_t i = 0; i < patches_over(area); i++) {
        rect patch = patch_over(area, i);
        int32_t first = rank_of(known, (cell){patch.x, patch.y}, 0);
        int32_t end = rank_of(known, (cell){patch.x, patch.y}, INT32_MAX);
        if (first < end) {
            memmove(known->all.items + first, known->all.items + end,
                    (size_t)(known->all.count - end) * sizeof(shore));
            known->all.count -= end - first;
        }
        survey(w, known, map_clip(&w->map, rect_grown(patch, 1)));
    }
}

typedef struct bank {
    cell at;
    int32_t distance;
} bank;

// Its distance is `bound` if none is nearer.
static bank nearest_bank(const seeker *s, const shore *sh, int32_t bound)
{
    bank best = {.distance = bound};
    for (int32_t i = 0; i < PATCH_SIDE * PATCH_SIDE && sh->banks >> i; i++) {
        cell at = {sh->corner.x + i % PATCH_SIDE, sh->corner.y + i / PATCH_SIDE};
        if ((sh->banks >> i & 1U) && cell_distance(s->at, at) < best.distance &&
            seeker_region_at(s, at) == s->region && !cell_is_shunned(s, at)) {
            best = (bank){at, cell_distance(s->at, at)};
        }
    }
    return best;
}

static int32_t distance_to(cell from, const shore *sh)
{
    return cell_distance(from, rect_middle(patch_around(sh->corner))) -
           PATCH_SIDE / 2 * DIAGONAL_STEP;
}

int32_t shore_find(const seeker *s, const liquid_wish *wish, int32_t bound, cell *out)
{
    const shores *known = world_cache(s->w, &shore_mechanism);
    bank banks[BANKS_WEIGHED + 1];
    int32_t count = 0;
    int32_t line = wish->radius ? min_i32(bound, wish->radius * STRAIGHT_STEP + 1) : bound;
    for (int32_t i = 0; s->region && i < known->all.count; i++) {
        const shore *sh = &known->all.items[i];
        bank next = distance_to(s->at, sh) < line && liquid_is_wished(s->w, wish, sh->liquid)
                        ? nearest_bank(s, sh, line)
                        : (bank){.distance = line};
        int32_t place = next.distance < line ? count++ : -1;
        for (; place > 0 && banks[place - 1].distance > next.distance; place--) {
            banks[place] = banks[place - 1];
        }
        if (place >= 0) {
            banks[place] = next;
            count = min_i32(count, BANKS_WEIGHED);
            line = count == BANKS_WEIGHED ? banks[count - 1].distance : line;
        }
    }
    cell cells[BANKS_WEIGHED];
    for (int32_t i = 0; i < count; i++) {
        cells[i] = banks[i].at;
    }
    int32_t nearest = 0;
    int32_t walk = count ? search_walk(s, cells, count, &nearest) : WALK_NEVER;
    if (walk >= bound || walk > search_longest_walk(s->w, wish->radius)) {
        return WALK_NEVER;
    }
    *out = cells[nearest];
    return walk;
}

static bool restore_shores(world *w, text *problem)
{
    (void)problem;
    survey_once(w, NULL);
    return true;
}

static void release_shores(world *w, void *cache)
{
    heap_free(&w->heap, ((shores *)cache)->all.items);
}

const mechanism shore_mechanism = {
    .sections = LIST(section, &wetness_section),
    .listeners = LISTENERS({&topic_map_committed, survey_once},
                           {&topic_terrain_changed, hear_terrain_changed}),
    .cache_size = sizeof(shores),
    .release = release_shores,
    .restore = restore_shores,
};
