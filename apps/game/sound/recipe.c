// Reads and checks a sound's description, by one table of keys for each kind of object.
#include "sound/recipe.h"
#include "support/json.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Seconds of single tones that one sound may take to make, which is about a second of work.
#define MOST_WORK 1000.0F

typedef struct field field;
typedef bool (*field_reader)(const field *f, const thorp_json *value, void *out,
                             thorp_error *error);

struct field {
    const char *key;
    size_t offset;
    field_reader read;
    float least, most;
};

#define FIELD(type, member, ...)                                                                   \
    {                                                                                              \
        .key = #member, .offset = offsetof(type, member), .read = __VA_ARGS__                      \
    }
#define BETWEEN(low, high) .least = (low), .most = (high)

THORP_FORMAT(3)
static bool refuse(const thorp_json *place, thorp_error *error, const char *format, ...)
{
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    thorp_error_set(error, THORP_ERROR_CONTENT, "%.*s:%d:%d: error: %s", 250,
                    thorp_json_file(place), thorp_json_line(place), thorp_json_column(place),
                    cause);
    return false;
}

static bool is(const thorp_json *value, int32_t type)
{
    return thorp_json_type(value) == type;
}

static float number_of(const thorp_json *value)
{
    return (float)((double)thorp_json_scaled(value, 1000000, INT64_MAX) / 1e6);
}

static bool read_number(const field *f, const thorp_json *value, void *out, thorp_error *error)
{
    float number = number_of(value);
    if (!is(value, THORP_JSON_NUMBER) || number < f->least || number > f->most) {
        return refuse(value, error, "\"%s\" takes a number from %g to %g", f->key, (double)f->least,
                      (double)f->most);
    }
    *(float *)out = number;
    return true;
}

static bool read_numbers(const field *f, const thorp_json *value, void *out, thorp_error *error)
{
    number_list *list = out;
    list->count = listed_count(value);
    if (list->count < 1 || list->count > RECIPE_MOST_NUMBERS) {
        return refuse(value, error, "\"%s\" takes 1 to %d numbers", f->key, RECIPE_MOST_NUMBERS);
    }
    for (int32_t i = 0; i < list->count; i++) {
        if (!read_number(f, listed_at(value, i), &list->at[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_span(const field *f, const thorp_json *value, void *out, thorp_error *error)
{
    number_list list = {0};
    if (!read_numbers(f, value, &list, error)) {
        return false;
    }
    if (list.count > 2 || list.at[0] > list.at[list.count - 1]) {
        return refuse(value, error, "\"%s\" takes one number, or [least, most]", f->key);
    }
    *(span *)out = (span){list.at[0], list.at[list.count - 1]};
    return true;
}

static bool is_flag(const thorp_json *value)
{
    return is(value, THORP_JSON_TRUE) || is(value, THORP_JSON_FALSE);
}

static bool read_flag(const field *f, const thorp_json *value, void *out, thorp_error *error)
{
    *(bool *)out = is(value, THORP_JSON_TRUE);
    return is_flag(value) || refuse(value, error, "\"%s\" takes true or false", f->key);
}

static bool read_name(const field *f, const thorp_json *value, void *out, thorp_error *error)
{
    *(const char **)out = thorp_json_text(value);
    return is(value, THORP_JSON_STRING) ||
           refuse(value, error, "\"%s\" takes a name in quotes", f->key);
}

static bool read_names(const field *f, const thorp_json *value, void *out, thorp_error *error)
{
    for (int32_t i = 0; i < listed_count(value); i++) {
        const char *name = NULL;
        if (!read_name(f, listed_at(value, i), &name, error)) {
            return false;
        }
    }
    *(const thorp_json **)out = value;
    return true;
}

static bool read_channel(const field *f, const thorp_json *value, void *out, thorp_error *error)
{
    static const char *const names[CHANNEL_COUNT] = {"effects", "ambient", "music"};
    for (sound_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (is(value, THORP_JSON_STRING) && strcmp(thorp_json_text(value), names[channel]) == 0) {
            *(sound_channel *)out = channel;
            return true;
        }
    }
    return refuse(value, error, "\"%s\" takes \"effects\", \"ambient\" or \"music\"", f->key);
}

static bool read_when(const field *f, const thorp_json *value, void *out, thorp_error *error)
{
    if (!is(value, THORP_JSON_OBJECT)) {
        return refuse(value, error, "\"%s\" takes an object of statuses and attributes", f->key);
    }
    for (int32_t i = 0; i < thorp_json_count(value); i++) {
        const thorp_json *member = thorp_json_at(value, i);
        field attribute = {.key = thorp_json_key(member), BETWEEN(-1e9F, 1e9F)};
        span bounds;
        if (!is_flag(member) && !read_span(&attribute, member, &bounds, error)) {
            return false;
        }
    }
    *(const thorp_json **)out = value;
    return true;
}

static bool read_object(const field *fields, const thorp_json *object, void *out,
                        thorp_error *error)
{
    if (!is(object, THORP_JSON_OBJECT)) {
        return refuse(object, error, "expected an object in { }");
    }
    for (int32_t i = 0; i < thorp_json_count(object); i++) {
        const thorp_json *member = thorp_json_at(object, i);
        const char *key = thorp_json_key(member);
        if (is(member, THORP_JSON_NULL) || strncmp(key, "x-", 2) == 0) {
            continue;
        }
        const field *f = fields;
        while (f->key && strcmp(f->key, key) != 0) {
            f++;
        }
        if (!f->key) {
            return refuse(member, error, "unknown key \"%s\"", key);
        }
        if (!f->read(f, member, (char *)out + f->offset, error)) {
            return false;
        }
    }
    return true;
}

static bool read_layer(const thorp_json *value, sound_layer *layer, thorp_error *error)
{
    static const field fields[] = {
        FIELD(sound_layer, tone, read_span, BETWEEN(20, 12000)),
        FIELD(sound_layer, noise, read_span, BETWEEN(20, 12000)),
        FIELD(sound_layer, narrow, read_number, BETWEEN(0.3F, 50)),
        FIELD(sound_layer, glide, read_numbers, BETWEEN(0.1F, 10)),
        FIELD(sound_layer, partials, read_numbers, BETWEEN(0.1F, 32)),
        FIELD(sound_layer, strengths, read_numbers, BETWEEN(0, 1)),
        FIELD(sound_layer, level, read_span, BETWEEN(0, 1)),
        FIELD(sound_layer, at, read_span, BETWEEN(0, 30)),
        FIELD(sound_layer, length, read_span, BETWEEN(0.002F, 40)),
        FIELD(sound_layer, gap, read_span, BETWEEN(0.001F, 30)),
        FIELD(sound_layer, attack, read_number, BETWEEN(0.0005F, 30)),
        FIELD(sound_layer, decay, read_number, BETWEEN(0.001F, 30)),
        FIELD(sound_layer, release, read_number, BETWEEN(0.0005F, 30)),
        FIELD(sound_layer, count, read_number, BETWEEN(1, 5000)),
        FIELD(sound_layer, wobble, read_number, BETWEEN(0, 200)),
        FIELD(sound_layer, vibrato, read_number, BETWEEN(0, 0.5F)),
        FIELD(sound_layer, tremolo, read_number, BETWEEN(0, 1)),
        {0},
    };
    const number_list one = {{1}, 1};
    *layer = (sound_layer){.narrow = 1, .glide = one, .partials = one, .level = {1, 1}};
    layer->attack = 0.002F;
    layer->release = 0.01F;
    layer->count = 1;
    if (!read_object(fields, value, layer, error)) {
        return false;
    }
    if ((layer->tone.low > 0) == (layer->noise.low > 0)) {
        return refuse(value, error, "a layer needs either \"tone\" or \"noise\"");
    }
    if (layer->length.high <= 0) {
        float faded = layer->attack + 7 * layer->decay;
        layer->length = (span){faded, faded};
        return layer->decay > 0 || refuse(value, error, "a layer needs \"length\" or \"decay\"");
    }
    return true;
}

// `out` is the whole recipe.
static bool read_layers(const field *f, const thorp_json *value, void *out, thorp_error *error)
{
    recipe *r = out;
    r->layer_count = listed_count(value);
    if (r->layer_count > RECIPE_MOST_LAYERS) {
        return refuse(value, error, "\"%s\" takes at most %d layers", f->key, RECIPE_MOST_LAYERS);
    }
    for (int32_t i = 0; i < r->layer_count; i++) {
        if (!read_layer(listed_at(value, i), &r->layers[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_tune(const field *f, const thorp_json *value, void *out, thorp_error *error)
{
    static const field fields[] = {
        FIELD(sound_tune, lead, read_name),
        FIELD(sound_tune, backing, read_name),
        FIELD(sound_tune, bass, read_name),
        FIELD(sound_tune, tempo, read_number, BETWEEN(30, 200)),
        FIELD(sound_tune, beats, read_number, BETWEEN(2, 4)),
        FIELD(sound_tune, key, read_number, BETWEEN(-12, 12)),
        FIELD(sound_tune, scale, read_numbers, BETWEEN(0, 12)),
        FIELD(sound_tune, chords, read_numbers, BETWEEN(1, 12)),
        {0},
    };
    sound_tune *tune = out;
    *tune = (sound_tune){.tempo = 70, .beats = 4, .scale = {{0, 2, 4, 5, 7, 9, 11}, 7}};
    return read_object(fields, value, tune, error) &&
           (tune->chords.count > 0 || refuse(value, error, "\"%s\" needs \"chords\"", f->key));
}

static float work_of(const recipe *r)
{
    float work = 0;
    for (int32_t i = 0; i < r->layer_count; i++) {
        const sound_layer *layer = &r->layers[i];
        work += layer->count * layer->length.high * (float)layer->partials.count;
    }
    return work * r->takes;
}

bool recipe_read(const thorp_json *description, recipe *out, thorp_error *error)
{
    static const field fields[] = {
        FIELD(recipe, channel, read_channel),
        FIELD(recipe, volume, read_number, BETWEEN(0, 100)),
        FIELD(recipe, seconds, read_number, BETWEEN(0.01F, 30)),
        FIELD(recipe, takes, read_number, BETWEEN(1, RECIPE_MOST_TAKES)),
        FIELD(recipe, detune, read_number, BETWEEN(0, 12)),
        FIELD(recipe, loop, read_flag),
        FIELD(recipe, everywhere, read_flag),
        FIELD(recipe, every, read_span, BETWEEN(0.1F, 3600)),
        FIELD(recipe, when, read_when),
        FIELD(recipe, events, read_names),
        FIELD(recipe, named, read_names),
        FIELD(recipe, details, read_names),
        FIELD(recipe, animations, read_names),
        FIELD(recipe, professions, read_names),
        FIELD(recipe, kinds, read_names),
        FIELD(recipe, buildings, read_names),
        FIELD(recipe, terrain, read_names),
        FIELD(recipe, status, read_name),
        FIELD(recipe, tune, read_tune),
        {.key = "layers", .read = read_layers},
        {0},
    };
    *out = (recipe){.volume = 50, .seconds = 1, .takes = 1};
    if (description && !read_object(fields, description, out, error)) {
        return false;
    }
    if (out->tune.chords.count > 0) {
        out->channel = CHANNEL_MUSIC;
    }
    return work_of(out) <= MOST_WORK ||
           refuse(description, error, "this would take too long to make; lower a \"count\"");
}

bool recipe_allows(const thorp_json *names, const char *name)
{
    return !names || listed_has(names, name);
}

static bool check_name(const thorp_rules *rules, const char *section, const char *name,
                       const thorp_json *place, thorp_error *error)
{
    return thorp_rules_find(rules, section, name) ||
           refuse(place, error, "there is no \"%.100s\" in %s", name, section);
}

bool recipe_check_names(const recipe *r, const thorp_rules *rules, thorp_error *error)
{
    static const char *const sections[] = {"animations", "professions", "kinds", "buildings",
                                           "terrain"};
    for (size_t s = 0; s < sizeof sections / sizeof *sections; s++) {
        const thorp_json *names = thorp_json_get(r->description, sections[s]);
        for (int32_t i = 0; names && i < listed_count(names); i++) {
            const thorp_json *name = listed_at(names, i);
            if (!check_name(rules, sections[s], thorp_json_text(name), name, error)) {
                return false;
            }
        }
    }
    for (int32_t i = 0; i < thorp_json_count(r->when); i++) {
        const thorp_json *condition = thorp_json_at(r->when, i);
        if (!check_name(rules, is_flag(condition) ? "statuses" : "attributes",
                        thorp_json_key(condition), condition, error)) {
            return false;
        }
    }
    return !r->status || check_name(rules, "statuses", r->status,
                                    thorp_json_get(r->description, "status"), error);
}

span recipe_bounds(const thorp_json *pair)
{
    return (span){number_of(listed_at(pair, 0)),
                  number_of(listed_at(pair, listed_count(pair) - 1))};
}
