// Lays a landscape out: terrain from noise, rivers, what the start is promised, and then plants.
#include "town/landscape/landscape.h"

#include "town/landscape/terrain.h"
#include "town/plants/plants.h"

#include <string.h>

enum {
    CERTAIN = 100 * 1000,
    PATCH_TRIES = 48,
};

// Covers the cells whose noise lies in a range. Layers of one "noise" name see the same field.
typedef struct layer {
    const char *noise;
    int32_t scale; // cells from one hill of noise to the next
    span range;
    int32_t terrain, plant;
    int32_t percent; // of those cells, in thousandths
} layer;

// Something that every start has in reach, whatever the noise gave it.
typedef struct patch {
    span distance;
    int32_t radius;
    int32_t terrain, core, plant;
    int32_t percent;
} patch;

typedef struct landscape_def {
    LIST_OF(layer) layers;
    LIST_OF(patch) patches;
    const river_def *rivers;
    int32_t clearing;     // cells from the middle that stay empty
    int32_t level_ground; // cells from the middle in which layers lay no terrain
    int32_t largest_island;
} landscape_def;

#define KEYS_COVER(record)                                                                         \
    KEY(record, terrain, KEY_NAME, .section = &terrain_section),                                   \
        KEY(record, plant, KEY_NAME, .section = &plant_section),                                   \
        KEY(record, percent, KEY_NUMBER, .max = 100, .scale = 1000, .fallback = CERTAIN)

const section landscape_section = {
    .name = "landscapes",
    .noun = "landscape",
    .shape = SHAPE(
        landscape_def,
        KEY(landscape_def, layers, KEY_LIST,
            .shape =
                SHAPE(layer, KEY(layer, noise, KEY_TEXT, .required = true),
                      KEY(layer, scale, KEY_NUMBER, .min = 2, .max = 4096, .fallback = 32),
                      KEY(layer, range, KEY_SPAN, .max = 1, .scale = NOISE_RANGE, .required = true),
                      KEYS_COVER(layer))),
        KEY(landscape_def, patches, KEY_LIST,
            .shape =
                SHAPE(patch, KEY(patch, distance, KEY_SPAN, .max = 4096, .required = true),
                      KEY(patch, radius, KEY_NUMBER, .min = 1, .max = 64, .fallback = 6),
                      KEY(patch, core, KEY_NAME, .section = &terrain_section), KEYS_COVER(patch))),
        KEY(landscape_def, rivers, KEY_OBJECT, .shape = &river_shape),
        KEY(landscape_def, clearing, KEY_NUMBER, .max = 4096),
        KEY(landscape_def, level_ground, KEY_NUMBER, .max = 4096),
        KEY(landscape_def, largest_island, KEY_NUMBER, .max = 1 << 24, .fallback = 150)),
};

typedef struct generator {
    world *w;
    const landscape_def *def;
    // The noise of the latest layer + 1, or 0 where none has asked, for the next that shares it.
    int16_t *field;
    const layer *field_of;
} generator;

// Close to the length of the straight line, in cells, so that what is drawn with it looks round.
static int32_t round_distance(cell a, cell b)
{
    int32_t longer = max_i32(abs_i32(a.x - b.x), abs_i32(a.y - b.y));
    int32_t shorter = min_i32(abs_i32(a.x - b.x), abs_i32(a.y - b.y));
    return max_i32(longer, (longer * 7 + shorter * 4) / 8);
}

static int32_t from_middle(const world *w, cell at)
{
    return round_distance(at, rect_middle(map_bounds(&w->map)));
}

static void sow(world *w, int32_t type, cell at, dice *d)
{
    if (plant_can_stand(w, type, at, NULL)) {
        plant_create(w, type, at, dice_below(d, 1000));
    }
}

// Hills and hollows fade towards the level ground, so that it has no sharp edge.
static int32_t levelled(int32_t value, int32_t distance, int32_t level_ground)
{
    int32_t height = clamp_i32(distance - level_ground / 2, 0, level_ground);
    return level_ground ? NOISE_RANGE / 2 + (value - NOISE_RANGE / 2) * height / level_ground
                        : value;
}

static void apply_layer(generator *g, int32_t number, bool plants)
{
    world *w = g->w;
    const layer *l = &g->def->layers.items[number];
    rect bounds = map_bounds(&w->map);
    if (g->field_of &&
        (g->field_of->scale != l->scale || strcmp(g->field_of->noise, l->noise) != 0)) {
        memset(g->field, 0, (size_t)rect_area(bounds) * sizeof *g->field);
    }
    g->field_of = l;
    uint64_t key = hash_word(w->seed, l->noise);
    dice d = world_dice(w, (uint64_t)number, "landscape");
    int32_t empty = max_i32(g->def->clearing, plants ? 0 : g->def->level_ground);
    for (int32_t i = 0; i < rect_area(bounds) && !w->heap.failed; i++) {
        if (l->percent < CERTAIN && dice_below(&d, CERTAIN) >= l->percent) {
            continue;
        }
        cell at = rect_cell(bounds, i);
        if (!g->field[i]) {
            g->field[i] = (int16_t)(noise_at(key, at, l->scale) + 1);
        }
        int32_t distance = from_middle(w, at);
        int32_t value = levelled(g->field[i] - 1, distance, plants ? 0 : g->def->level_ground);
        if (distance < empty || value < l->range.low || value > l->range.high) {
            continue;
        }
        if (plants) {
            sow(w, l->plant, at, &d);
        } else {
            w->map.terrain[i] = (uint8_t)l->terrain;
        }
    }
}

static bool is_plain(const generator *g, cell at)
{
    return map_terrain(&g->w->map, at) == 1 && from_middle(g->w, at) >= g->def->clearing;
}

// Counts the plain cells that it would cover, and favours a place in plain sight of the middle.
static int32_t patch_merit(const generator *g, cell centre, int32_t radius)
{
    rect area = rect_grown(rect_of(centre), radius);
    int32_t merit = 0;
    for (int32_t i = 0; i < rect_area(area); i++) {
        merit += is_plain(g, rect_cell(area, i));
    }
    cell middle = rect_middle(map_bounds(&g->w->map));
    for (cell at = centre; !cell_equal(at, middle);
         at = cell_toward(at, cell_direction(at, middle))) {
        if (terrain_def_of(g->w, map_terrain(&g->w->map, at))->cost == 0) {
            return merit / 2;
        }
    }
    return merit;
}

static cell place_patch(const generator *g, const patch *p, dice *d)
{
    cell middle = rect_middle(map_bounds(&g->w->map));
    rect compass = rect_grown(rect_of((cell){0, 0}), 99);
    cell best = middle;
    for (int32_t i = 0, best_merit = -1; i < PATCH_TRIES; i++) {
        cell toward = rect_ring_cell(compass, dice_below(d, rect_ring_length(compass)));
        int32_t distance = fit_to_map(g->w, dice_between(d, p->distance.low, p->distance.high), 0);
        int32_t length = round_distance(toward, (cell){0, 0});
        cell at = {middle.x + toward.x * distance / length,
                   middle.y + toward.y * distance / length};
        int32_t merit = patch_merit(g, at, p->radius);
        if (merit > best_merit) {
            best = at;
            best_merit = merit;
        }
    }
    return best;
}

static void apply_patch(const generator *g, int32_t number, bool plants)
{
    world *w = g->w;
    const patch *p = &g->def->patches.items[number];
    dice d = world_dice(w, (uint64_t)number, "patch");
    cell centre = place_patch(g, p, &d);
    rect area = map_clip(&w->map, rect_grown(rect_of(centre), 2 * p->radius));
    for (int32_t i = 0; i < rect_area(area) && !w->heap.failed; i++) {
        cell at = rect_cell(area, i);
        int32_t edge = p->radius * (NOISE_RANGE / 2 + noise_at(d.key, at, p->radius + 2));
        int32_t out = round_distance(at, centre) * NOISE_RANGE;
        if (out > edge || !is_plain(g, at) || dice_below(&d, CERTAIN) >= p->percent) {
            continue;
        }
        if (plants) {
            sow(w, p->plant, at, &d);
        } else {
            w->map.terrain[map_offset(&w->map, at)] =
                (uint8_t)(p->core && out * 2 < edge ? p->core : p->terrain);
        }
    }
}

static void apply_layers(generator *g, bool plants)
{
    for (int32_t i = 0; i < g->def->layers.count; i++) {
        if (plants ? g->def->layers.items[i].plant : g->def->layers.items[i].terrain) {
            apply_layer(g, i, plants);
        }
    }
}

static void apply_patches(const generator *g, bool plants)
{
    for (int32_t i = 0; i < g->def->patches.count; i++) {
        if (plants ? g->def->patches.items[i].plant : g->def->patches.items[i].terrain) {
            apply_patch(g, i, plants);
        }
    }
}

void landscape_generate(world *w, int32_t landscape)
{
    generator g = {w, .def = rules_def(w->rules, &landscape_section, landscape)};
    g.field = heap_alloc(&w->heap, (size_t)rect_area(map_bounds(&w->map)), sizeof *g.field);
    if (!g.field) {
        return;
    }
    const river_def *rivers = g.def->rivers;
    apply_layers(&g, false);
    if (rivers) {
        rivers_draw(w, rivers, g.def->clearing);
    }
    apply_patches(&g, false);
    land_join(w, g.def->largest_island + 1, rivers ? rivers->terrain : 0,
              rivers ? rivers->ford : 0);
    map_refresh(w, map_bounds(&w->map));
    veins_draw(w);
    apply_patches(&g, true);
    apply_layers(&g, true);
    heap_free(&w->heap, g.field);
}

const mechanism landscape_mechanism = {.sections = LIST(section, &landscape_section)};
