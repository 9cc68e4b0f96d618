// Turns `--set KEY=V1,V2` into one set of rules for each combination of values.
#include "sweep/sweep.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_VARIANTS = 4096
};

static const char patch_name[] = "--set";

typedef struct setting {
    char *key;
    char *target;  // the start of a patch, up to its value
    char **values; // compact JSON
    size_t count;
} setting;

// Commas inside brackets or quotes belong to the value.
static size_t value_length(const char *text)
{
    size_t length = 0;
    bool quoted = false;
    for (int depth = 0; text[length] && (quoted || depth > 0 || text[length] != ','); length++) {
        char c = text[length];
        length += quoted && c == '\\' && text[length + 1];
        quoted = quoted != (c == '"');
        depth += !quoted && (c == '[' || c == '{');
        depth -= !quoted && (c == ']' || c == '}');
    }
    return length;
}

// A word that is not JSON is a name, so that the shell needs no quotes inside quotes.
static char *value_as_json(const char *text, size_t length)
{
    char *word = format_string("%.*s", (int)length, text);
    char *json = NULL;
    size_t size = 0;
    FILE *stream = text_open(&json, &size);
    thorp_json *value = NULL;
    if (thorp_json_parse(NULL, patch_name, word, length, &value, NULL) == THORP_OK) {
        print_json(stream, value);
    } else {
        print_json_string(stream, word);
    }
    text_close(stream);
    thorp_json_destroy(value);
    free(word);
    return json;
}

static int read_values(setting *s, const char *text)
{
    for (bool more = true; more;) {
        text += strspn(text, " ");
        size_t length = value_length(text);
        if (length == 0) {
            return complain("--set %s has an empty value", s->key);
        }
        s->values = make_room(s->values, s->count, sizeof *s->values);
        s->values[s->count++] = value_as_json(text, length);
        for (size_t i = 0; i + 1 < s->count; i++) {
            if (strcmp(s->values[i], s->values[s->count - 1]) == 0) {
                return complain("--set %s has the value %s twice", s->key, s->values[i]);
            }
        }
        more = text[length] != '\0';
        text += length + more;
    }
    return STATUS_OK;
}

// The dot that ends the definition's name, which may itself hold dots; NULL if no field follows.
// For an unknown name it is the first one, and the patch's diagnostic suggests the nearest name.
static char *end_of_name(const thorp_rules *rules, const char *section, char *rest)
{
    char *end = strchr(rest, '.');
    for (char *dot = end; dot; dot = strchr(dot + 1, '.')) {
        *dot = '\0';
        end = thorp_rules_find(rules, section, rest) ? dot : end;
        *dot = '.';
    }
    return end;
}

// Cuts `path`, a copy of the key, into its parts.
static char *patch_target(const thorp_rules *rules, char *path)
{
    char *field = strchr(path, '.');
    if (!field) {
        return NULL;
    }
    *field++ = '\0';
    const thorp_json *first = thorp_rules_json(rules, path, 1);
    bool has_names = thorp_rules_count(rules, path) > 1 || thorp_json_get(first, "name");
    char *end = has_names ? end_of_name(rules, path, field) : NULL;
    if (has_names && !end) {
        return NULL;
    }
    char *target = NULL;
    size_t size = 0;
    FILE *stream = text_open(&target, &size);
    fputs("{\"section\":", stream);
    print_json_string(stream, path);
    if (end) {
        *end = '\0';
        fputs(",\"name\":", stream);
        print_json_string(stream, field);
    }
    fputs(",\"field\":", stream);
    print_json_string(stream, end ? end + 1 : field);
    fputs(",\"set\":", stream);
    text_close(stream);
    return target;
}

// Why no run of this sweep would read the key's section, or NULL.
static const char *why_unread(const char *key, const scenario *played)
{
    if (strncmp(key, "interface.", strlen("interface.")) == 0) {
        return "only the game reads that section";
    }
    if (played->path && strncmp(key, "new_town.", strlen("new_town.")) == 0) {
        return "the scenario takes the place of that section";
    }
    if (played->path && !played->steward && strncmp(key, "steward.", strlen("steward.")) == 0) {
        return "the steward plays a scenario only if it has \"steward\": true";
    }
    return NULL;
}

static int read_setting(setting *s, const thorp_rules *rules, const scenario *played,
                        const char *text)
{
    const char *equals = strchr(text, '=');
    s->key = format_string("%.*s", (int)strcspn(text, "="), text);
    char *path = format_string("%s", s->key);
    s->target = patch_target(rules, path);
    free(path);
    if (!equals || !s->target) {
        return complain("--set needs SECTION.NAME.FIELD=V1,V2, such as "
                        "buildings.barn.cost.log=20,40, not \"%s\"",
                        text);
    }
    const char *unread = why_unread(s->key, played);
    return unread ? complain("--set %s has no effect: %s", s->key, unread)
                  : read_values(s, equals + 1);
}

// Names combination `index`, in which the last setting varies fastest, and returns its patches.
static char *combine(variant *v, size_t index, size_t total, const setting *settings, size_t count)
{
    char *patch = NULL;
    size_t sizes[3];
    FILE *patches = text_open(&patch, &sizes[0]);
    FILE *object = text_open(&v->settings, &sizes[1]);
    FILE *label = text_open(&v->label, &sizes[2]);
    fputs("{\"patches\":[", patches);
    fputc('{', object);
    for (size_t i = 0; i < count; i++) {
        total /= settings[i].count;
        const char *value = settings[i].values[index / total % settings[i].count];
        fprintf(patches, "%s%s%s}", i ? "," : "", settings[i].target, value);
        fputs(i ? "," : "", object);
        print_json_string(object, settings[i].key);
        fprintf(object, ":%s", value);
        fprintf(label, "%s%s=%s", i ? ", " : "", settings[i].key, value);
    }
    fputs("]}", patches);
    fputc('}', object);
    fputs(count ? "" : "unchanged content", label);
    text_close(patches);
    text_close(object);
    text_close(label);
    return patch;
}

// Even a warning about a setting stops the sweep, since a mistyped key would vary nothing.
static int load_variant(const sweep *s, variant *v, const char *patch)
{
    findings found = {0};
    rules_recipe recipe = s->setup.recipe;
    recipe.patch = patch;
    recipe.patch_name = patch_name;
    int status = gather_rules(&recipe, &found, &v->rules);
    for (size_t i = 0; i < found.count; i++) {
        const finding *f = &found.items[i];
        if (strcmp(f->file, patch_name) == 0) {
            status = complain("with %s: %s", v->label, f->message);
        } else if (f->is_error) {
            status = complain("with %s: %s:%d:%d: %s", v->label, f->file, f->line, f->column,
                              f->message);
        }
    }
    findings_free(&found);
    return status == STATUS_OK ? sweep_find_last_tick(s, v) : status;
}

static int load_variants(sweep *s, const setting *settings, size_t count)
{
    size_t total = 1;
    for (size_t i = 0; i < count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(settings[earlier].key, settings[i].key) == 0) {
                return complain("--set names %s twice; list its values once", settings[i].key);
            }
        }
        total *= settings[i].count;
        if (total > MOST_VARIANTS) {
            return complain("--set gives more than %d combinations of values", MOST_VARIANTS);
        }
    }
    s->variants = allocate(total, sizeof *s->variants);
    int status = STATUS_OK;
    while (status == STATUS_OK && s->variant_count < total) {
        variant *v = &s->variants[s->variant_count];
        char *patch = combine(v, s->variant_count++, total, settings, count);
        status = load_variant(s, v, count ? patch : NULL);
        free(patch);
    }
    return status;
}

int sweep_make_variants(sweep *s)
{
    thorp_rules *unchanged = NULL;
    int status = load_rules(&s->setup.recipe, &s->setup.found, &unchanged);
    setting *settings = allocate((size_t)s->given->option_count, sizeof *settings);
    size_t count = 0;
    for (int i = 0; status == STATUS_OK && option_text_at(s->given, "--set", i); i++) {
        status = read_setting(&settings[count++], unchanged, &s->setup.scenario,
                              option_text_at(s->given, "--set", i));
    }
    sweep_identify(s, unchanged);
    thorp_rules_destroy(unchanged);
    if (status == STATUS_OK) {
        status = load_variants(s, settings, count);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < settings[i].count; j++) {
            free(settings[i].values[j]);
        }
        free(settings[i].values);
        free(settings[i].target);
        free(settings[i].key);
    }
    free(settings);
    return status;
}
