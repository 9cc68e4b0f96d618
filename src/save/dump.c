#include "save/dump.h"

#include "base/json_writer.h"
#include "thorp/save.h"

#include <string.h>

static bool is_plain_text(byte_span run)
{
    for (size_t i = 0, length; i < run.size; i += length) {
        length = utf8_length((const char *)run.bytes + i, run.size - i);
        if (length == 0 || (run.bytes[i] < ' ' && run.bytes[i] != '\n')) {
            return false;
        }
    }
    return true;
}

// Text stays text; anything else becomes {"hex": "..."}.
static void dump_bytes(text *out, const char *name, byte_span run)
{
    static const char digits[] = "0123456789abcdef";
    text spelling = {.heap = out->heap};
    if (is_plain_text(run)) {
        text_append(&spelling, run.bytes, run.size);
        json_write_string(out, name, text_string(&spelling));
    } else {
        for (size_t i = 0; i < run.size; i++) {
            char pair[] = {digits[run.bytes[i] >> 4], digits[run.bytes[i] & 15U]};
            text_append(&spelling, pair, sizeof pair);
        }
        json_open_object(out, name);
        json_write_string(out, "hex", text_string(&spelling));
        json_close_object(out);
    }
    text_free(&spelling);
}

void dump_scalar(text *out, const char *name, const saved_value *value)
{
    switch (value->field->type) {
    case WIRE_BOOL:
        json_write_bool(out, name, value->number != 0);
        break;
    case WIRE_NAME:
        json_write_string(out, name, value->field->section->names[value->number].text);
        break;
    case WIRE_CELL:
        json_write_cell(out, name, value->at);
        break;
    case WIRE_BYTES:
        dump_bytes(out, name, value->bytes);
        break;
    default:
        json_write_integer(out, name, value->number);
    }
}

// The elements of an array or keyed table go into an object, under their numbers or names.
static void dump_record(save_reader *r, const saved_field *record, text *out)
{
    const saved_field *open = NULL;
    for (saved_value value = {0}; !out->cut && save_next_value(r, record, &value);) {
        const saved_field *f = value.field;
        if (open && open != f) {
            json_close_object(out);
            open = NULL;
        }
        if (!open && f->count > 1) {
            json_open_object(out, f->name);
            open = f;
        }
        char digits[16];
        text number = text_in(digits, sizeof digits);
        text_decimal(&number, value.index, 1);
        const char *name = open ? digits : f->name;
        if (f->type == WIRE_RECORD) {
            json_open_object(out, f->section ? f->section->names[value.index].text : name);
            dump_record(r, f, out);
            json_close_object(out);
        } else {
            dump_scalar(out, name, &value);
        }
        // Long names, used over and over, could make a small save fill all memory.
        if (out->length / DUMP_MOST_GROWTH > r->size) {
            save_fault(r, "its names are far too long");
        }
    }
    if (open) {
        json_close_object(out);
    }
}

static void begin_line(text *out, bool first)
{
    text_add(out, first ? "\n" : ",\n");
}

// Each row, floor after floor, is a list of runs: an index into "terrain", from 1, and a length.
static void dump_map(const save_reader *r, text *out)
{
    json_open_object(out, "map");
    json_write_cell(out, "size", (cell){r->width, r->height});
    if (r->floors > 1) {
        json_write_integer(out, "floors", r->floors);
    }
    json_open_array(out, "terrain");
    for (int32_t i = 1; i <= r->sections[0].count; i++) {
        json_write_string(out, NULL, r->sections[0].names[i].text);
    }
    json_close_array(out);
    json_open_array(out, "rows");
    for (int32_t y = 0; y < r->height * r->floors; y++) {
        const uint8_t *row = r->terrain + (size_t)y * (size_t)r->width;
        begin_line(out, y == 0);
        json_open_array(out, NULL);
        for (int32_t x = 1, start = 0; x <= r->width; x++) {
            if (x == r->width || row[x] != row[start]) {
                json_write_cell(out, NULL, (cell){row[start], x - start});
                start = x;
            }
        }
        json_close_array(out);
    }
    json_close_array(out);
    json_close_object(out);
}

static void dump_slots(save_reader *r, text *out)
{
    text free_ids = {.heap = out->heap};
    json_open_array(&free_ids, NULL);
    json_open_array(out, "entities");
    bool first = true;
    for (saved_slot slot; !out->cut && save_next_slot(r, &slot);) {
        if (!slot.live) {
            json_write_integer(&free_ids, NULL, (int64_t)slot.id);
            continue;
        }
        begin_line(out, first);
        first = false;
        json_open_object(out, NULL);
        json_write_integer(out, "id", (int64_t)slot.id);
        json_write_string(out, "entity", entity_noun(id_kind(slot.id)));
        json_open_object(out, "tables");
        dump_record(r, &r->tables, out);
        json_close_object(out);
        json_close_object(out);
    }
    json_close_array(out);
    json_close_array(&free_ids);
    begin_line(out, false);
    json_write_raw(out, "free_ids", text_string(&free_ids));
    text_free(&free_ids);
}

// Parsed and written again, so that the dump is JSON whatever the save holds.
static void dump_content(save_reader *r, text *out)
{
    diagnostics report = {.arena = &r->arena};
    const json *content = json_parse(&r->arena, "", r->content.bytes, r->content.size, &report);
    if (content) {
        json_write_value(out, "content", content);
    } else {
        save_fault(r, "its content is not JSON");
    }
}

// In quotes, for languages whose JSON rounds. The seed is as --seed takes it.
static void dump_wide_numbers(const save_reader *r, text *out)
{
    text_format(out, ",\"seed\":\"%llu\",\"fingerprint\":\"%llx\",\"identity\":\"%llx\"",
                (unsigned long long)r->seed, (unsigned long long)r->fingerprint,
                (unsigned long long)r->identity);
}

thorp_result thorp_save_dump(const thorp_allocator *allocator, const void *save, size_t size,
                             thorp_bytes *out, thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the dump.");
    }
    *out = (thorp_bytes){0};
    save_reader r;
    text dump = {.heap = &r.heap};
    thorp_result result = save_open(&r, allocator, save, size, error);
    if (result == THORP_OK) {
        json_open_object(&dump, NULL);
        json_write_integer(&dump, "format", r.format);
        json_write_integer(&dump, "simulation", r.simulation);
        json_write_integer(&dump, "tick", r.tick);
        dump_wide_numbers(&r, &dump);
        dump_map(&r, &dump);
        begin_line(&dump, false);
        dump_slots(&r, &dump);
        begin_line(&dump, false);
        dump_content(&r, &dump);
        json_close_object(&dump);
        result = save_result(&r, error);
    }
    result = result == THORP_OK ? text_hand_over(&dump, out, error) : result;
    text_free(&dump);
    save_close(&r);
    return result;
}
