// The camera: which part of the map is on screen, and how it glides there.
// Screen places are pixels of the renderer's output. Map places are columns and rows, with
// fractions.
#ifndef THORP_GAME_PICTURE_CAMERA_H
#define THORP_GAME_PICTURE_CAMERA_H

#include "thorp/query.h"

#include <SDL.h>

// Read any member, but change them through the functions.
typedef struct camera {
    double x, y;       // the map place in the middle of the screen
    double scale;      // pixels to a cell
    int width, height; // of the screen
    int floor;         // that it shows
    thorp_id followed; // or 0
    bool touring;

    int map_width, map_height, floors;
    double goal_x, goal_y, goal_scale;
    double wanted_scale;       // goal_scale before it is rounded to whole pixels
    double anchor_x, anchor_y; // from the middle of the screen: what a zoom holds still
    thorp_id sight;            // the building that the tour last chose
    double sight_seconds;
    int sights_seen;
} camera;

// Looks at the town from a middle distance, at once.
void camera_init(camera *c, const thorp_world *world, int width, int height);
// Call it once a frame, before drawing. `between` is as in picture_frame.
void camera_update(camera *c, const thorp_world *world, int width, int height, double seconds,
                   double between);

// These three end following and touring. A drag moves the map with the pointer at once, a pan
// moves the view smoothly, and both count pixels.
void camera_drag(camera *c, double dx, double dy);
void camera_pan(camera *c, double dx, double dy);
void camera_look_at(camera *c, double x, double y);

// It keeps to the floors that there are, and ends following and touring too.
void camera_set_floor(camera *c, int floor);

// Zooms in by so many notches of a wheel, or out, and holds the place under `at` still.
void camera_zoom(camera *c, double notches, SDL_Point at);
// About so many pixels to a cell; 0 shows the whole map.
void camera_set_scale(camera *c, double scale);
// Ends the glide at once.
void camera_arrive(camera *c);

// Keeps an entity in the middle until it is gone. 0 stops.
void camera_follow(camera *c, thorp_id id);
// Drifts from one sight of the town to the next.
void camera_tour(camera *c, bool on);

// The cell is on the camera's floor, and may be off the map.
thorp_cell camera_cell_at(const camera *c, SDL_Point at);
SDL_Point camera_to_screen(const camera *c, double x, double y);
// The cells of the map that are on screen.
thorp_rect camera_view(const camera *c);

#endif
