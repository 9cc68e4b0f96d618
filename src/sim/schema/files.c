// The schemas of whole files, and the definitions that they share.
#include "mind/goal.h"
#include "rules/draft.h"
#include "sim/command.h"
#include "sim/scenario.h"
#include "sim/schema/schema.h"
#include "world/board.h"
#include "world/building.h"
#include "world/needs.h"

#include <string.h>

static const shape *const named_shape =
    SHAPE(char, {.name = "name", .type = KEY_TEXT, .required = true},
          {.name = "description", .type = KEY_TEXT});

static void open_definition(text *out, const char *prefix, const char *name)
{
    char buffer[200];
    text spelling = text_in(buffer, sizeof buffer);
    text_format(&spelling, "%s%s", prefix, name);
    json_open_object(out, buffer);
}

// Any name is valid, since another mod may define it. Those known now are offered for completion.
static void define_names(text *out, const rules *r, const section *s)
{
    open_definition(out, "name_in_", s->name);
    json_write_string(out, "type", "string");
    json_open_array(out, "examples");
    for (int32_t i = 1; !s->single && i <= rules_count(r, s); i++) {
        json_write_string(out, NULL, rules_name(r, s, i));
    }
    json_close_array(out);
    json_close_object(out);
}

static void define_section(text *out, const rules *r, const section *s)
{
    schema_parts parts = {{named_shape}, 1, .all_optional = s->single};
    for (int32_t i = 0; i < r->draft->section_count; i++) {
        if (r->draft->sections[i].index->section == s) {
            schema_add_part(&parts, r->draft->sections[i].section->shape);
        }
    }
    open_definition(out, "one_of_", s->name);
    if (s == &action_section) {
        json_write_raw(out, "allOf",
                       "[{\"$ref\":\"#/definitions/action\"},{\"required\":[\"name\"]}]");
    } else if (s == &new_town_section) {
        schema_put_reference(out, "", "scenario");
    } else {
        schema_put_object(out, &parts);
    }
    json_close_object(out);
}

// An object whose member `selector` says which other keys it takes.
typedef struct family {
    const char *name, *selector;
    size_t list_offset; // in a mechanism
    schema_parts (*parts_of)(const catalog *c, const void *descriptor);
} family;

static schema_parts action_parts(const catalog *c, const void *descriptor)
{
    (void)c;
    return (schema_parts){{action_common_shape, ((const action_kind *)descriptor)->shape},
                          .count = 2};
}

static schema_parts condition_parts(const catalog *c, const void *descriptor)
{
    (void)c;
    return (schema_parts){{condition_common_shape, ((const condition_kind *)descriptor)->shape},
                          .count = 2};
}

static schema_parts parts_of_command(const catalog *c, const command_kind *kind,
                                     const shape *common)
{
    schema_parts parts = {{common, kind->shape}, .count = 2};
    for (int32_t i = 0; kind->extra_keys_of && i < c->count; i++) {
        const mechanism *m = c->mechanisms[i];
        schema_add_part(&parts, kind->extra_keys_of == ENTITY_CREATURE ? m->creature_keys.shape
                                                                       : m->building_keys.shape);
    }
    return parts;
}

static schema_parts command_parts(const catalog *c, const void *descriptor)
{
    return parts_of_command(c, descriptor, command_common_shape);
}

static const family families[] = {
    {"action", "do", offsetof(mechanism, actions), action_parts},
    {"typed_condition", "type", offsetof(mechanism, conditions), condition_parts},
    {"command", "do", offsetof(mechanism, commands), command_parts},
};

// A host may register more, so these are examples and not the only choices.
static void put_descriptor_names(text *out, const catalog *c, size_t list_offset)
{
    const char *const *name;
    json_write_string(out, "type", "string");
    json_open_array(out, "examples");
    for (int32_t i = 0; i < c->count; i++) {
        for (size_t n = 0; (name = mechanism_descriptor(c->mechanisms[i], list_offset, n)); n++) {
            json_write_string(out, NULL, *name);
        }
    }
    json_close_array(out);
}

static void put_member_of_family(text *out, const catalog *c, const family *f,
                                 const char *const *descriptor)
{
    schema_parts parts = f->parts_of(c, descriptor);
    if (!parts.shapes[1]) {
        return;
    }
    json_open_object(out, NULL);
    json_open_object(out, "if");
    text_format(out, "\"required\":[\"%s\"],\"properties\":{\"%s\":{\"const\":\"%s\"}}",
                f->selector, f->selector, *descriptor);
    json_close_object(out);
    json_open_object(out, "then");
    schema_put_object(out, &parts);
    json_close_object(out);
    json_close_object(out);
}

static void define_family(text *out, const catalog *c, const family *f)
{
    const char *const *name;
    json_open_object(out, f->name);
    text_format(out, "\"type\":\"object\",\"required\":[\"%s\"]", f->selector);
    json_open_object(out, "properties");
    json_open_object(out, f->selector);
    put_descriptor_names(out, c, f->list_offset);
    json_close_object(out);
    json_close_object(out);
    json_open_array(out, "allOf");
    for (int32_t i = 0; i < c->count; i++) {
        for (size_t n = 0; (name = mechanism_descriptor(c->mechanisms[i], f->list_offset, n));
             n++) {
            put_member_of_family(out, c, f, name);
        }
    }
    json_close_array(out);
    json_close_object(out);
}

static void define_object(text *out, const char *name, schema_parts parts)
{
    json_open_object(out, name);
    schema_put_object(out, &parts);
    json_close_object(out);
}

#define KEY_GROUP(word)                                                                            \
    {                                                                                              \
        .name = (word), .type = KEY_CUSTOM, .read = read_conditions                                \
    }

// Without a "type", a condition is a group of others or else about a need.
static void define_condition(text *out, const catalog *c)
{
    static const key group_keys[] = {KEY_GROUP("not"), KEY_GROUP("any"), KEY_GROUP("all"), {0}};
    define_object(
        out, "group_condition",
        (schema_parts){{condition_common_shape, &(shape){.keys = group_keys}}, .count = 2});
    define_object(out, "need_condition", condition_parts(c, &need_condition));
    json_write_raw(out, "condition",
                   "{\"if\":{\"required\":[\"type\"]},"
                   "\"then\":{\"$ref\":\"#/definitions/typed_condition\"},"
                   "\"else\":{\"if\":{\"anyOf\":[{\"required\":[\"not\"]},{\"required\":[\"any\"]},"
                   "{\"required\":[\"all\"]}]},"
                   "\"then\":{\"$ref\":\"#/definitions/group_condition\"},"
                   "\"else\":{\"$ref\":\"#/definitions/need_condition\"}}}");
}

// Its other keys are the content's switches, to which a mod can add.
static void define_scenario(text *out, const rules *r)
{
    schema_parts parts = {{scenario_shape}, .count = 1};
    json_open_object(out, "scenario");
    schema_open_properties(out, &parts);
    for (int32_t i = 1; i <= rules_count(r, &switch_section); i++) {
        json_write_raw(out, rules_name(r, &switch_section, i), "{\"type\":\"boolean\"}");
    }
    schema_close_properties(out, &parts);
    json_close_object(out);
}

static void define_sections_file(text *out, const rules *r, const char *name, const shape *own)
{
    schema_parts parts = {{own}, .count = 1};
    json_open_object(out, name);
    schema_open_properties(out, &parts);
    for (int32_t i = 0; i < r->draft->section_count; i++) {
        const section *s = r->draft->sections[i].section;
        if (!s->extends) {
            json_open_object(out, s->name);
            schema_put_one_or_list(out, "one_of_", s->name);
            json_close_object(out);
        }
    }
    json_open_object(out, "patches");
    schema_put_one_or_list(out, "", "patch");
    json_close_object(out);
    json_write_raw(out, "renames",
                   "{\"type\":\"object\",\"additionalProperties\":{\"type\":\"object\","
                   "\"additionalProperties\":{\"type\":\"string\"}}}");
    json_write_raw(out, "translations",
                   "{\"type\":\"object\",\"additionalProperties\":{\"type\":\"object\","
                   "\"additionalProperties\":{\"type\":[\"string\",\"object\"],"
                   "\"additionalProperties\":{\"type\":\"string\"}}}}");
    schema_close_properties(out, &parts);
    json_close_object(out);
}

static void define_sections(text *out, const rules *r)
{
    for (int32_t i = 0; i < r->draft->section_count; i++) {
        const section *s = r->draft->sections[i].section;
        if (!s->extends) {
            define_names(out, r, s);
            define_section(out, r, s);
        }
    }
    json_open_object(out, "section");
    json_open_array(out, "enum");
    for (int32_t i = 0; i < r->draft->section_count; i++) {
        if (!r->draft->sections[i].section->extends) {
            json_write_string(out, NULL, r->draft->sections[i].section->name);
        }
    }
    json_close_array(out);
    json_close_object(out);
}

static void define_all(text *out, const rules *r)
{
    static const key plain_file_keys[] = {
        {.name = "format", .type = KEY_NUMBER, .min = 1, .max = CONTENT_FORMAT, .fallback = 1},
        {.name = "description", .type = KEY_TEXT},
        {0}};
    const catalog *c = r->context;
    define_sections(out, r);
    for (int32_t i = 0; i < COUNT_OF(families); i++) {
        define_family(out, c, &families[i]);
    }
    define_condition(out, c);
    define_object(out, "listed_place", parts_of_command(c, &place_command, command_entry_shape));
    define_object(out, "listed_spawn", parts_of_command(c, &spawn_command, command_entry_shape));
    define_object(out, "listed_paint", parts_of_command(c, &paint_command, command_entry_shape));
    define_object(out, "patch", (schema_parts){{&patch_shape}, .count = 1});
    define_scenario(out, r);
    define_sections_file(out, r, "content", &(shape){.keys = plain_file_keys});
    define_sections_file(out, r, "manifest", &manifest_shape);
    json_open_object(out, "job_kind");
    put_descriptor_names(out, c, offsetof(mechanism, jobs));
    json_close_object(out);
    json_open_object(out, "categories");
    schema_put_key(out, &(key){.type = KEY_WORDS, .words = category_words});
    json_close_object(out);
}

thorp_result thorp_rules_schema(const thorp_rules *set, const char *form, thorp_bytes *schema,
                                thorp_error *error)
{
    if (!set || !set->rules.finished || !form || !schema) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A schema needs finished rules, a form of file and a place to go.");
    }
    *schema = (thorp_bytes){0};
    bool is_whole =
        !strcmp(form, "content") || !strcmp(form, "manifest") || !strcmp(form, "scenario");
    if (!is_whole && !rules_section_named(&set->rules, form)) {
        return thorp_error_set(
            error, THORP_ERROR_NOT_FOUND,
            "There is no schema \"%s\"; ask for content, manifest, scenario, or a "
            "section such as goals.",
            form);
    }
    heap h = heap_make(&set->rules.heap.allocator);
    text out = {.heap = &h};
    json_open_object(&out, NULL);
    json_write_string(&out, "$schema", "http://json-schema.org/draft-07/schema#");
    text_format(&out, ",\"title\":\"Thorp %s\",\"allowComments\":true,\"allowTrailingCommas\":true",
                form);
    if (is_whole) {
        text_format(&out, ",\"allOf\":[{\"$ref\":\"#/definitions/%s\"}]", form);
    } else {
        schema_put_one_or_list(&out, "one_of_", form);
    }
    json_open_object(&out, "definitions");
    define_all(&out, &set->rules);
    json_close_object(&out);
    json_close_object(&out);
    thorp_result result = h.failed ? error_memory(error) : text_hand_over(&out, schema, error);
    text_free(&out);
    return result;
}
