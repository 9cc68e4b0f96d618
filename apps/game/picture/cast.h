// The cast: which drawings stand for the definitions of one set of rules, and what the picture
// needs to know of each. Every array is indexed by the definition's number.
#ifndef THORP_GAME_PICTURE_CAST_H
#define THORP_GAME_PICTURE_CAST_H

#include "picture/library.h"
#include "thorp/query.h"

// docs/presentation.md explains the members, under the names of their attributes.
typedef struct terrain_look {
    const drawing *texture, *detail, *upright, *life, *steps;
    bool is_solid; // it blocks, and is no liquid
    double layer, detail_share, upright_share, life_share;
    int over; // the terrain that shows beneath it
    float rough, soft, spread, smooth, height, rim_width;
    pixel rim, deep, patches;
} terrain_look;

typedef struct building_look {
    const drawing *views[4]; // by rotation; only the first is never NULL
    const drawing *plot;     // of one cell, for what is drawn cell by cell
    bool walkable, has_door, joins, shows_goods, is_furniture;
    int64_t capacity;
} building_look;

typedef struct item_look {
    const drawing *icon, *heap;
    word as_tool, as_substance;
    int64_t weight;
} item_look;

typedef struct plant_look {
    const drawing *drawing;
    double seedling; // its size when sown, as a share of the full
} plant_look;

typedef struct kind_look {
    const drawing *drawing;
    double pace;
} kind_look;

typedef struct crop_look {
    const drawing *drawing;
    int plot_side;
    bool one_per_plot;
} crop_look;

typedef enum effect {
    EFFECT_SMOKE,
    EFFECT_FIRE,
    EFFECT_SITE,
    EFFECT_SCAFFOLD,
    EFFECT_DOORSTEP,
    EFFECT_GATE,
    EFFECT_GRAVE,
    EFFECT_CRATE,
    EFFECT_BADGE,
    EFFECT_POINTER,
    EFFECT_ARROW,
    EFFECT_COUNT,
} effect;

// The words that the picture itself gives to poses.
typedef struct vocabulary {
    word seasons[4], sides[4], shores[4], faces[4]; // sides run north, east, south, west
    word snow, ripe, reaped, regrowing, growth[4], amounts[3], inner, up, down, lit;
    word front, back, side, walking, busy, laden, tool, female, old, blink, dark, portrait;
} vocabulary;

typedef struct cast {
    const thorp_rules *rules;
    uint64_t edition;
    int terrain_count, item_count;
    int lowest_terrain;
    terrain_look *terrain;
    building_look *buildings;
    const drawing **structures;
    item_look *items;
    crop_look *crops; // by job
    plant_look *plants;
    kind_look *kinds;
    word *stages, *professions;
    const drawing *effects[EFFECT_COUNT];     // NULL without art
    int32_t daylight, temperature;            // attributes, or 0
    int32_t rain, snowfall, smoking, burning; // statuses, or 0
    int old_age;
    vocabulary words;
} cast;

// False when memory ran out.
bool cast_make(cast *c, art *a, const thorp_rules *rules);
void cast_free(cast *c);

#endif
