// The window and its renderer.
#ifndef GAME_DISPLAY_H
#define GAME_DISPLAY_H

#include <SDL.h>
#include <thorp/base.h>

typedef struct display {
    SDL_Window *window;
    SDL_Renderer *renderer;
} display;

// A size of 0 suits the screen. If it `may_be_unseen`, it does without a display.
thorp_result display_open(display *d, int width, int height, bool may_be_unseen,
                          thorp_error *error);
void display_close(display *d);
// Turns a mouse event's place into pixels, of which a dense screen has more.
void display_adjust(const display *d, SDL_Event *event);
// Writes what has been drawn, and not yet presented, as a PNG.
thorp_result display_screenshot(const display *d, const char *path, thorp_error *error);

#endif
