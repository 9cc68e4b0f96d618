// The schema of one key, and of an object of keys.
#include "mind/goal.h"
#include "sim/host/host.h"
#include "sim/schema/schema.h"
#include "world/items.h"

#include <string.h>

#define REFERENCE(name) "\"$ref\":\"#/definitions/" name "\""
#define ONE_OR_LIST(one)                                                                           \
    "\"if\":{\"type\":\"array\"},\"then\":{\"items\":{" one "}},\"else\":{" one "}"
#define TEXT_FORM "\"type\":\"string\""
#define NUMBERS_FORM(least, most)                                                                  \
    "\"type\":\"array\",\"items\":{\"type\":\"integer\"},\"minItems\":" least ",\"maxItems\""      \
    ":" most
#define ACTION_NAMES ONE_OR_LIST(REFERENCE("name_in_actions"))

// A table cannot say what a function reads, so the forms of the shared readers are given here.
static const struct {
    void (*read)(reader *r, const json *value, void *out);
    const char *form;
} custom_forms[] = {
    {read_conditions, ONE_OR_LIST(REFERENCE("condition"))},
    {read_slot, TEXT_FORM ",\"examples\":[\"point\",\"source\",\"destination\",\"target\",\"job\","
                          "\"place\"]"},
    {read_map_cell, NUMBERS_FORM("2", "3")},
    {read_map_floor, "\"type\":\"integer\",\"minimum\":0,\"maximum\":63"},
    {read_map_rect, NUMBERS_FORM("4", "4")},
    {read_target, "\"type\":[\"string\",\"integer\"]"},
    {read_host_value, "\"type\":[\"string\",\"integer\"]"},
    {read_item, REFERENCE("name_in_items")},
    {read_item_amounts, "\"type\":\"object\",\"propertyNames\":{" REFERENCE(
                            "name_in_items") "},\"additionalProperties\":{\"type\":\"integer\"}"},
};

// Likewise for keys that are read later, or by a program.
static const struct {
    const char *name, *form;
} named_forms[] = {
    {"steps", ONE_OR_LIST("\"if\":{" TEXT_FORM "},\"then\":{" REFERENCE(
                  "name_in_actions") "},\"else\":{" REFERENCE("action") "}")},
    {"initialActions", ACTION_NAMES},
    {"actionRelationships",
     "\"type\":\"object\",\"patternProperties\":{\"^x-\":{}},\"additionalProperties\":{\"type\":"
     "\"object\",\"properties\":{\"pass\":{" ACTION_NAMES "},\"fail\":{" ACTION_NAMES
     "}},\"patternProperties\":{\"^x-\":{}},\"additionalProperties\":false}"},
    {"actions", "\"type\":\"object\",\"additionalProperties\":{" REFERENCE("action") "}"},
    {"hourlyCategories",
     "\"type\":\"object\",\"patternProperties\":{\"^x-\":{},\"^([01]?[0-9]|2[0-3])$\":{" REFERENCE(
         "categories") "}},\"additionalProperties\":false"},
    {"buildings", ONE_OR_LIST(REFERENCE("listed_place"))},
    {"creatures", ONE_OR_LIST(REFERENCE("listed_spawn"))},
    {"paint", ONE_OR_LIST(REFERENCE("listed_paint"))},
    {"commands", ONE_OR_LIST(REFERENCE("command"))},
    {"does", REFERENCE("job_kind")},
    {"section", REFERENCE("section")},
    {"depends", "\"type\":\"object\",\"additionalProperties\":{" TEXT_FORM "}"},
    {"conflicts", ONE_OR_LIST(TEXT_FORM)},
    {"parents", ONE_OR_LIST("\"type\":[\"string\",\"integer\"]")},
    {"mods", ONE_OR_LIST(TEXT_FORM)},
    {"allowed_commands", ONE_OR_LIST(TEXT_FORM)},
    {"allowed_chunks", ONE_OR_LIST(TEXT_FORM)},
    {"withheld_keys", ONE_OR_LIST(TEXT_FORM)},
    {"expect",
     ONE_OR_LIST("\"type\":\"object\",\"required\":[\"path\"],\"properties\":{\"path\":"
                 "{" TEXT_FORM "},\"tick\":{\"type\":\"integer\"},\"equals\":{},"
                 "\"at_least\":{\"type\":\"number\"},\"at_most\":{\"type\":\"number\"}}")},
    {"days", "\"type\":\"number\",\"minimum\":0"},
    {"seed", "\"type\":\"integer\",\"minimum\":0"},
    {"base", "\"type\":\"boolean\""},
    {"steward", "\"type\":\"boolean\""},
    {"name", TEXT_FORM},
    {"description", TEXT_FORM},
    {"version", TEXT_FORM},
    {"field", TEXT_FORM},
};

static void put_form(text *out, const key *k)
{
    for (int32_t i = 0; k->read && i < COUNT_OF(custom_forms); i++) {
        if (custom_forms[i].read == k->read) {
            json_write_raw(out, NULL, custom_forms[i].form);
            return;
        }
    }
    for (int32_t i = 0; i < COUNT_OF(named_forms); i++) {
        if (strcmp(named_forms[i].name, k->name) == 0) {
            json_write_raw(out, NULL, named_forms[i].form);
        }
    }
}

void schema_put_reference(text *out, const char *prefix, const char *name)
{
    char buffer[200];
    text path = text_in(buffer, sizeof buffer);
    text_format(&path, "#/definitions/%s%s", prefix, name);
    json_write_string(out, "$ref", buffer);
}

static void put_name(text *out, const key *k)
{
    const section *s = k->section;
    while (s->extends) {
        s = s->extends;
    }
    schema_put_reference(out, "name_in_", s->name);
}

static void put_number(text *out, const key *k)
{
    bool hours = k->type == KEY_HOURS || k->in_hours;
    bool whole = !k->scale && !hours && k->type != KEY_PER_HOUR;
    json_write_string(out, "type", whole ? "integer" : "number");
    json_write_integer(out, "minimum", k->min);
    json_write_integer(out, "maximum", key_maximum(k));
    if (hours || k->type == KEY_PER_HOUR) {
        json_write_string(out, "description", hours ? "In game hours." : "Per game hour.");
    }
    if (k->fallback >= k->min && !k->required && (k->type == KEY_NUMBER || k->type == KEY_HOURS)) {
        json_write_decimal(out, "default", k->fallback, hours ? 1000 : max_i32(k->scale, 1));
    }
}

// The list gives completion, and the pattern accepts any letter case.
static void put_word(text *out, const key *k)
{
    text pattern = {.heap = out->heap};
    json_open_array(out, "anyOf");
    json_open_object(out, NULL);
    json_open_array(out, "enum");
    for (const char *const *word = k->words; *word; word++) {
        json_write_string(out, NULL, *word);
        text_add(&pattern, word == k->words ? "^(" : "|");
        for (const char *at = *word; *at; at++) {
            bool is_letter = (*at | 32) >= 'a' && (*at | 32) <= 'z';
            text_format(&pattern, "[%c%c]", *at, is_letter ? *at ^ 32 : *at);
        }
    }
    text_add(&pattern, ")$");
    json_close_array(out);
    json_close_object(out);
    json_open_object(out, NULL);
    json_write_string(out, "type", "string");
    json_write_string(out, "pattern", text_string(&pattern));
    json_close_object(out);
    json_close_array(out);
    text_free(&pattern);
}

static void put_default_words(text *out, const key *k)
{
    if (k->required) {
        return;
    }
    if (k->type == KEY_WORD && k->fallback >= 0) {
        json_write_string(out, "default", k->words[k->fallback]);
    } else if (k->type == KEY_WORDS && k->fallback) {
        json_open_array(out, "default");
        for (int32_t i = 0; k->words[i]; i++) {
            if (k->fallback >> i & 1) {
                json_write_string(out, NULL, k->words[i]);
            }
        }
        json_close_array(out);
    }
}

static void put_shape(text *out, const key *k)
{
    schema_put_object(out, &(schema_parts){{k->shape}, .count = 1});
}

static void put_inside(text *out, const char *member, void (*put)(text *, const key *),
                       const key *k)
{
    json_open_object(out, member);
    put(out, k);
    json_close_object(out);
}

static void put_numbers(text *out, const key *k)
{
    json_write_string(out, "type", "array");
    put_inside(out, "items", put_number, k);
    json_write_integer(out, "minItems", k->type == KEY_RECT ? 4 : 2);
    json_write_integer(out, "maxItems", k->type == KEY_RECT ? 4 : 2);
}

static void put_one_or_list(text *out, void (*put)(text *, const key *), const key *k)
{
    json_write_raw(out, "if", "{\"type\":\"array\"}");
    json_open_object(out, "then");
    put_inside(out, "items", put, k);
    json_close_object(out);
    put_inside(out, "else", put, k);
}

void schema_put_one_or_list(text *out, const char *prefix, const char *name)
{
    json_write_raw(out, "if", "{\"type\":\"array\"}");
    json_open_object(out, "then");
    json_open_object(out, "items");
    schema_put_reference(out, prefix, name);
    json_close_object(out);
    json_close_object(out);
    json_open_object(out, "else");
    schema_put_reference(out, prefix, name);
    json_close_object(out);
}

void schema_put_key(text *out, const key *k)
{
    switch (k->type) {
    case KEY_NUMBER:
    case KEY_HOURS:
    case KEY_PER_HOUR:
        put_number(out, k);
        break;
    case KEY_SPAN:
        json_write_raw(out, "if", "{\"type\":\"array\"}");
        put_inside(out, "then", put_numbers, k);
        put_inside(out, "else", put_number, k);
        break;
    case KEY_BOOL:
        json_write_string(out, "type", "boolean");
        json_write_bool(out, "default", k->fallback != 0);
        break;
    case KEY_TEXT:
        json_write_string(out, "type", "string");
        break;
    case KEY_WORD:
        put_word(out, k);
        put_default_words(out, k);
        break;
    case KEY_WORDS:
        put_one_or_list(out, put_word, k);
        put_default_words(out, k);
        break;
    case KEY_NAME:
        put_name(out, k);
        break;
    case KEY_NAMES:
        put_one_or_list(out, put_name, k);
        break;
    case KEY_AMOUNTS:
        json_write_string(out, "type", "object");
        put_inside(out, "propertyNames", put_name, k);
        put_inside(out, "additionalProperties", put_number, k);
        break;
    case KEY_CELL:
    case KEY_RECT:
        put_numbers(out, k);
        break;
    case KEY_OBJECT:
        put_shape(out, k);
        break;
    case KEY_LIST:
        put_one_or_list(out, put_shape, k);
        break;
    case KEY_JSON:
    case KEY_CUSTOM:
    case KEY_IGNORED:
        put_form(out, k);
        break;
    }
}

void schema_add_part(schema_parts *parts, const shape *s)
{
    if (s && parts->count < SCHEMA_MOST_PARTS) {
        parts->shapes[parts->count++] = s;
    }
}

// Several mechanisms may read one key, and a schema can list it only once.
static bool is_first_of_its_name(const schema_parts *parts, const key *wanted)
{
    for (int32_t i = 0; i < parts->count; i++) {
        for (const key *k = parts->shapes[i]->keys; k->name; k++) {
            if (strcmp(k->name, wanted->name) == 0) {
                return k == wanted;
            }
        }
    }
    return false;
}

void schema_open_properties(text *out, const schema_parts *parts)
{
    json_write_string(out, "type", "object");
    json_open_object(out, "properties");
    for (int32_t i = 0; i < parts->count; i++) {
        for (const key *k = parts->shapes[i]->keys; k->name; k++) {
            bool is_selectors = k->type == KEY_JSON && !strcmp(k->name, goal_selectors_key.name);
            if (is_first_of_its_name(parts, k)) {
                put_inside(out, k->name, schema_put_key, is_selectors ? &goal_selectors_key : k);
            }
        }
    }
}

void schema_close_properties(text *out, const schema_parts *parts)
{
    bool open = false;
    json_close_object(out);
    json_open_array(out, "required");
    for (int32_t i = 0; i < parts->count; i++) {
        open |= parts->shapes[i]->open;
        for (const key *k = parts->shapes[i]->keys; k->name && !parts->all_optional; k++) {
            if (k->required && is_first_of_its_name(parts, k)) {
                json_write_string(out, NULL, k->name);
            }
        }
    }
    json_close_array(out);
    json_write_raw(out, "patternProperties", "{\"^(x-|\\\\$schema$)\":{}}");
    json_write_bool(out, "additionalProperties", open);
}

void schema_put_object(text *out, const schema_parts *parts)
{
    schema_open_properties(out, parts);
    schema_close_properties(out, parts);
}
