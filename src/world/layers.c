#include "world/layers.h"

#include "world/doors.h"
#include "world/stock.h"

enum {
    STRUCTURES_AT_HAND = 4
};

const topic topic_structures_changed = {"structures changed"};
const channel layer_order_channel = {.name = "structure orders"};
const char *const layer_words[] = {"floor", "wall", "door", "furniture", NULL};

static void refuse_idle_keys(reader *r, const json *object, void *out)
{
    const structure_def *def = out;
    if (def->admits.count && def->layer != LAYER_DOOR) {
        reader_refuse_idle(r, thorp_json_get(object, "admits"), "unless \"layer\" is \"door\"");
    }
    if (def->walk_cost && def->layer == LAYER_WALL) {
        reader_refuse_idle(r, thorp_json_get(object, "walk_cost"), "on a wall");
    }
}

const section structure_section = {
    .name = "structures",
    .noun = "structure",
    .shape = SHAPE_FINISHED(
        structure_def, refuse_idle_keys,
        KEY(structure_def, layer, KEY_WORD, .words = layer_words, .required = true),
        KEY(structure_def, walk_cost, KEY_NUMBER, .min = 1, .max = THORP_NAV_MAX_COST),
        KEY(structure_def, admits, KEY_NAMES, .section = &movement_section)),
};

typedef struct square {
    ENTITY_HEAD; // `at` is its top-left cell
    sparse structures;
    char room[SPARSE_BYTES(sizeof(structure), STRUCTURES_AT_HAND)];
} square;

static const sparse_form structure_form = {sizeof(structure), STRUCTURES_AT_HAND};

static const table square_table = {
    .name = "layers",
    .on = ON(SQUARE),
    .main = true,
    .size = sizeof(square),
    .fields = FIELDS(
        {"structures", FIELD_RECORD, offsetof(square, structures), sizeof(structure),
         .count = SQUARE_CELLS * TIERS, .sparse = STRUCTURES_AT_HAND,
         .fields = FIELDS(FIELD(structure, type, FIELD_NAME, .section = &structure_section),
                          FIELD(structure, item, FIELD_NAME, .section = &item_section),
                          FIELD(structure, material, FIELD_NAME, .section = &material_section),
                          FIELD(structure, quality, FIELD_NUMBER, .max = QUALITY_BEST),
                          FIELD(structure, faction, FIELD_NUMBER), FIELD(structure, job, FIELD_ID),
                          FIELD(structure, worked, FIELD_BOOL))}),
};

typedef struct layer_cache {
    square **squares; // by square_offset; NULL until there is one
} layer_cache;

static square *square_at(const world *w, cell at)
{
    if (!layers_in_use(w) || !map_contains(&w->map, at)) {
        return NULL;
    }
    const layer_cache *cache = world_cache(w, &layer_mechanism);
    return cache->squares ? cache->squares[square_offset(&w->map, at)] : NULL;
}

entity_id layers_square_at(const world *w, cell at)
{
    const square *s = square_at(w, at);
    return s ? s->id : 0;
}

static bool file_square(world *w, cell at, square *s)
{
    layer_cache *cache = world_cache(w, &layer_mechanism);
    if (!cache->squares) {
        cache->squares = (square **)heap_alloc(&w->heap, square_count(&w->map), sizeof(square *));
    }
    if (cache->squares) {
        cache->squares[square_offset(&w->map, at)] = s;
    }
    return cache->squares != NULL;
}

static cell corner_of_square(cell at)
{
    return (cell){at.x - at.x % SQUARE_SIDE, at.y - at.y % SQUARE_SIDE};
}

static int32_t index_of(cell at, tier which)
{
    return offset_in_square(at) * TIERS + (int32_t)which;
}

static cell cell_of(const square *s, int32_t index)
{
    return rect_cell((rect){s->at.x, s->at.y, SQUARE_SIDE, SQUARE_SIDE}, index / TIERS);
}

structure structure_at(const world *w, cell at, tier which)
{
    const square *s = square_at(w, at);
    return s ? *(const structure *)sparse_get(&s->structures, structure_form, index_of(at, which))
             : (structure){0};
}

void structure_set(world *w, cell at, tier which, structure value)
{
    square *s = square_at(w, at);
    if (!value.type && !value.job) {
        if (s) {
            sparse_remove(&w->heap, &s->structures, structure_form, index_of(at, which));
        }
        if (s && s->structures.count == 0 && file_square(w, at, NULL)) {
            entity_remove(w, s->id);
        }
        return;
    }
    s = s ? s : entity_create(w, ENTITY_SQUARE, corner_of_square(at));
    structure *kept = s && file_square(w, at, s) ? sparse_edit(&w->heap, &s->structures,
                                                               structure_form, index_of(at, which))
                                                 : NULL;
    if (kept) {
        *kept = value;
    }
}

void layers_refresh(world *w, rect area)
{
    map_refresh(w, area);
    world_announce(w, &topic_structures_changed, (notice){.area = area});
}

bool layers_visit(const world *w, bool (*visit)(void *context, cell at, tier which, structure s),
                  void *context)
{
    FOR_EACH_ENTITY(w, ENTITY_SQUARE, id) {
        const square *s = entity_as(w, ENTITY_SQUARE, id);
        const structure *all = sparse_elements(&s->structures, structure_form);
        for (int32_t i = 0; i < s->structures.count; i++) {
            int32_t index = sparse_indexes(&s->structures)[i];
            if (!visit(context, cell_of(s, index), (tier)(index % TIERS), all[i])) {
                return false;
            }
        }
    }
    return true;
}

int32_t layers_cost_at(const world *w, cell at, int32_t cost)
{
    for (int32_t which = 0; cost != THORP_NAV_BLOCKED && which < TIERS_BUILT; which++) {
        const structure_def *def = structure_def_of(w, structure_at(w, at, (tier)which).type);
        cost = def->layer == LAYER_WALL ? THORP_NAV_BLOCKED
               : def->walk_cost         ? def->walk_cost
                                        : cost;
    }
    return cost;
}

uint8_t layers_bars_at(const world *w, cell at)
{
    name_list admits = structure_def_of(w, structure_at(w, at, TIER_UPRIGHT).type)->admits;
    uint32_t bars = admits.count ? (2U << rules_count(w->rules, &movement_section)) - 1 : 0;
    for (int32_t i = 0; i < admits.count; i++) {
        bars &= ~(1U << admits.items[i]);
    }
    return (uint8_t)bars;
}

typedef struct loading {
    world *w;
    text *problem;
} loading;

static bool restore_structure(void *context, cell at, tier which, structure s)
{
    (void)which;
    (void)s;
    loading *r = context;
    if (!map_contains(&r->w->map, at)) {
        text_format(r->problem, "a structure lies off the map");
        return false;
    }
    map_refresh(r->w, rect_of(at));
    return true;
}

static bool restore_layers(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_SQUARE, id) {
        square *s = entity_as(w, ENTITY_SQUARE, id);
        if (!cell_equal(s->at, corner_of_square(s->at)) || square_at(w, s->at)) {
            text_format(problem, "square %lld of the layers overlaps another", (long long)id);
            return false;
        }
        if (!file_square(w, s->at, s)) {
            return false;
        }
    }
    return layers_visit(w, restore_structure, &(loading){w, problem});
}

static void release_layers(world *w, void *cache)
{
    heap_free(&w->heap, (void *)((layer_cache *)cache)->squares);
}

const mechanism layer_mechanism = {
    .sections = LIST(section, &structure_section),
    .tables = LIST(table, &square_table),
    .channels = LIST(channel, &layer_order_channel),
    .cache_size = sizeof(layer_cache),
    .release = release_layers,
    .restore = restore_layers,
};
