// Names the fields in which two saves or worlds differ. Everything is compared by name, so the two
// may have different content.
#include "base/json_writer.h"
#include "base/sort.h"
#include "save/dump.h"
#include "thorp/save.h"

#include <string.h>

enum {
    LONGEST_PATH = 400,
    LONGEST_VALUE = 100,
    EXCERPT = 16, // bytes
};

typedef struct leaf {
    const char *path;
    saved_value value;
} leaf;

typedef struct side {
    save_reader reader;
    saved_slot slot;
    bool has_slot;
    arena paths;
    VECTOR(leaf) leaves; // of the entity in `slot`
} side;

typedef struct comparison {
    side a, b;
    bool same_schema;
    text lines;
    int32_t room; // for more lines
} comparison;

static void report(comparison *c, const char *format, ...) THORP_FORMAT(2);

static void report(comparison *c, const char *format, ...)
{
    if (c->room > 0) {
        c->room--;
        va_list arguments;
        va_start(arguments, format);
        text_format_list(&c->lines, format, arguments);
        va_end(arguments);
        text_add(&c->lines, "\n");
    }
}

static bool same_bytes(byte_span a, byte_span b)
{
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

static void compare_numbers(comparison *c, const char *name, int64_t a, int64_t b)
{
    if (a != b) {
        report(c, "%s: %lld != %lld", name, (long long)a, (long long)b);
    }
}

static const char *terrain_name(const save_reader *r, size_t offset)
{
    return r->terrain[offset] ? r->sections[0].names[r->terrain[offset]].text : "";
}

static void compare_terrain(comparison *c)
{
    const save_reader *a = &c->a.reader;
    const save_reader *b = &c->b.reader;
    for (int32_t i = 0; i < a->width * a->height * a->floors && c->room > 0; i++) {
        if ((c->same_schema && a->terrain[i] == b->terrain[i]) ||
            strcmp(terrain_name(a, (size_t)i), terrain_name(b, (size_t)i)) == 0) {
            continue;
        }
        char buffer[LONGEST_PATH];
        text names = text_in(buffer, sizeof buffer);
        save_quote(&names, terrain_name(a, (size_t)i));
        text_add(&names, " != ");
        save_quote(&names, terrain_name(b, (size_t)i));
        char place[LONGEST_PATH];
        text written = text_in(place, sizeof place);
        json_write_cell(&written, NULL,
                        map_cell_at(&(map){.width = a->width, .height = a->height}, (size_t)i));
        report(c, "map: terrain at %s: %s", place, buffer);
    }
}

static void compare_heads(comparison *c)
{
    const save_reader *a = &c->a.reader;
    const save_reader *b = &c->b.reader;
    compare_numbers(c, "simulation", a->simulation, b->simulation);
    if (!same_bytes(a->content, b->content)) {
        report(c, "content: %llx != %llx", (unsigned long long)a->fingerprint,
               (unsigned long long)b->fingerprint);
    }
    compare_numbers(c, "seed", (int64_t)a->seed, (int64_t)b->seed);
    compare_numbers(c, "tick", a->tick, b->tick);
    compare_numbers(c, "map: width", a->width, b->width);
    compare_numbers(c, "map: height", a->height, b->height);
    compare_numbers(c, "map: floors", a->floors, b->floors);
    if (a->width == b->width && a->height == b->height && a->floors == b->floors) {
        compare_terrain(c);
    }
}

static void collect_leaves(side *s, const saved_field *record, const char *prefix)
{
    save_reader *r = &s->reader;
    for (saved_value value = {0}; save_next_value(r, record, &value);) {
        const saved_field *f = value.field;
        char buffer[LONGEST_PATH];
        text path = text_in(buffer, sizeof buffer);
        text_format(&path, "%s%s%s", prefix, *prefix ? "." : "", f->name);
        if (f->type == WIRE_RECORD && f->section) {
            text_add(&path, "[");
            save_quote(&path, f->section->names[value.index].text);
            text_add(&path, "]");
        } else if (f->count > 1) {
            text_format(&path, "[%d]", value.index);
        }
        if (f->type == WIRE_RECORD) {
            collect_leaves(s, f, buffer);
            continue;
        }
        leaf found = {arena_copy(&s->paths, buffer, path.length), value};
        if (!found.path || !VECTOR_PUSH(&r->heap, &s->leaves, found) ||
            s->leaves.count > SAVE_MOST_NAMES / 4) {
            save_fault(r, "an entity has too many values");
        }
    }
}

static bool path_before(const void *a, const void *b)
{
    return strcmp(((const leaf *)a)->path, ((const leaf *)b)->path) < 0;
}

static void read_leaves(side *s)
{
    arena_free(&s->paths);
    s->leaves.count = 0;
    collect_leaves(s, &s->reader.tables, "");
    sort_items(s->leaves.items, s->leaves.count, sizeof *s->leaves.items, path_before);
}

// A value that one side leaves out is zero in the form of the other's.
static void spell(text *out, const leaf *l, const leaf *other)
{
    static const char *const zeroes[] = {
        [WIRE_NUMBER] = "0",  [WIRE_BOOL] = "false", [WIRE_ID] = "0",
        [WIRE_NAME] = "null", [WIRE_CELL] = "[0,0]", [WIRE_BYTES] = "\"\"",
    };
    if (l) {
        dump_scalar(out, NULL, &l->value);
    } else if (other) {
        text_add(out, zeroes[other->value.field->type]);
    }
}

static void add_shortened(text *out, const text *value)
{
    char buffer[LONGEST_VALUE];
    text start = text_in(buffer, sizeof buffer);
    text_add(&start, text_string(value));
    text_format(out, "%s%s", buffer, start.cut ? "..." : "");
}

static void compare_values(comparison *c, const char *path, const leaf *a, const leaf *b)
{
    text left = {.heap = c->lines.heap};
    text right = {.heap = c->lines.heap};
    spell(&left, a, b);
    spell(&right, b, a);
    if (strcmp(text_string(&left), text_string(&right)) != 0) {
        char buffer[3 * LONGEST_VALUE];
        text values = text_in(buffer, sizeof buffer);
        add_shortened(&values, &left);
        text_add(&values, " != ");
        add_shortened(&values, &right);
        entity_id id = c->a.slot.id;
        report(c, "%s %lld: %s: %s", entity_noun(id_kind(id)), (long long)id, path, buffer);
    }
    text_free(&left);
    text_free(&right);
}

static leaf excerpt(leaf whole, size_t first)
{
    byte_span *run = &whole.value.bytes;
    *run =
        (byte_span){run->bytes + first, run->size - first < EXCERPT ? run->size - first : EXCERPT};
    return whole;
}

// Long bytes, such as a plugin's memory, are shown from where they first differ.
static void compare_leaves(comparison *c, const char *path, const leaf *a, const leaf *b)
{
    bool both_bytes =
        a && b && a->value.field->type == WIRE_BYTES && b->value.field->type == WIRE_BYTES;
    size_t same = 0;
    while (both_bytes && same < a->value.bytes.size && same < b->value.bytes.size &&
           a->value.bytes.bytes[same] == b->value.bytes.bytes[same]) {
        same++;
    }
    if (!both_bytes || same < 2 * (size_t)EXCERPT) {
        compare_values(c, path, a, b);
        return;
    }
    char buffer[2 * LONGEST_PATH];
    text place = text_in(buffer, sizeof buffer);
    text_format(&place, "%s from byte %lld", path, (long long)same);
    leaf parts[] = {excerpt(*a, same), excerpt(*b, same)};
    compare_values(c, buffer, &parts[0], &parts[1]);
}

static byte_span skip_entity(side *s)
{
    const uint8_t *start = s->reader.at;
    if (s->slot.live) {
        save_skip_record(&s->reader, &s->reader.tables);
    }
    return (byte_span){start, (size_t)(s->reader.at - start)};
}

static void compare_entities(comparison *c)
{
    byte_span first = skip_entity(&c->a);
    byte_span second = skip_entity(&c->b);
    if ((c->same_schema && same_bytes(first, second)) || c->a.reader.fault[0] ||
        c->b.reader.fault[0]) {
        return;
    }
    c->a.reader.at = first.bytes;
    c->b.reader.at = second.bytes;
    read_leaves(&c->a);
    read_leaves(&c->b);
    for (int32_t i = 0, j = 0; c->room > 0 && (i < c->a.leaves.count || j < c->b.leaves.count);) {
        const leaf *a = i < c->a.leaves.count ? &c->a.leaves.items[i] : NULL;
        const leaf *b = j < c->b.leaves.count ? &c->b.leaves.items[j] : NULL;
        int order = a && b ? strcmp(a->path, b->path) : 0;
        a = order > 0 ? NULL : a;
        b = order < 0 ? NULL : b;
        compare_leaves(c, a ? a->path : b ? b->path : "", a, b);
        i += a != NULL;
        j += b != NULL;
    }
}

static void advance(side *s)
{
    s->has_slot = save_next_slot(&s->reader, &s->slot);
}

static void report_unmatched(comparison *c, side *s)
{
    report(c, "%s %lld: %s in the %s", entity_noun(id_kind(s->slot.id)), (long long)s->slot.id,
           s->slot.live ? "only" : "is a free id only", s == &c->a ? "first" : "second");
    (void)skip_entity(s);
    advance(s);
}

// Slots come by kind, then by number.
static uint64_t slot_order(const side *s)
{
    return s->has_slot ? (uint64_t)id_kind(s->slot.id) << 32 | (uint32_t)s->slot.id : UINT64_MAX;
}

static void compare_slots(comparison *c)
{
    advance(&c->a);
    advance(&c->b);
    while (c->room > 0 && (c->a.has_slot || c->b.has_slot)) {
        if (slot_order(&c->a) != slot_order(&c->b) || c->a.slot.id != c->b.slot.id ||
            c->a.slot.live != c->b.slot.live) {
            report_unmatched(c, slot_order(&c->a) <= slot_order(&c->b) ? &c->a : &c->b);
            continue;
        }
        if (c->a.slot.live) {
            compare_entities(c);
        }
        advance(&c->a);
        advance(&c->b);
    }
}

static void close_side(side *s)
{
    heap_free(&s->reader.heap, s->leaves.items);
    arena_free(&s->paths);
    save_close(&s->reader);
}

thorp_result thorp_save_diff(const thorp_allocator *allocator, const void *a, size_t a_size,
                             const void *b, size_t b_size, int32_t max_lines, thorp_bytes *lines,
                             thorp_error *error)
{
    if (!a || !b || !lines || max_lines < 1) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A diff needs two saves and room for at least one line.");
    }
    *lines = (thorp_bytes){0};
    comparison c = {.room = max_lines};
    c.a.paths.heap = c.lines.heap = &c.a.reader.heap;
    c.b.paths.heap = &c.b.reader.heap;
    thorp_result result = save_open(&c.a.reader, allocator, a, a_size, error);
    if (result == THORP_OK) {
        result = save_open(&c.b.reader, allocator, b, b_size, error);
    }
    if (result == THORP_OK) {
        c.same_schema = same_bytes(c.a.reader.schema, c.b.reader.schema);
        compare_heads(&c);
        compare_slots(&c);
        result = save_result(&c.a.reader, error);
    }
    result = result == THORP_OK ? save_result(&c.b.reader, error) : result;
    result = result == THORP_OK ? text_hand_over(&c.lines, lines, error) : result;
    text_free(&c.lines);
    close_side(&c.a);
    close_side(&c.b);
    return result;
}

thorp_result thorp_world_compare(const thorp_world *a, const thorp_world *b, thorp_error *error)
{
    thorp_result result = world_usable(a, error);
    result = result == THORP_OK ? world_usable(b, error) : result;
    if (result != THORP_OK || thorp_world_digest(a) == thorp_world_digest(b)) {
        return result;
    }
    thorp_bytes first = {0};
    thorp_bytes second = {0};
    thorp_bytes line = {0};
    result = thorp_world_save(a, &first, error);
    result = result == THORP_OK ? thorp_world_save(b, &second, error) : result;
    result = result == THORP_OK ? thorp_save_diff(&first.allocator, first.data, first.size,
                                                  second.data, second.size, 1, &line, error)
                                : result;
    if (result == THORP_OK) {
        result = thorp_error_set(error, THORP_ERROR_CHECK, "The worlds differ at tick %d: %.*s.",
                                 a->tick, line.size ? (int)line.size - 1 : 0, line.data);
    }
    thorp_bytes_free(&first);
    thorp_bytes_free(&second);
    thorp_bytes_free(&line);
    return result;
}
