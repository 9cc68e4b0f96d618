#include "save/reading.h"

#include "base/bytes.h"
#include "save/envelope.h"

#include <string.h>

enum {
    LONGEST_QUOTE = 80,
    LONGEST_IDENTIFIER = 64,
};

void save_fault(save_reader *r, const char *format, ...)
{
    if (!r->fault[0]) {
        text message = text_in(r->fault, sizeof r->fault);
        va_list arguments;
        va_start(arguments, format);
        text_format_list(&message, format, arguments);
        va_end(arguments);
    }
    r->at = r->end;
}

thorp_result save_result(const save_reader *r, thorp_error *error)
{
    if (r->heap.failed) {
        return error_memory(error);
    }
    if (r->fault[0]) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED, "The save is damaged: %s.", r->fault);
    }
    return THORP_OK;
}

static inline uint64_t read_number(save_reader *r)
{
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 64 && r->at < r->end; shift += 7) {
        uint8_t byte = *r->at++;
        value |= (uint64_t)(byte & 0x7fU) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    save_fault(r, "a number does not end");
    return 0;
}

static inline int64_t read_signed(save_reader *r)
{
    uint64_t folded = read_number(r);
    return folded & 1U ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
}

static inline int32_t read_up_to(save_reader *r, int32_t most, const char *what)
{
    uint64_t value = read_number(r);
    if (value > (uint64_t)most) {
        save_fault(r, "%s is above its limit of %d", what, most);
        return 0;
    }
    return (int32_t)value;
}

static byte_span read_bytes(save_reader *r)
{
    uint64_t size = read_number(r);
    if (size > (uint64_t)(r->end - r->at)) {
        save_fault(r, "a run of bytes passes the end of the file");
        size = 0;
    }
    byte_span found = {r->at, (size_t)size};
    r->at += found.size;
    return found;
}

static const char *read_name(save_reader *r)
{
    byte_span name = read_bytes(r);
    if (memchr(name.bytes, 0, name.size)) {
        save_fault(r, "a name holds a zero byte");
    }
    const char *copy = name.size ? arena_copy(&r->arena, name.bytes, name.size) : NULL;
    return copy ? copy : "";
}

// The name of a section, table or field, which messages print as it is.
static const char *read_identifier(save_reader *r)
{
    const char *name = read_name(r);
    size_t length = 0;
    while (name[length] >= ' ' && name[length] <= '~') {
        length++;
    }
    if (name[length] || length == 0 || length > LONGEST_IDENTIFIER) {
        save_fault(r, "a section, table or field has no proper name");
    }
    return name;
}

// Takes a list's length out of `allowance`, and allocates one element more.
static void *read_list(save_reader *r, int32_t *allowance, const char *what, int32_t *count,
                       size_t size)
{
    *count = read_up_to(r, *allowance, what);
    *allowance -= *count;
    void *items = arena_alloc(&r->arena, (size_t)*count + 1, size);
    if (!items) {
        *count = 0;
        save_fault(r, "memory ran out");
    }
    return items;
}

static void read_sections(save_reader *r)
{
    int32_t sections = SAVE_MOST_SECTIONS;
    int32_t names = SAVE_MOST_NAMES;
    r->sections =
        read_list(r, &sections, "the number of sections", &r->section_count, sizeof *r->sections);
    for (int32_t i = 0; i < r->section_count && !r->fault[0]; i++) {
        saved_section *s = &r->sections[i];
        s->name = read_identifier(r);
        s->names = read_list(r, &names, "the number of names", &s->count, sizeof *s->names);
        for (int32_t index = 1; index <= s->count && !r->fault[0]; index++) {
            s->names[index].text = read_name(r);
        }
    }
}

static void read_unnamed_mods(save_reader *r)
{
    int32_t mods = SAVE_MOST_MODS;
    r->unnamed_mods =
        read_list(r, &mods, "the number of mods", &r->unnamed_mod_count, sizeof *r->unnamed_mods);
    for (int32_t i = 0; i < r->unnamed_mod_count; i++) {
        r->unnamed_mods[i] = read_name(r);
    }
}

static void read_field(save_reader *r, saved_field *f)
{
    f->name = read_identifier(r);
    f->type = (wire_type)read_up_to(r, WIRE_RECORD, "a field's type");
    f->count = read_up_to(r, SAVE_MOST_ELEMENTS, "an array's length");
    int32_t number = read_up_to(r, r->section_count, "a field's section");
    f->section = number ? &r->sections[number - 1] : NULL;
    bool keyed = f->type == WIRE_RECORD && f->section;
    if (f->count == 0 || (f->type == WIRE_NAME && !f->section) ||
        (keyed && f->count != f->section->count + 1)) {
        save_fault(r, "the field %s contradicts itself", f->name);
    }
}

static void read_members(save_reader *r, saved_field *record, int32_t depth, int32_t *allowance)
{
    if (depth > SAVE_MOST_DEPTH) {
        save_fault(r, "its records nest deeper than the limit of %d", SAVE_MOST_DEPTH);
        return;
    }
    record->members = read_list(r, allowance, "the number of fields", &record->member_count,
                                sizeof *record->members);
    for (int32_t i = 0; i < record->member_count && !r->fault[0]; i++) {
        saved_field *f = &record->members[i];
        f->parent = record;
        read_field(r, f);
        for (int32_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(record->members[earlier].name, f->name) == 0) {
                save_fault(r, "the field %s is described twice", f->name);
            }
        }
        if (f->type == WIRE_RECORD) {
            read_members(r, f, depth + 1, allowance);
        }
    }
}

static void read_map(save_reader *r)
{
    r->width = read_up_to(r, THORP_NAV_MAX_SIDE, "the map's width");
    r->height = read_up_to(r, THORP_NAV_MAX_SIDE, "the map's height");
    byte_span terrain = read_bytes(r);
    r->terrain = terrain.bytes;
    size_t area = (size_t)r->width * (size_t)r->height;
    if (area == 0 || terrain.size == 0 || terrain.size % area != 0 ||
        terrain.size / area > (size_t)map_most_floors(r->width, r->height)) {
        save_fault(r, "the terrain does not fill the map");
        return;
    }
    r->floors = (int32_t)(terrain.size / area);
    int32_t known = r->section_count ? r->sections[0].count : 0;
    for (size_t i = 0; i < terrain.size; i++) {
        if (terrain.bytes[i] > known) {
            save_fault(r, "a cell has a terrain without a name");
            return;
        }
    }
}

// The game marks each town in a chunk. Without that nothing shows two saves to be of one town, not
// even the seed, so each counts as a town of its own, which no other may replace.
static uint64_t infer_identity(save_reader *r)
{
    const uint8_t *first_slot = r->at;
    byte_span mark = save_find_chunk(r, "thorp.name");
    r->at = r->fault[0] ? r->end : first_slot;
    r->kind = ENTITY_SCRIPT;
    r->slot = 0;
    return mark.size ? checksum_of(mark.bytes, mark.size)
                     : little_endian_get(r->end, SAVE_CHECKSUM_SIZE);
}

thorp_result save_open(save_reader *r, const thorp_allocator *allocator, const void *save,
                       size_t size, thorp_error *error)
{
    *r = (save_reader){.heap = heap_make(allocator), .size = size, .kind = ENTITY_SCRIPT};
    r->arena.heap = &r->heap;
    thorp_result result = envelope_check(save, size, error);
    if (result != THORP_OK) {
        return result;
    }
    const uint8_t *bytes = save;
    r->format = (int32_t)little_endian_get(bytes + SAVE_FORMAT_AT, sizeof(uint32_t));
    r->simulation = clamp_i32(
        (int64_t)little_endian_get(bytes + SAVE_SIMULATION_AT, sizeof(uint32_t)), 0, INT32_MAX);
    r->at = bytes + SAVE_HEADER_SIZE;
    r->end = bytes + size - SAVE_CHECKSUM_SIZE;
    r->content = read_bytes(r);
    r->schema.bytes = r->at;
    read_sections(r);
    int32_t fields = SAVE_MOST_FIELDS;
    read_members(r, &r->tables, 1, &fields);
    r->schema.size = (size_t)(r->at - r->schema.bytes);
    if (r->format > SAVE_FORMAT_WITHOUT_IDENTITY) {
        r->identity = read_number(r);
        read_unnamed_mods(r);
    }
    r->fingerprint = read_number(r);
    r->seed = read_number(r);
    r->tick = read_up_to(r, TICK_LIMIT, "the tick");
    read_map(r);
    for (int32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        r->slots[kind] =
            read_up_to(r, kind_slot_limit((entity_kind)kind), "the number of entities of one kind");
    }
    if (r->format == SAVE_FORMAT_WITHOUT_IDENTITY) {
        r->identity = infer_identity(r);
    }
    return save_result(r, error);
}

void save_close(save_reader *r)
{
    arena_free(&r->arena);
}

bool save_next_slot(save_reader *r, saved_slot *out)
{
    while (r->kind < ENTITY_KINDS && r->slot == r->slots[r->kind]) {
        r->kind = (entity_kind)(r->kind + 1);
        r->slot = 0;
    }
    if (r->kind == ENTITY_KINDS) {
        while (r->at < r->end && *r->at == 0) {
            r->at++;
        }
        if (r->at < r->end) {
            save_fault(r, "something follows the last entity");
        }
        return false;
    }
    uint64_t state = (uint64_t)read_up_to(r, 2 * GENERATION_LIMIT - 1, "an entity's generation");
    out->id = (state >> 1) << 32 | (uint64_t)r->slot++ << 4 | (uint64_t)r->kind;
    out->live = (state & 1U) != 0;
    return !r->fault[0];
}

static inline void read_payload(save_reader *r, saved_value *value)
{
    const saved_field *f = value->field;
    if (f->type == WIRE_BYTES) {
        value->bytes = read_bytes(r);
    } else if (f->type == WIRE_CELL) {
        value->at.x = clamp_i32(read_signed(r), INT32_MIN, INT32_MAX);
        value->at.y = clamp_i32(read_signed(r), INT32_MIN, INT32_MAX);
    } else if (f->type != WIRE_RECORD) {
        value->number = read_signed(r);
    }
    if (f->type == WIRE_NAME && (value->number < 1 || value->number > f->section->count)) {
        save_fault(r, "the field %s holds a number that has no name", f->name);
    } else if (f->type == WIRE_RECORD && f->section && value->index == 0) {
        save_fault(r, "the table %s has a row without a name", f->name);
    }
}

bool save_next_value(save_reader *r, const saved_field *record, saved_value *value)
{
    int32_t number = read_up_to(r, record->member_count, "a field's number");
    if (number == 0) {
        return false;
    }
    saved_field *f = &record->members[number - 1];
    int32_t index = f->count > 1 ? read_up_to(r, f->count - 1, "an element's number") : 0;
    if (value->field && (f < value->field || (f == value->field && index <= value->index))) {
        save_fault(r, "the field %s is out of order", f->name);
    }
    value->field = f;
    value->index = index;
    read_payload(r, value);
    return !r->fault[0];
}

void save_skip_record(save_reader *r, const saved_field *record)
{
    for (saved_value value = {0}; save_next_value(r, record, &value);) {
        if (value.field->type == WIRE_RECORD) {
            save_skip_record(r, value.field);
        }
    }
}

typedef struct saved_chunk {
    byte_span name, bytes;
} saved_chunk;

static void read_chunk(save_reader *r, const saved_field *record, saved_chunk *chunk)
{
    bool inside = record->name && strcmp(record->name, "chunk") == 0;
    for (saved_value value = {0}; save_next_value(r, record, &value);) {
        const saved_field *f = value.field;
        if (f->type == WIRE_RECORD) {
            read_chunk(r, f, chunk);
        } else if (inside && f->type == WIRE_BYTES && strcmp(f->name, "name") == 0) {
            chunk->name = value.bytes;
        } else if (inside && f->type == WIRE_BYTES && strcmp(f->name, "bytes") == 0) {
            chunk->bytes = value.bytes;
        }
    }
}

byte_span save_find_chunk(save_reader *r, const char *name)
{
    for (saved_slot slot; save_next_slot(r, &slot);) {
        saved_chunk chunk = {0};
        if (slot.live && id_kind(slot.id) == ENTITY_CHUNK) {
            read_chunk(r, &r->tables, &chunk);
        } else if (slot.live) {
            save_skip_record(r, &r->tables);
        }
        if (chunk.name.bytes && chunk.name.size == strlen(name) &&
            memcmp(chunk.name.bytes, name, chunk.name.size) == 0) {
            return chunk.bytes;
        }
    }
    return (byte_span){0};
}

void save_quote(text *out, const char *string)
{
    char quoted[LONGEST_QUOTE];
    bool whole = thorp_json_quote(string, quoted, sizeof quoted) < sizeof quoted;
    text_format(out, "%s%s", quoted, whole ? "" : "...");
}

void save_field_path(text *out, const saved_field *f)
{
    if (f->parent->parent) {
        save_field_path(out, f->parent);
        text_add(out, ".");
    }
    text_add(out, f->name);
}
