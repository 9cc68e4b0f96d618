// The picture of a world: land, buildings, creatures, weather, marks for tools, and the minimap.
// It only reads the world, and a frame costs in proportion to what is on screen.
#ifndef THORP_GAME_PICTURE_PICTURE_H
#define THORP_GAME_PICTURE_PICTURE_H

#include "picture/art.h"
#include "picture/camera.h"

typedef struct picture picture;

// NULL when memory ran out. Destroy it before the art and the renderer.
picture *picture_create(SDL_Renderer *renderer, art *a);
void picture_destroy(picture *p);
// Call it whenever another world, or the same one under other rules, takes the last one's place.
void picture_forget_world(picture *p);

typedef struct picture_frame {
    const thorp_world *world;
    const camera *camera;
    double seconds; // since the last frame
    double between; // how far the clock is towards the next tick, from 0 to 1
    bool paused;    // smoke, rain and work stand still
    // Finishes every detail in this frame, as a screenshot needs. Otherwise what would make the
    // frame late is drawn roughly, and sharpened over the next few.
    bool patient;
} picture_frame;

// Covers the camera's whole screen.
void picture_draw(picture *p, const picture_frame *frame);
// The creature, building, pile or plant that the last frame showed at a point, or 0.
thorp_id picture_pick(const picture *p, SDL_Point at);

// Marks are shown by the next picture_draw, if they are on its floor, and then forgotten.
typedef enum mark_tone {
    MARK_PLAIN,
    MARK_GOOD,
    MARK_BAD, // also hatched or crossed
    MARK_ORDERED,
} mark_tone;

// A building that is not there, with its entrance. `area` is its footprint after `rotation`.
void picture_mark_ghost(picture *p, int32_t type, thorp_rect area, int32_t rotation, bool fits);
// A structure that is not there.
void picture_mark_structure(picture *p, int32_t type, int32_t item, thorp_cell at);
// A cell of a zone or room, tinted 0xRRGGBB. `edges` has a bit for each side to outline, clockwise
// from the north.
void picture_mark_patch(picture *p, thorp_cell at, uint32_t colour, int edges);
// An icon that lies on a cell. The strings are copied.
void picture_mark_sign(picture *p, thorp_cell at, const char *section, const char *name);
void picture_mark_cells(picture *p, thorp_rect area, mark_tone tone);
// A ring of `radius` cells about the middle of `area`.
void picture_mark_radius(picture *p, thorp_rect area, int32_t radius);
void picture_mark_route(picture *p, const thorp_cell *cells, int32_t count);
// A selected building also shows its entrance. `hovered` is the fainter mark.
void picture_mark_entity(picture *p, thorp_id id, bool hovered);
// An icon in a bubble above an entity. The strings are copied.
void picture_mark_badge(picture *p, thorp_id id, const char *section, const char *name);

// The whole map, as large as fits in `box`, with the camera's view outlined.
void picture_draw_minimap(picture *p, const thorp_world *world, const camera *c, SDL_Rect box);
// The cell of the map that is nearest to a point of a minimap in `box`.
thorp_cell picture_minimap_cell(const camera *c, SDL_Rect box, SDL_Point at);

// A creature's head and shoulders, or another entity's picture, fitted in `box`.
void picture_draw_portrait(picture *p, const thorp_world *world, thorp_id id, SDL_Rect box);

#endif
