// What the files of the picture share while they compose a frame.
//
// Flat things go straight onto the canvas. Upright ones become figures, which are drawn from north
// to south. Then the canvas is lit, marked and handed to the renderer. It shows one floor, and
// every y in here is a row of that.
#ifndef THORP_GAME_PICTURE_SCENE_H
#define THORP_GAME_PICTURE_SCENE_H

#include "picture/cast.h"
#include "picture/numbers.h"
#include "picture/picture.h"
#include "picture/places.h"
#include "thorp/layers.h"

#define LIST_TYPE(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, room;                                                                           \
    }
// Appends a value, or drops it when memory ran out.
#define LIST_ADD(list, ...)                                                                        \
    do {                                                                                           \
        (list).items =                                                                             \
            list_grown((list).items, &(list).room, (list).count + 1, sizeof *(list).items);        \
        if ((list).count < (list).room) {                                                          \
            (list).items[(list).count++] = (__VA_ARGS__);                                          \
        }                                                                                          \
    } while (0)
// Leaves the items and `room` as they are when memory ran out.
void *list_grown(void *items, int *room, int wanted, size_t size);

enum {
    TILE_SIDE = 128, // pixels
    TILE_MARGIN = 5, // cells around a tile that have a say in its look
    FINE_SCALE = 10, // below this, small things are left out
    OVERVIEW_LEVELS = 5,
    PALETTE_SLOTS = 256,
    OCCUPIED_SLOTS = 4096,
};

static const pixel backdrop = 0xff2b2a26;
// Figures at this depth or more are in the air, above all that stands.
static const double airborne = 1e5;

// Each from 0 to 1, and eased so that nothing snaps when the hour turns.
typedef struct sky {
    bool known;
    int64_t tick;
    double year; // from the first day of spring
    double light, snow_cover, rain, snowfall;
    double rush; // game hours a second
} sky;

// Season and snow in coarse steps, since the ground is painted again when they change.
typedef struct ground_season {
    int season, turning, snow;
} ground_season;

typedef struct tile {
    image image;
    int x, y, scale;
    uint64_t cells; // a hash of the terrain under it
    ground_season season;
    bool rough;
} tile;

typedef struct figure {
    const sprite *sprite; // only until the frame is drawn
    uint64_t key;
    SDL_Point at; // the drawing's origin on the canvas
    double depth;
    double radians;   // by which it is turned
    SDL_FPoint pivot; // from its origin
    int order;
    blending how;
    thorp_id id;
} figure;

typedef struct lamp {
    spot at;
    double reach, strength;
} lamp;

typedef struct mark {
    enum {
        MARKS_CELLS,
        MARKS_GHOST,
        MARKS_STRUCTURE,
        MARKS_PATCH,
        MARKS_SIGN,
        MARKS_RADIUS,
        MARKS_STEP,
        MARKS_ENTITY,
        MARKS_BADGE
    } kind;
    thorp_rect area; // of a step: its first cell, and the way to the next
    mark_tone tone;
    int32_t number, rotation;
    int32_t item;    // of a structure
    uint32_t colour; // of a patch
    thorp_id id;
    char section[32], name[96];
} mark;

typedef struct swatch {
    const drawing *of;
    pixel colour;
    uint64_t sweep; // in which it was taken
} swatch;

// The whole map in a few million pixels at most, and its halves.
typedef struct overview {
    image levels[OVERVIEW_LEVELS];
    int step; // cells to a pixel of the first
    int next_block;
    uint64_t sweeps; // how often every block has been drawn
    swatch palette[PALETTE_SLOTS];
    uint64_t refreshed_frame;
    LIST_TYPE(thorp_entity) seen;
    image minimap;
    SDL_Texture *texture;
} overview;

struct picture {
    SDL_Renderer *renderer;
    art *art;
    sprite_cache *sprites;
    cast cast;
    sky sky;
    double clock; // seconds of movement that is only for show
    uint64_t frames;

    // The frame in hand.
    const thorp_world *world;
    thorp_town town;
    int floor;
    double between;
    bool patient;     // no sprite or tile may come rough
    bool thorough;    // nor may the overview be a sketch
    double scale;     // of the canvas, which is stretched to the screen during a zoom
    SDL_Point corner; // the canvas's, in pixels of the whole map
    SDL_Point screen;
    image canvas;
    SDL_Texture *texture;

    LIST_TYPE(thorp_entity) seen;
    LIST_TYPE(thorp_structure) built;
    LIST_TYPE(figure) figures;
    LIST_TYPE(lamp) lamps;
    LIST_TYPE(mark) marks;
    thorp_id occupied[OCCUPIED_SLOTS]; // by a hash: buildings with someone inside
    LIST_TYPE(tile) tiles;
    image light, light_rows;
    overview overview;
};

// scene.c

// Makes the cast and the sky fit the world. False if it cannot be drawn.
bool scene_prepare(picture *p, const thorp_world *world);
// The cells under the canvas, and so many more on each side, as far as the map goes.
thorp_rect scene_cells(const picture *p, int margin);

// Turns to another floor, if it is one.
void scene_show_floor(picture *p, int floor);

// These two give a place as the world knows it.
static inline thorp_cell scene_cell(const picture *p, int x, int row)
{
    return (thorp_cell){x, row_on_floor(row, p->floor)};
}

static inline thorp_rect scene_area(const picture *p, thorp_rect rows)
{
    return (thorp_rect){rows.x, row_on_floor(rows.y, p->floor), rows.width, rows.height};
}

static inline int32_t scene_terrain(const picture *p, int x, int row)
{
    return thorp_world_terrain(p->world, scene_cell(p, x, row));
}

// Turns an entity's cells into rows. False if it is on another floor.
bool scene_flatten(const picture *p, thorp_entity *e);
// The same for one that may be gone.
bool scene_entity(const picture *p, thorp_id id, thorp_entity *out);

static inline SDL_Point scene_point(const picture *p, double x, double y)
{
    return (SDL_Point){nearest(x * p->scale) - p->corner.x, nearest(y * p->scale) - p->corner.y};
}

static inline spot scene_spot(const picture *p, const thorp_entity *e)
{
    bool creature = thorp_id_kind(e->id) == THORP_CREATURE;
    return spot_of(e, creature ? p->between * p->cast.kinds[e->type].pace : 0);
}

// A pose at the canvas's scale, in the season and snow of the place that `salt` stands for.
pose scene_pose(const picture *p, uint64_t salt);
// The step of a movement that goes round `rate` times a second, as fine as the scale deserves.
double scene_phase(const picture *p, double rate, uint64_t salt);
// Empty if the drawing, with its origin at `at`, is out of sight: drawing it would take long.
const sprite *scene_sprite(picture *p, const drawing *d, const pose *how, SDL_Point at);
// A drawing with its foot at a place on the map. See docs/presentation.md for where its foot is.
figure scene_figure(picture *p, const drawing *d, const pose *how, spot at);
void scene_lay(picture *p, figure f);
void scene_stand(picture *p, figure f);
void scene_draw_figures(picture *p);

// ground.c, ground_paint.c
ground_season ground_season_of(const sky *s);
// After `seconds`, tiles that must be painted come rough, and the others wait.
void ground_draw(picture *p, double seconds);
// `cells` is the terrain under the tile and its margin, row by row. Every `step`-th pixel is worked
// out, and repeated.
void ground_paint(picture *p, tile *t, thorp_rect window, const uint8_t *cells, int step);

// nature.c
void show_terrain_features(picture *p);
void show_plant(picture *p, const thorp_entity *e);

// buildings.c, plots.c, goods.c, fumes.c
// A part of a building's drawing, placed over `area`.
figure building_figure(picture *p, const drawing *d, pose how, thorp_rect area);
const drawing *building_view(const building_look *look, int32_t facing);
void show_building(picture *p, const thorp_entity *e);
// Draws `d` on each cell of a building, with the words for the sides on which it goes on.
void show_cells(picture *p, const thorp_entity *e, const drawing *d, blending blend);
void show_farming(picture *p, const thorp_entity *e);
void show_pile(picture *p, const thorp_entity *e);
void show_stored_goods(picture *p, const thorp_entity *e);
// An item's icon, `size` cells wide, with its middle at a point of the canvas.
figure item_figure(picture *p, int32_t item, double size, SDL_Point middle);
void show_smoke(picture *p, spot from, uint64_t salt, bool dark);
void show_fire(picture *p, const thorp_entity *e);

// structures.c
// Fills p->built, and returns its count.
int structures_find(picture *p, thorp_rect rows);
figure structure_figure(picture *p, const thorp_structure *s);
void show_structures(picture *p);

// creatures.c
void show_creature(picture *p, const thorp_entity *e);

// sky.c, light.c
void sky_follow(picture *p, double seconds);
void sky_draw_weather(picture *p);
void light_canvas(picture *p);

// marks.c
// Those on the ground go under the figures, and the rest over everything.
void marks_draw_under(picture *p);
void marks_draw_over(picture *p);

// overview.c
void overview_refresh(picture *p, double seconds);
void overview_draw(const picture *p, image *to, SDL_FRect place);
void overview_free(overview *o);

// Shows an image through a texture, which is made again when it is too small.
void scene_present(SDL_Renderer *renderer, SDL_Texture **texture, const image *im, SDL_Rect place);

#endif
