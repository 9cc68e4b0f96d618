// `thorp blame`: says which mod set each value of a definition, and what it was before.
#include "common/folders.h"
#include "mods/given_rules.h"
#include "thorp/files.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 66 // deeper than content can nest
};

// The content as it stood after one mod. Both are NULL if it did not load by itself.
typedef struct layer {
    const char *mod; // its path
    thorp_rules *rules;
    const thorp_json *definition;
} layer;

typedef struct inquiry {
    layer *layers; // the stock content, then one for each mod
    size_t count;
    const char *field; // only this and what is below it, or NULL
    bool as_json;
    int printed;
    // The way from the definition down to the value in hand: a key, or NULL and a position.
    const char *keys[MOST_DEPTH];
    int32_t positions[MOST_DEPTH];
    int depth;
} inquiry;

static bool lies_in(const char *file, const char *mod)
{
    size_t length = mod ? strlen(mod) : 0;
    return length > 0 && strncmp(file, mod, length) == 0 &&
           (!file[length] || file[length] == '/' || is_separator(mod[length - 1]));
}

// A mod goes by its manifest's name, or else by its path. The caller frees it.
static char *mod_that_wrote(const inquiry *q, const thorp_json *value)
{
    const char *mod = NULL;
    for (size_t i = 0; i < q->count; i++) {
        const char *path = q->layers[i].mod;
        if (lies_in(thorp_json_file(value), path) && (!mod || strlen(path) > strlen(mod))) {
            mod = path;
        }
    }
    char *path = format_string("%s/mod.json", mod ? mod : "");
    thorp_bytes bytes = {0};
    thorp_json *manifest = NULL;
    if (mod && thorp_file_read(path, THORP_MAX_CONTENT_FILE, &bytes, NULL) == THORP_OK) {
        thorp_json_parse(NULL, path, bytes.data, bytes.size, &manifest, NULL);
    }
    const char *given = thorp_json_text(thorp_json_get(manifest, "name"));
    char *name = format_string("%s", given ? given : mod ? mod : "?");
    thorp_json_destroy(manifest);
    thorp_bytes_free(&bytes);
    free(path);
    return name;
}

static const thorp_json *same_place_in(const inquiry *q, const thorp_json *definition)
{
    for (int i = 0; i < q->depth; i++) {
        bool in_list = thorp_json_type(definition) == THORP_JSON_ARRAY;
        definition = q->keys[i] ? thorp_json_get(definition, q->keys[i])
                     : in_list  ? thorp_json_at(definition, q->positions[i])
                                : NULL;
    }
    return definition;
}

static bool same_writing(const thorp_json *a, const thorp_json *b)
{
    return strcmp(thorp_json_file(a), thorp_json_file(b)) == 0 &&
           thorp_json_line(a) == thorp_json_line(b) && thorp_json_column(a) == thorp_json_column(b);
}

// For people, a line that starts with `lead`; in JSON, members.
static void print_writing(const inquiry *q, const char *lead, const thorp_json *value)
{
    char *mod = mod_that_wrote(q, value);
    char *spelling = json_as_text(value);
    if (q->as_json) {
        printf("\"value\":%s,\"mod\":", spelling);
        print_json_string(stdout, mod);
        fputs(",\"file\":", stdout);
        print_json_string(stdout, thorp_json_file(value));
        printf(",\"line\":%d", thorp_json_line(value));
    } else {
        print_line(stdout, "%s%s  (%s, %s:%d)", lead, spelling, mod, thorp_json_file(value),
                   thorp_json_line(value));
    }
    free(spelling);
    free(mod);
}

static void print_earlier(const inquiry *q, const thorp_json *later)
{
    const char *separator = "";
    for (size_t i = q->count - 1; i-- > 0;) {
        const thorp_json *value = same_place_in(q, q->layers[i].definition);
        if (value && !same_writing(value, later)) {
            printf("%s%s", separator, q->as_json ? "{" : "");
            print_writing(q, "    was ", value);
            fputs(q->as_json ? "}" : "", stdout);
            separator = q->as_json ? "," : "";
            later = value;
        }
    }
}

static void print_value(inquiry *q, const char *field, const thorp_json *value)
{
    char *lead = format_string("%s = ", field);
    if (q->as_json) {
        printf("%s{\"field\":", q->printed ? "," : "");
        print_json_string(stdout, field);
        putchar(',');
    }
    print_writing(q, lead, value);
    fputs(q->as_json ? ",\"earlier\":[" : "", stdout);
    print_earlier(q, value);
    fputs(q->as_json ? "]}" : "", stdout);
    q->printed++;
    free(lead);
}

static bool is_asked_for(const inquiry *q, const char *field)
{
    size_t length = q->field ? strlen(q->field) : 0;
    return !q->field ||
           (strncmp(field, q->field, length) == 0 && (!field[length] || field[length] == '.'));
}

// Fields are spelt as a patch spells them.
static void print_below(inquiry *q, const char *field, const thorp_json *value)
{
    if (q->depth > 0 && thorp_json_count(value) == 0 && is_asked_for(q, field)) {
        print_value(q, field, value);
    }
    for (int32_t i = 0; i < thorp_json_count(value) && q->depth < MOST_DEPTH; i++) {
        const thorp_json *part = thorp_json_at(value, i);
        const char *key = thorp_json_type(value) == THORP_JSON_OBJECT ? thorp_json_key(part) : NULL;
        const char *dot = q->depth ? "." : "";
        char *below =
            key ? format_string("%s%s%s", field, dot, key) : format_string("%s%s%d", field, dot, i);
        q->keys[q->depth] = key;
        q->positions[q->depth++] = i;
        print_below(q, below, part);
        q->depth--;
        free(below);
    }
}

static int load_layers(inquiry *q, rules_recipe recipe, const char *stock)
{
    const char *const *mods = recipe.mods;
    q->count = recipe.mod_count + 1;
    q->layers = allocate(q->count, sizeof *q->layers);
    int status = load_rules(&recipe, NULL, &q->layers[recipe.mod_count].rules);
    for (size_t i = 0; i < q->count; i++) {
        findings unheard = {0};
        q->layers[i].mod = i ? mods[i - 1] : stock;
        recipe.mod_count = i;
        if (status == STATUS_OK && i + 1 < q->count) {
            status = gather_rules(&recipe, &unheard, &q->layers[i].rules);
        }
        findings_free(&unheard);
    }
    return status;
}

// A section that is one object has a single definition, which goes by the section's name.
static int find_definitions(inquiry *q, const arguments *given)
{
    const thorp_rules *last = q->layers[q->count - 1].rules;
    const char *section = given->operands[0];
    const char *first = thorp_rules_name(last, section, 1);
    if (!first) {
        return complain("there is no section \"%s\" with anything in it", section);
    }
    bool single = strcmp(first, section) == 0;
    int field_at = single ? 1 : 2;
    if (given->operand_count < field_at || given->operand_count > field_at + 1) {
        return complain(single ? "%s is one object, so only a field can follow it"
                               : "name one of the %s, such as \"%s\"",
                        section, first);
    }
    const char *name = single ? section : given->operands[1];
    q->field = given->operand_count > field_at ? given->operands[field_at] : NULL;
    for (size_t i = 0; i < q->count; i++) {
        const thorp_rules *rules = q->layers[i].rules;
        q->layers[i].definition =
            thorp_rules_json(rules, section, thorp_rules_find(rules, section, name));
    }
    return find_definition(last, section, name) ? STATUS_OK : STATUS_BAD_INPUT;
}

static int blame(const arguments *given)
{
    inquiry q = {.as_json = option_given(given, "--json")};
    rules_recipe recipe = given_recipe(given);
    thorp_bytes stock = find_stock_content();
    int status = load_layers(&q, recipe, stock.data);
    status = status == STATUS_OK ? find_definitions(&q, given) : status;
    if (status == STATUS_OK) {
        fputs(q.as_json ? "{\"values\":[" : "", stdout);
        print_below(&q, "", q.layers[q.count - 1].definition);
        if (q.as_json) {
            puts("]}");
        } else if (q.printed == 0) {
            print_line(stdout, "No mod sets %s.", q.field ? q.field : "any of it");
        }
    }
    for (size_t i = 0; i < q.count; i++) {
        thorp_rules_destroy(q.layers[i].rules);
    }
    free(q.layers);
    thorp_bytes_free(&stock);
    given_recipe_free(&recipe);
    return status;
}

const command blame_command = {
    .name = "blame",
    .summary = "say which mod set each value of a definition",
    .operands = "SECTION [NAME] [FIELD]",
    .least_operands = 1,
    .most_operands = 3,
    .options = (const option[]){CONTENT_OPTIONS,
                                {"--json", NULL, "print one JSON object"},
                                {NULL, NULL, NULL}},
    .details =
        "Each value comes with its mod, file and line, and with what earlier mods had there.\n"
        "A section that is one object, such as calendar, takes no NAME.\n",
    .examples = "  thorp blame buildings wall --mod cheap_walls\n"
                "  thorp blame kinds citizen needs --mod thirst --mod mushrooms\n",
    .run = blame,
};
