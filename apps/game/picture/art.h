// The art library: SVG files found by name in the art/ folders of mods, drawn at any size.
// docs/presentation.md describes the files. Nothing here fails for want of art: what is missing or
// broken gets a stand-in, and a broken file is named in the log.
#ifndef THORP_GAME_PICTURE_ART_H
#define THORP_GAME_PICTURE_ART_H

#include <SDL.h>
#include <stdbool.h>

typedef struct art art;

// NULL when memory ran out. Destroy it before the renderer.
art *art_create(SDL_Renderer *renderer);
void art_destroy(art *a);

// Takes the art of these mod folders; later ones replace earlier ones. Put the stock folder first,
// even for a world without it. Paths that hold no art are passed over.
void art_load(art *a, const char *const *folders, int count);
// Loads the folders again if a file was changed, added or removed, and says whether it did.
// It looks at every file, so once a second is often enough.
bool art_refresh(art *a);
// The first file that could not be used since the last call, as a sentence; or NULL.
const char *art_take_problem(art *a);

bool art_has(const art *a, const char *section, const char *name);
// Draws art/<section>/<name>.svg as large as fits, in the middle of `box`, which is in pixels.
void art_draw(art *a, const char *section, const char *name, SDL_Rect box, Uint8 opacity);

#endif
