// Looking into parsed JSON, comparing it, and writing it back.
#include "base/bytes.h"
#include "base/integer.h"
#include "base/json_writer.h"
#include "base/sort.h"
#include "rules/decimal.h"
#include "rules/diagnostics.h"

#include <string.h>

// What thorp_json_parse hands out. The root comes first, so its address is the document's.
typedef struct document {
    json root;
    heap heap;
    arena arena;
} document;

static thorp_result parse(const thorp_allocator *allocator, const char *file, const void *bytes,
                          size_t size, int32_t allowance, thorp_json **out, thorp_error *error)
{
    if (out) {
        *out = NULL;
    }
    if (!out || (!bytes && size > 0)) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "Reading JSON needs bytes to read and a place for the result.");
    }
    heap memory = heap_make(allocator);
    document *parsed = heap_alloc(&memory, 1, sizeof *parsed);
    if (!parsed) {
        return error_memory(error);
    }
    parsed->heap = memory;
    parsed->arena.heap = &parsed->heap;
    diagnostics report = {.arena = &parsed->arena};
    const json *root = json_parse_large(&parsed->arena, file, bytes, size, allowance, &report);
    if (!root) {
        thorp_result result = diagnostics_result(&report, THORP_ERROR_CONTENT, error);
        thorp_json_destroy(&parsed->root);
        return result;
    }
    parsed->root = *root;
    *out = &parsed->root;
    return THORP_OK;
}

thorp_result thorp_json_parse(const thorp_allocator *allocator, const char *file, const void *bytes,
                              size_t size, thorp_json **out, thorp_error *error)
{
    return parse(allocator, file, bytes, size, 1, out, error);
}

thorp_result thorp_json_parse_scenario(const thorp_allocator *allocator, const char *file,
                                       const void *bytes, size_t size, thorp_json **out,
                                       thorp_error *error)
{
    return parse(allocator, file, bytes, size, JSON_SCENARIO_ALLOWANCE, out, error);
}

thorp_result thorp_json_take(thorp_bytes *answer, thorp_json **out, thorp_error *error)
{
    if (out) {
        *out = NULL;
    }
    if (!answer || !answer->data) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no answer to read.");
    }
    thorp_result result = parse(&answer->allocator, "the engine's answer", answer->data,
                                answer->size, JSON_ANY_SIZE, out, error);
    thorp_bytes_free(answer);
    return result;
}

void thorp_json_destroy(thorp_json *root)
{
    if (root) {
        document *parsed = (document *)root;
        heap memory = parsed->heap;
        arena_free(&parsed->arena);
        heap_free(&memory, parsed);
    }
}

int32_t thorp_json_type(const thorp_json *value)
{
    return value ? value->type : THORP_JSON_MISSING;
}

int32_t thorp_json_count(const thorp_json *value)
{
    return value ? value->count : 0;
}

const thorp_json *thorp_json_at(const thorp_json *value, int32_t index)
{
    return value && index >= 0 && index < value->count ? &value->items[index] : NULL;
}

const thorp_json *thorp_json_get(const thorp_json *object, const char *key)
{
    if (!key || !json_is(object, THORP_JSON_OBJECT)) {
        return NULL;
    }
    for (int32_t i = 0; i < object->count; i++) {
        if (strcmp(object->items[i].key, key) == 0) {
            return &object->items[i];
        }
    }
    return NULL;
}

const char *thorp_json_key(const thorp_json *member)
{
    return member ? member->key : NULL;
}

const char *thorp_json_text(const thorp_json *value)
{
    return value ? value->text : NULL;
}

int64_t thorp_json_scaled(const thorp_json *value, int64_t scale, int64_t fallback)
{
    decimal number;
    int64_t scaled;
    bool fits = json_is(value, THORP_JSON_NUMBER) &&
                !decimal_parse(value->text, strlen(value->text), &number) &&
                decimal_scale(&number, scale, 1, &scaled);
    return fits ? scaled : fallback;
}

const char *thorp_json_file(const thorp_json *value)
{
    return value && value->file ? value->file : "";
}

int32_t thorp_json_line(const thorp_json *value)
{
    return value ? value->line : 0;
}

int32_t thorp_json_column(const thorp_json *value)
{
    return value ? value->column : 0;
}

const char *json_type_name(const json *value)
{
    static const char *const names[] = {
        [THORP_JSON_MISSING] = "nothing", [THORP_JSON_NULL] = "null",
        [THORP_JSON_FALSE] = "false",     [THORP_JSON_TRUE] = "true",
        [THORP_JSON_NUMBER] = "a number", [THORP_JSON_STRING] = "text",
        [THORP_JSON_ARRAY] = "a list",    [THORP_JSON_OBJECT] = "an object",
    };
    return names[thorp_json_type(value)];
}

json json_as_list(const json *value)
{
    json list = value ? *value : (json){0};
    if (list.type != THORP_JSON_ARRAY) {
        list.type = THORP_JSON_ARRAY;
        list.text = NULL;
        list.items = value;
        list.count = !json_absent(value);
    }
    return list;
}

json json_key_place(const json *member)
{
    return (json){.file = member->file, .line = member->key_line, .column = member->key_column};
}

static bool is_container(const json *value)
{
    return json_is(value, THORP_JSON_ARRAY) || json_is(value, THORP_JSON_OBJECT);
}

int32_t json_depth(const json *value)
{
    int32_t deepest = 0;
    for (int32_t i = 0; i < value->count; i++) {
        deepest = max_i32(deepest, json_depth(&value->items[i]));
    }
    return deepest + is_container(value);
}

void json_write_value(text *out, const char *name, const json *value)
{
    if (!value || value->type == THORP_JSON_STRING) {
        json_write_string(out, name, thorp_json_text(value));
        return;
    }
    if (!is_container(value)) {
        json_write_raw(out, name, value->text ? value->text : json_type_name(value));
        return;
    }
    bool is_object = value->type == THORP_JSON_OBJECT;
    json_write_raw(out, name, is_object ? "{" : "[");
    for (int32_t i = 0; i < value->count; i++) {
        json_write_value(out, is_object ? value->items[i].key : NULL, &value->items[i]);
    }
    text_add(out, is_object ? "}" : "]");
}

static const char *spell_canonically(const json *value, char buffer[DECIMAL_LONGEST_SPELLING])
{
    decimal number;
    text spelling = text_in(buffer, DECIMAL_LONGEST_SPELLING);
    decimal_parse(value->text, strlen(value->text), &number);
    decimal_write(&spelling, &number);
    return buffer;
}

static bool key_before(const void *a, const void *b)
{
    return strcmp(((const json *)a)->key, ((const json *)b)->key) < 0;
}

void json_normalize(arena *a, json *value)
{
    char buffer[DECIMAL_LONGEST_SPELLING];
    if (value->type == THORP_JSON_NUMBER &&
        strcmp(value->text, spell_canonically(value, buffer)) != 0) {
        const char *spelling = arena_copy(a, buffer, strlen(buffer));
        value->text = spelling ? spelling : value->text;
    }
    if (value->type == THORP_JSON_OBJECT) {
        sort_items(json_edit(value->items), value->count, sizeof *value, key_before);
    }
    for (int32_t i = 0; i < value->count; i++) {
        json_normalize(a, json_edit(&value->items[i]));
    }
}

static uint64_t hash_text(const char *string)
{
    return string ? checksum_of(string, strlen(string)) : 0;
}

uint64_t json_fingerprint(const json *value)
{
    char buffer[DECIMAL_LONGEST_SPELLING];
    uint64_t hash = hash_text(value->type == THORP_JSON_NUMBER ? spell_canonically(value, buffer)
                                                               : value->text);
    for (int32_t i = 0; i < value->count; i++) {
        uint64_t item = json_fingerprint(&value->items[i]);
        // A sum, so that the order of keys does not count.
        hash = value->type == THORP_JSON_OBJECT
                   ? hash + hash_mix(hash_text(value->items[i].key), item)
                   : hash_mix(hash, item);
    }
    return hash_mix(hash, (uint64_t)value->type);
}

void json_remove_item(json *container, const json *item)
{
    size_t after = (size_t)(container->items + container->count - item - 1);
    memmove(json_edit(item), item + 1, after * sizeof *item);
    container->count--;
}
