#include "world/goods/zones.h"

#include "base/sort.h"

enum {
    KEY_BITS = 11, // for each of a patch's column and row
    KEY_MASK = (1 << KEY_BITS) - 1,
};

_Static_assert(THORP_NAV_MAX_SIDE <= PATCH_SIDE << KEY_BITS, "a key has room for any patch");

const char *const zone_purpose_words[] = {"stockpile", "growing", "area", NULL};
const relation patch_zones_relation = {.name = "zones by patch"};
const topic topic_zoning_changed = {"zoning changed"};

static const relation owner_relation = {"zones by owner", ON(CREATURE) | ON(BUILDING),
                                        entity_remove, SEAT_NONE};

// As it is saved: bytes, the lowest first. A zone's patches are sorted by key, and none is empty.
typedef struct patch {
    uint8_t key[4], cells[8];
} patch;

typedef struct acceptance {
    bool accepted;
} acceptance;

static const sparse_form acceptance_form = {sizeof(acceptance), 4};

static const table zone_table = {
    .name = "zone",
    .on = ON(ZONE),
    .main = true,
    .size = sizeof(zone),
    .fields = FIELDS(FIELD(zone, patches, FIELD_BLOB),
                     FIELD(zone, owner, FIELD_ID, .relation = &owner_relation),
                     FIELD(zone, purpose, FIELD_NUMBER, .max = THORP_AREA),
                     FIELD(zone, priority, FIELD_NUMBER, .min = -HIGHEST_ZONE_PRIORITY,
                           .max = HIGHEST_ZONE_PRIORITY),
                     FIELD(zone, cells, FIELD_NUMBER, .derived = true)),
};

static const table acceptance_table = {
    .name = "zone_accepts",
    .on = ON(ZONE),
    .keyed_by = &item_section,
    .sparse = 4,
    .size = sizeof(acceptance),
    .fields = FIELDS(FIELD(acceptance, accepted, FIELD_BOOL)),
};

static uint64_t unpack(const uint8_t *bytes, int32_t count)
{
    uint64_t value = 0;
    while (count > 0) {
        value = value << 8 | bytes[--count];
    }
    return value;
}

static void pack(uint8_t *bytes, int32_t count, uint64_t value)
{
    for (int32_t i = 0; i < count; i++, value >>= 8) {
        bytes[i] = (uint8_t)value;
    }
}

static uint64_t key_of(const patch *p)
{
    return unpack(p->key, COUNT_OF(p->key));
}

static uint64_t cells_of(const patch *p)
{
    return unpack(p->cells, COUNT_OF(p->cells));
}

static const patch *patches_of(const zone *z)
{
    return (const patch *)z->patches.bytes;
}

uint64_t patch_key(cell at)
{
    return 1 + (((uint64_t)cell_floor(at) << KEY_BITS | (uint64_t)(cell_row(at) / PATCH_SIDE))
                    << KEY_BITS |
                (uint64_t)(at.x / PATCH_SIDE));
}

static rect patch_with_key(uint64_t key)
{
    key--;
    cell corner = {(int32_t)(key & KEY_MASK) * PATCH_SIDE,
                   (int32_t)(key >> KEY_BITS & KEY_MASK) * PATCH_SIDE};
    return patch_around(cell_on_floor(corner, (int32_t)(key >> 2 * KEY_BITS)));
}

static int32_t patches_along(int32_t start, int32_t length)
{
    return length > 0 ? (start % PATCH_SIDE + length - 1) / PATCH_SIDE + 1 : 0;
}

int32_t patches_over(rect area)
{
    return patches_along(area.x, area.width) * patches_along(area.y, area.height);
}

rect patch_over(rect area, int32_t index)
{
    int32_t across = max_i32(patches_along(area.x, area.width), 1);
    return patch_around(
        (cell){area.x + index % across * PATCH_SIDE, area.y + index / across * PATCH_SIDE});
}

int32_t zone_patch_count(const zone *z)
{
    return z->patches.size / (int32_t)sizeof(patch);
}

rect zone_patch(const zone *z, int32_t index)
{
    return patch_with_key(key_of(&patches_of(z)[index]));
}

uint64_t zone_patch_cells(const zone *z, cell at)
{
    uint64_t key = patch_key(at);
    for (int32_t low = 0, high = zone_patch_count(z); low < high;) {
        int32_t middle = low + (high - low) / 2;
        uint64_t found = key_of(&patches_of(z)[middle]);
        if (found == key) {
            return cells_of(&patches_of(z)[middle]);
        }
        low = found < key ? middle + 1 : low;
        high = found < key ? high : middle;
    }
    return 0;
}

const zone *zone_at(const world *w, cell at, int32_t faction)
{
    if (!has_zones(w)) {
        return NULL;
    }
    FOR_EACH_LINKED(w, &patch_zones_relation, patch_key(at), id) {
        const zone *z = zone_get(w, id);
        if (z->purpose != THORP_AREA && z->faction == faction && zone_contains(z, at)) {
            return z;
        }
    }
    return NULL;
}

static bool lists(const sparse *accepted, int32_t goods)
{
    return ((const acceptance *)sparse_get(accepted, acceptance_form, goods))->accepted;
}

bool zone_accepts(const world *w, const zone *z, int32_t item)
{
    const sparse *accepted = part_of(w, &acceptance_table, z->id);
    name_list tags = item_def_of(w, item)->tags;
    bool accepts = accepted->count == 0 || lists(accepted, item);
    for (int32_t i = 0; !accepts && i < tags.count; i++) {
        accepts = lists(accepted, tags.items[i]);
    }
    return accepts && z->purpose == THORP_STOCKPILE && !z->leaving;
}

int32_t zone_next_accepted(const world *w, const zone *z, int32_t after)
{
    return max_i32(sparse_next(part_of(w, &acceptance_table, z->id), after), 0);
}

void zone_set_accepted(world *w, const zone *z, name_list goods)
{
    sparse *accepted = part_of(w, &acceptance_table, z->id);
    sparse_clear(&w->heap, accepted);
    for (int32_t i = 0; i < goods.count; i++) {
        acceptance *row = sparse_edit(&w->heap, accepted, acceptance_form, goods.items[i]);
        if (row) {
            row->accepted = true;
        }
    }
}

static uint64_t cells_within(rect around, rect area)
{
    rect part = rect_clipped(area, around);
    uint64_t cells = 0;
    for (int32_t row = 0; part.width > 0 && row < part.height; row++) {
        cells |= (((uint64_t)1 << part.width) - 1) * patch_bit((cell){part.x, part.y + row});
    }
    return cells;
}

rect zone_extent(const zone *z, rect area)
{
    cell least = {INT32_MAX, INT32_MAX};
    cell most = {-1, -1};
    for (int32_t i = 0; i < patches_over(area); i++) {
        rect around = patch_over(area, i);
        uint64_t cells =
            zone_patch_cells(z, (cell){around.x, around.y}) & cells_within(around, area);
        for (int32_t bit = 0; cells; bit++, cells >>= 1) {
            cell at = rect_cell(around, bit);
            if (cells & 1) {
                least = (cell){min_i32(least.x, at.x), min_i32(least.y, at.y)};
                most = (cell){max_i32(most.x, at.x), max_i32(most.y, at.y)};
            }
        }
    }
    return most.x < 0 ? (rect){0}
                      : (rect){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

static int32_t count_cells(uint64_t cells)
{
    int32_t count = 0;
    for (; cells; cells &= cells - 1) {
        count++;
    }
    return count;
}

static bool patch_is_before(const void *a, const void *b)
{
    return key_of(a) < key_of(b);
}

static void announce_patch(world *w, rect around)
{
    world_announce(w, &topic_zoning_changed, (notice){.area = around});
}

void zone_announce(world *w, const zone *z)
{
    for (int32_t i = 0; i < zone_patch_count(z); i++) {
        announce_patch(w, zone_patch(z, i));
    }
}

// A zone's next patches, while it still has its former ones.
typedef struct revision {
    VECTOR(patch) kept;
    VECTOR(rect) changed;
} revision;

static void revise_patch(world *w, zone *z, revision *next, rect around, uint64_t cells)
{
    cell corner = {around.x, around.y};
    uint64_t before = zone_patch_cells(z, corner);
    patch p;
    pack(p.key, COUNT_OF(p.key), patch_key(corner));
    pack(p.cells, COUNT_OF(p.cells), cells);
    z->cells += count_cells(cells) - count_cells(before);
    if (cells) {
        (void)VECTOR_PUSH(&w->heap, &next->kept, p);
    }
    if (cells != before) {
        (void)VECTOR_PUSH(&w->heap, &next->changed, around);
    }
    if (!cells != !before) {
        (cells ? link_add : link_remove)(w, &patch_zones_relation, patch_key(corner), z->id);
    }
}

static void revise(world *w, zone *z, rect area, bool included)
{
    revision next = {0};
    for (int32_t i = 0; i < zone_patch_count(z); i++) {
        uint64_t before = cells_of(&patches_of(z)[i]);
        uint64_t named = cells_within(zone_patch(z, i), area);
        revise_patch(w, z, &next, zone_patch(z, i), included ? before | named : before & ~named);
    }
    for (int32_t i = 0; included && i < patches_over(area); i++) {
        rect around = patch_over(area, i);
        if (!zone_patch_cells(z, (cell){around.x, around.y})) {
            revise_patch(w, z, &next, around, cells_within(around, area));
        }
    }
    sort_items(next.kept.items, next.kept.count, sizeof(patch), patch_is_before);
    blob_set(w, &z->patches, next.kept.items, (size_t)next.kept.count * sizeof(patch));
    for (int32_t i = 0; i < next.changed.count; i++) {
        announce_patch(w, next.changed.items[i]);
    }
    heap_free(&w->heap, next.kept.items);
    heap_free(&w->heap, next.changed.items);
}

void zone_remove_cells(world *w, zone *z, rect area)
{
    revise(w, z, area, false);
    if (z->cells == 0) {
        entity_remove(w, z->id);
    }
}

void zones_clear(world *w, rect area, int32_t faction, entity_id spared, bool areas_too)
{
    for (int32_t i = 0; i < patches_over(area) && !w->heap.failed; i++) {
        rect around = patch_over(area, i);
        cell corner = {around.x, around.y};
        FOR_EACH_LINKED(w, &patch_zones_relation, patch_key(corner), id) {
            zone *z = zone_get(w, id);
            if (id != spared && z->faction == faction && (areas_too || z->purpose != THORP_AREA) &&
                (zone_patch_cells(z, corner) & cells_within(around, area))) {
                zone_remove_cells(w, z, area);
            }
        }
    }
}

zone *zone_create(world *w, int32_t purpose, int32_t faction, cell at)
{
    zone *z = entity_create(w, ENTITY_ZONE, at);
    if (z) {
        z->purpose = purpose;
        z->faction = faction;
        entity_announce(w, z->id);
    }
    return z;
}

void zone_set_owner(world *w, const zone *z, entity_id owner)
{
    relation_set(w, &owner_relation, z->id, owner);
}

void zone_add_cells(world *w, zone *z, rect area)
{
    if (z->purpose != THORP_AREA) {
        zones_clear(w, area, z->faction, z->id, false);
    }
    revise(w, z, area, true);
}

static void unlink_leaving(world *w, const notice *n)
{
    const zone *z = zone_get(w, n->subject);
    for (int32_t i = 0; z && i < zone_patch_count(z); i++) {
        link_remove(w, &patch_zones_relation, key_of(&patches_of(z)[i]), z->id);
        announce_patch(w, zone_patch(z, i));
    }
}

static bool is_sound(const world *w, const zone *z, int32_t index)
{
    const patch *p = &patches_of(z)[index];
    if (key_of(p) <= (index ? key_of(p - 1) : 0) || !cells_of(p) ||
        (key_of(p) - 1) >> 2 * KEY_BITS >= (uint64_t)w->map.floors) {
        return false;
    }
    rect around = zone_patch(z, index);
    uint64_t unfit = ~cells_within(around, map_floor_bounds(&w->map, rect_floor(around)));
    FOR_EACH_LINKED(w, &patch_zones_relation, key_of(p), id) {
        const zone *other = zone_get(w, id);
        if (z->purpose != THORP_AREA && other->purpose != THORP_AREA &&
            other->faction == z->faction) {
            unfit |= zone_patch_cells(other, (cell){around.x, around.y});
        }
    }
    return !(cells_of(p) & unfit);
}

static bool restore_zones(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_ZONE, id) {
        zone *z = zone_get(w, id);
        int32_t sound = 0;
        for (; sound < zone_patch_count(z) && is_sound(w, z, sound); sound++) {
            link_add(w, &patch_zones_relation, key_of(&patches_of(z)[sound]), id);
            z->cells += count_cells(cells_of(&patches_of(z)[sound]));
        }
        if (sound == 0 || (size_t)sound * sizeof(patch) != (size_t)z->patches.size) {
            text_format(problem, "zone %lld has no cells, overlaps another or leaves the map",
                        (long long)id);
            return false;
        }
    }
    return true;
}

const mechanism zone_mechanism = {
    .tables = LIST(table, &zone_table, &acceptance_table),
    .listeners = LISTENERS({&topic_removing, unlink_leaving}),
    .restore = restore_zones,
};
