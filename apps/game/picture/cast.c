#include "picture/cast.h"

#include "picture/numbers.h"
#include "picture/places.h"
#include "support/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct casting {
    art *art;
    const thorp_rules *rules;
    const char *section;
    int32_t index;
} casting;

static const char *name_of(casting k)
{
    return thorp_rules_name(k.rules, k.section, k.index);
}

static const thorp_json *def_of(casting k)
{
    return thorp_rules_resolved(k.rules, k.section, k.index);
}

static const drawing *found(casting k, const char *folder, const char *variant)
{
    return art_find(k.art, folder, name_of(k), variant);
}

static const drawing *found_or_invented(casting k, const char *folder)
{
    return art_find_or_invent(k.art, folder, name_of(k), (SDL_Point){0});
}

static float number_of(const drawing *d, const char *name, double fallback, double low, double high)
{
    return (float)bounded(d ? drawing_number(d, name, fallback) : fallback, low, high);
}

static void cast_terrain(casting k, void *out)
{
    const drawing *d = found_or_invented(k, "terrain");
    if (!d) {
        return;
    }
    char over[256];
    slice name = svg_attribute(d->root, "data-over");
    snprintf(over, sizeof over, "%.*s", (int)(name.end - name.start), name.start ? name.start : "");
    terrain_look *look = out;
    *look = (terrain_look){
        .texture = d,
        .detail = found(k, "terrain", "detail"),
        .upright = found(k, "terrain", "upright"),
        .life = found(k, "terrain", "life"),
        .steps = found(k, "terrain", "steps"),
        .is_solid = member_is_true(def_of(k), "blocks") && !drawing_colour(d, "data-deep"),
        .layer = drawing_number(d, "data-layer", 25) + k.index / 1024.0,
        .over = thorp_rules_find(k.rules, "terrain", over),
        .rough = number_of(d, "data-rough", 0.2, 0, 1),
        .soft = number_of(d, "data-soft", 0.1, 0, 1),
        .spread = number_of(d, "data-spread", 0.05, -0.3, 0.3),
        .smooth = number_of(d, "data-smooth", 0, 0, 1),
        .height = number_of(d, "data-height", 0, -4, 4),
        .rim_width = number_of(d, "data-rim-width", 0.1, 0, 0.4),
        .rim = drawing_colour(d, "data-rim"),
        .deep = drawing_colour(d, "data-deep"),
        .patches = drawing_colour(d, "data-patches"),
    };
    look->detail_share = number_of(look->detail, "data-share", 1, 0, 1);
    look->upright_share = number_of(look->upright, "data-share", 1, 0, 1);
    look->life_share = number_of(look->life, "data-share", 1, 0, 1);
}

static void cast_building(casting k, void *out)
{
    static const char *const sides[] = {NULL, "west", "north", "east"};
    building_look *b = out;
    thorp_cell size = member_cell(def_of(k), "size");
    thorp_cell largest = member_cell(def_of(k), "largest");
    b->views[0] = art_find_or_invent(k.art, "buildings", name_of(k), (SDL_Point){size.x, size.y});
    for (int turns = 1; turns < 4; turns++) {
        b->views[turns] = found(k, "buildings", sides[turns]);
    }
    b->walkable = member_is_true(def_of(k), "walkable");
    b->has_door = member_is_true(def_of(k), "door");
    b->plot = b->walkable && (largest.x > size.x || largest.y > size.y)
                  ? found_or_invented(k, "plots")
                  : found(k, "plots", NULL);
    b->joins = size.x == 1 && size.y == 1;
    b->shows_goods = thorp_json_type(art_look(k.art, "shows_goods", name_of(k))) == THORP_JSON_TRUE;
    b->capacity = member_number(thorp_json_get(def_of(k), "storage"), "capacity");
}

static void cast_structure(casting k, void *out)
{
    *(const drawing **)out = found_or_invented(k, "structures");
}

static void cast_item(casting k, void *out)
{
    *(item_look *)out = (item_look){found_or_invented(k, "items"), found(k, "heaps", NULL),
                                    word_of("tool", name_of(k)), word_of("item", name_of(k)),
                                    member_number(def_of(k), "weight")};
}

static void cast_crop(casting k, void *out)
{
    const char *does = member_text(def_of(k), "does");
    const char *like = !does                       ? NULL
                       : strcmp(does, "farm") == 0 ? "crops"
                       : strcmp(does, "herd") == 0 ? "kinds"
                                                   : NULL;
    const drawing *d = like ? found(k, "crops", NULL) : NULL;
    d = d || !like ? d : found_or_invented(k, like);
    *(crop_look *)out = (crop_look){d, (int)member_number(def_of(k), "plot_side"),
                                    d && slice_is(svg_attribute(d->root, "data-per"), "plot")};
}

static void cast_plant(casting k, void *out)
{
    const drawing *d = found_or_invented(k, "plants");
    *(plant_look *)out = (plant_look){d, number_of(d, "data-seedling", 0.5, 0.1, 1)};
}

// Townsfolk without art look like the first kind.
static void cast_kind(casting k, void *out)
{
    double pace = pace_of(k.rules, k.index);
    if (member_is_true(def_of(k), "townsfolk") && !found(k, "kinds", NULL)) {
        k.index = 1;
    }
    *(kind_look *)out = (kind_look){found_or_invented(k, "kinds"), pace};
}

static void cast_stage(casting k, void *out)
{
    *(word *)out = word_of("stage", name_of(k));
}

static void cast_profession(casting k, void *out)
{
    *(word *)out = word_of("profession", name_of(k));
}

static void *cast_section(art *a, const thorp_rules *rules, const char *section, size_t size,
                          void (*fill)(casting, void *))
{
    int32_t count = thorp_rules_count(rules, strcmp(section, "items") == 0 ? "goods" : section);
    char *all = calloc((size_t)count + 1, size);
    for (int32_t i = 1; all && i <= count; i++) {
        fill((casting){a, rules, section, i}, all + (size_t)i * size);
    }
    return all;
}

static void name_words(word *out, const char *names)
{
    slice rest = {names, names + strlen(names)};
    for (slice name; slice_next(&rest, " ", &name);) {
        *out++ = word_in(name);
    }
}

static vocabulary make_vocabulary(void)
{
#define WORD(name) .name = word_of(NULL, #name)
    vocabulary v = {WORD(snow),  WORD(ripe),     WORD(reaped), WORD(regrowing), WORD(inner),
                    WORD(front), WORD(back),     WORD(side),   WORD(walking),   WORD(busy),
                    WORD(laden), WORD(tool),     WORD(old),    WORD(female),    WORD(blink),
                    WORD(dark),  WORD(portrait), WORD(up),     WORD(down),      WORD(lit)};
#undef WORD
    name_words(v.seasons, "spring summer autumn winter");
    name_words(v.sides, "north east south west");
    name_words(v.shores, "shore:north shore:east shore:south shore:west");
    name_words(v.faces, "open:north open:east open:south open:west");
    name_words(v.growth, "growth:0 growth:1 growth:2 growth:3");
    name_words(v.amounts, "amount:1 amount:2 amount:3");
    return v;
}

static int32_t named_by(const thorp_rules *rules, const char *section, const thorp_json *name)
{
    return thorp_json_text(name) ? thorp_rules_find(rules, section, thorp_json_text(name)) : 0;
}

static void cast_signs(cast *c, art *a)
{
    static const char *const effects[EFFECT_COUNT] = {"smoke",    "fire",    "site",  "scaffold",
                                                      "doorstep", "gate",    "grave", "crate",
                                                      "badge",    "pointer", "arrow"};
    for (int i = 0; i < EFFECT_COUNT; i++) {
        c->effects[i] = art_find(a, "effects", effects[i], NULL);
    }
    const thorp_rules *r = c->rules;
    c->daylight = named_by(r, "attributes", art_look(a, "daylight", NULL));
    c->temperature = named_by(r, "attributes",
                              thorp_json_get(thorp_rules_resolved(r, "climate", 1), "attribute"));
    c->rain = named_by(r, "statuses", art_look(a, "rain", NULL));
    c->snowfall = named_by(r, "statuses", art_look(a, "snow", NULL));
    c->smoking = named_by(r, "statuses", art_look(a, "smoke", NULL));
    c->burning =
        named_by(r, "statuses", thorp_json_get(thorp_rules_resolved(r, "fire", 1), "status"));
    c->old_age = (int)thorp_json_scaled(art_look(a, "old_age", NULL), 1, INT32_MAX);
}

bool cast_make(cast *c, art *a, const thorp_rules *rules)
{
    *c = (cast){
        .rules = rules,
        .edition = art_edition(a),
        .terrain_count = thorp_rules_count(rules, "terrain"),
        .item_count = thorp_rules_count(rules, "items"),
        .terrain = cast_section(a, rules, "terrain", sizeof *c->terrain, cast_terrain),
        .buildings = cast_section(a, rules, "buildings", sizeof *c->buildings, cast_building),
        .structures = (const drawing **)cast_section(a, rules, "structures", sizeof(drawing *),
                                                     cast_structure),
        .items = cast_section(a, rules, "items", sizeof *c->items, cast_item),
        .crops = cast_section(a, rules, "jobs", sizeof *c->crops, cast_crop),
        .plants = cast_section(a, rules, "plants", sizeof *c->plants, cast_plant),
        .kinds = cast_section(a, rules, "kinds", sizeof *c->kinds, cast_kind),
        .stages = cast_section(a, rules, "stages", sizeof *c->stages, cast_stage),
        .professions = cast_section(a, rules, "professions", sizeof(word), cast_profession),
        .words = make_vocabulary(),
    };
    if (!c->terrain || !c->buildings || !c->items || !c->crops || !c->plants || !c->kinds ||
        !c->structures || !c->stages || !c->professions) {
        cast_free(c);
        return false;
    }
    // Content without terrain has only number 0.
    cast_terrain((casting){a, rules, "terrain", 0}, &c->terrain[0]);
    for (int i = 1; i <= c->terrain_count; i++) {
        if (i == 1 || c->terrain[i].layer < c->terrain[c->lowest_terrain].layer) {
            c->lowest_terrain = i;
        }
    }
    for (int32_t i = thorp_rules_count(rules, "structures"); i > 0; i--) {
        const thorp_json *used =
            thorp_json_get(thorp_rules_resolved(rules, "structures", i), "building");
        c->buildings[named_by(rules, "buildings", used)].is_furniture = true;
    }
    cast_signs(c, a);
    return true;
}

void cast_free(cast *c)
{
    free(c->terrain);
    free(c->buildings);
    free((void *)c->structures);
    free(c->items);
    free(c->crops);
    free(c->plants);
    free(c->kinds);
    free(c->stages);
    free(c->professions);
    *c = (cast){0};
}
