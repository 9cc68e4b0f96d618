#include "town/landscape/landscape.h"

#include "town/plants/plants.h"

enum {
    NOISE_RANGE = 1000
};

// Covers the cells whose noise lies in a range. Layers of one "noise" name see the same field.
typedef struct layer {
    const char *noise;
    int32_t scale; // cells from one hill of noise to the next
    span range;
    int32_t terrain, plant;
    int32_t percent; // of those cells, in thousandths
} layer;

typedef struct landscape_def {
    LIST_OF(layer) layers;
    int32_t clearing;     // cells from the middle that stay empty
    int32_t level_ground; // cells from the middle that keep the first terrain
} landscape_def;

const section landscape_section = {
    .name = "landscapes",
    .noun = "landscape",
    .shape =
        SHAPE(landscape_def,
              KEY(landscape_def, layers, KEY_LIST,
                  .shape = SHAPE(
                      layer, KEY(layer, noise, KEY_TEXT, .required = true),
                      KEY(layer, scale, KEY_NUMBER, .min = 2, .max = 4096, .fallback = 32),
                      KEY(layer, range, KEY_SPAN, .max = 1, .scale = NOISE_RANGE, .required = true),
                      KEY(layer, terrain, KEY_NAME, .section = &terrain_section),
                      KEY(layer, plant, KEY_NAME, .section = &plant_section),
                      KEY(layer, percent, KEY_NUMBER, .max = 100, .scale = 1000,
                          .fallback = 100 * 1000))),
              KEY(landscape_def, clearing, KEY_NUMBER, .max = 4096),
              KEY(landscape_def, level_ground, KEY_NUMBER, .max = 4096)),
};

static int32_t lattice_value(uint64_t key, int32_t x, int32_t y)
{
    dice d = {.key = hash_mix(key, (uint64_t)x << 32 | (uint64_t)y)};
    return dice_below(&d, NOISE_RANGE + 1);
}

// Eases from `from` to `to` as `part` goes from 0 to `whole`.
static int32_t blend(int32_t from, int32_t to, int64_t part, int64_t whole)
{
    return from +
           (int32_t)((to - from) * part * part * (3 * whole - 2 * part) / (whole * whole * whole));
}

static int32_t smooth_noise(uint64_t key, cell at, int32_t scale)
{
    int32_t x = at.x / scale;
    int32_t y = at.y / scale;
    int32_t top =
        blend(lattice_value(key, x, y), lattice_value(key, x + 1, y), at.x % scale, scale);
    int32_t bottom =
        blend(lattice_value(key, x, y + 1), lattice_value(key, x + 1, y + 1), at.x % scale, scale);
    return blend(top, bottom, at.y % scale, scale);
}

static int32_t noise_at(uint64_t key, cell at, int32_t scale)
{
    return (3 * smooth_noise(key, at, scale) + smooth_noise(key + 1, at, max_i32(scale / 3, 1))) /
           4;
}

static void apply_layer(world *w, const landscape_def *def, const layer *l, uint64_t number)
{
    rect bounds = map_bounds(&w->map);
    uint64_t key = hash_word(w->seed, l->noise);
    dice d = world_dice(w, number, "landscape");
    for (int32_t i = 0; i < rect_area(bounds) && !w->heap.failed; i++) {
        cell at = rect_cell(bounds, i);
        int32_t from_middle = cell_distance(at, rect_middle(bounds)) / STRAIGHT_STEP;
        if (from_middle < def->clearing || dice_below(&d, 100 * 1000) >= l->percent) {
            continue;
        }
        int32_t value = noise_at(key, at, l->scale);
        if (value < l->range.low || value > l->range.high) {
            continue;
        }
        if (l->terrain && from_middle >= def->level_ground) {
            w->map.terrain[i] = (uint8_t)l->terrain;
        }
        if (l->plant && plant_can_stand(w, l->plant, at, NULL)) {
            plant_create(w, l->plant, at, dice_below(&d, 1000));
        }
    }
}

void landscape_generate(world *w, int32_t landscape)
{
    const landscape_def *def = rules_def(w->rules, &landscape_section, landscape);
    for (int32_t i = 0; i < def->layers.count; i++) {
        apply_layer(w, def, &def->layers.items[i], (uint64_t)i);
    }
    map_refresh(w, map_bounds(&w->map));
}

const mechanism landscape_mechanism = {.sections = LIST(section, &landscape_section)};
