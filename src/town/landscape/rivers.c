// Rivers that wind from edge to edge, and the crossings that keep the land in one piece.
#include "town/landscape/terrain.h"

const shape river_shape = {
    .size = sizeof(river_def),
    .keys =
        (const key[]){
            KEY(river_def, terrain, KEY_NAME, .section = &terrain_section, .required = true),
            KEY(river_def, ford, KEY_NAME, .section = &terrain_section),
            KEY(river_def, width, KEY_SPAN, .min = 1, .max = 64, .required = true),
            KEY(river_def, distance, KEY_SPAN, .max = 4096, .required = true),
            KEY(river_def, meander, KEY_NUMBER, .max = 256, .fallback = 40),
            KEY(river_def, bend, KEY_NUMBER, .min = 8, .max = 4096, .fallback = 56),
            KEY(river_def, spacing, KEY_NUMBER, .min = 32, .max = 8192, .fallback = 256),
            KEY(river_def, ford_spacing, KEY_NUMBER, .min = 8, .max = 8192, .fallback = 64),
            {0}},
};

enum {
    FORD_LENGTH = 3
};

// The map is square. A course runs along one axis and is `offset` from the middle halfway.
typedef struct course {
    uint64_t key;
    bool southward;
    int32_t offset;
    int32_t slant; // in percent
} course;

static int32_t stray(const river_def *def, const course *c, int32_t along)
{
    return noise_at(c->key, (cell){along, 0}, def->bend) * 2 * def->meander / NOISE_RANGE;
}

static int32_t course_at(const world *w, const river_def *def, const course *c, int32_t along,
                         int32_t keep_off)
{
    int32_t middle = w->map.width / 2;
    int32_t offset = c->offset + stray(def, c, along) - stray(def, c, middle) +
                     (along - middle) * c->slant / 100;
    // It bends round the clearing.
    int32_t least = keep_off - max_i32(abs_i32(along - middle) - keep_off / 2, 0) / 2;
    return middle + (c->offset < 0 ? min_i32(offset, -least) : max_i32(offset, least));
}

static void draw_course(world *w, const river_def *def, const course *c, int32_t clearing)
{
    int32_t side = w->map.width;
    int32_t keep_off = clearing + def->width.high / 2 + 1;
    for (int32_t along = 0; along < side; along++) {
        int32_t here = course_at(w, def, c, along, keep_off);
        int32_t next = course_at(w, def, c, along + 1, keep_off);
        int32_t width = def->width.low + noise_at(~c->key, (cell){along, 0}, def->bend) *
                                             (def->width.high - def->width.low + 1) /
                                             (NOISE_RANGE + 1);
        bool shallow = def->ford && (along + def->ford_spacing - side / 2 % def->ford_spacing) %
                                            def->ford_spacing <
                                        FORD_LENGTH;
        int32_t last = min_i32(max_i32(here, next) + (width - 1) / 2, side - 1);
        for (int32_t across = max_i32(min_i32(here, next) - width / 2, 0); across <= last;
             across++) {
            cell at = c->southward ? (cell){across, along} : (cell){along, across};
            uint8_t *terrain = &w->map.terrain[map_offset(&w->map, at)];
            // A lake stays deep.
            *terrain = (uint8_t)(shallow && *terrain != def->terrain ? def->ford : def->terrain);
        }
    }
}

void rivers_draw(world *w, const river_def *def, int32_t clearing)
{
    dice d = world_dice(w, TOWN_ID, "rivers");
    int32_t side = w->map.width;
    for (int32_t i = 0; i < max_i32(side / def->spacing, 1); i++) {
        course c = {.key = hash_mix(d.key, (uint64_t)i + UINT32_MAX)};
        c.southward = dice_below(&d, 2);
        c.slant = dice_between(&d, -40, 40);
        c.offset = i == 0
                       ? fit_to_map(w, dice_between(&d, def->distance.low, def->distance.high), 1)
                       : dice_between(&d, 2 * def->distance.high, side / 2);
        c.offset *= dice_below(&d, 2) ? 1 : -1;
        draw_course(w, def, &c, i == 0 ? clearing : 2 * def->distance.high);
    }
}

// A search that spreads from the joined land over whatever blocks.
typedef struct tide {
    map *map;
    bool blocks[UINT8_MAX + 1]; // by terrain
    uint8_t *came;              // the direction of the step into a cell + 1, or JOINED, or 0
    int32_t *queue;
    int32_t count;
} tide;

enum {
    JOINED = DIRECTION_COUNT + 1
};

static bool is_new(const tide *t, cell at, bool blocked)
{
    return map_contains(t->map, at) && !t->came[map_offset(t->map, at)] &&
           t->blocks[map_terrain(t->map, at)] == blocked;
}

static void enter(tide *t, cell at, int32_t direction)
{
    t->came[map_offset(t->map, at)] = (uint8_t)(direction + 1);
    t->queue[t->count++] = (int32_t)map_offset(t->map, at);
}

// Queues the whole piece of land that `start` lies on.
static void flood(tide *t, cell start, int32_t entered_by)
{
    int32_t next = t->count;
    for (enter(t, start, entered_by); next < t->count; next++) {
        cell at = rect_cell(map_bounds(t->map), t->queue[next]);
        for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
            if (is_new(t, cell_toward(at, direction), false)) {
                enter(t, cell_toward(at, direction), direction);
            }
        }
    }
}

static void mark_joined(tide *t, int32_t first)
{
    for (int32_t i = first; i < t->count; i++) {
        t->came[t->queue[i]] = JOINED;
    }
}

static void carve_back(tide *t, cell from, int32_t water, int32_t ford)
{
    for (cell at = from; t->came[map_offset(t->map, at)] != JOINED;) {
        size_t offset = map_offset(t->map, at);
        uint8_t *terrain = &t->map->terrain[offset];
        if (t->blocks[*terrain]) {
            *terrain = (uint8_t)(ford && *terrain == water ? ford : 1);
        }
        at = cell_toward(at, t->came[offset] - 1 + DIRECTION_COUNT / 2);
        t->came[offset] = JOINED;
    }
}

static void spread_from(tide *t, cell at, int32_t smallest, int32_t water, int32_t ford)
{
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
        cell to = cell_toward(at, direction);
        int32_t first = t->count;
        if (is_new(t, to, true)) {
            enter(t, to, direction);
        } else if (is_new(t, to, false)) {
            flood(t, to, direction);
            if (t->count - first >= smallest) {
                carve_back(t, at, water, ford);
                mark_joined(t, first);
            }
        }
    }
}

void land_join(world *w, int32_t smallest, int32_t water, int32_t ford)
{
    rect bounds = map_bounds(&w->map);
    tide t = {.map = &w->map};
    t.came = heap_alloc(&w->heap, (size_t)rect_area(bounds), sizeof *t.came);
    t.queue = heap_alloc(&w->heap, (size_t)rect_area(bounds), sizeof *t.queue);
    for (int32_t i = min_i32(rules_count(w->rules, &terrain_section), UINT8_MAX); i > 0; i--) {
        t.blocks[i] = terrain_def_of(w, i)->cost == 0;
    }
    if (t.came && t.queue) {
        flood(&t, rect_middle(bounds), 0);
        mark_joined(&t, 0);
    }
    for (int32_t next = 0; next < t.count; next++) {
        spread_from(&t, rect_cell(bounds, t.queue[next]), smallest, water, ford);
    }
    heap_free(&w->heap, t.came);
    heap_free(&w->heap, t.queue);
}
