// Everything round the town: the main menu, the dialogs, the recording's bar and the player list.
#ifndef GAME_SCREENS_H
#define GAME_SCREENS_H

#include "app/app.h"

typedef struct screens screens;

screens *screens_create(void);
void screens_destroy(screens *s);

// Call it between ui_begin and anything that reads the world, which it may replace.
void screens_frame(app *a);
// Whether a dialog is open, which holds up a town that is played alone.
bool screens_are_open(const app *a);
// Closes the dialogs, on coming to another town or to the main menu. A notice stays.
void screens_reset(app *a);

void screens_open_menu(app *a);
void screens_quick_save(app *a);
void screens_join(app *a, const char *invitation);
// Installs an archive or a folder that was dropped on the window.
void screens_drop(app *a, const char *path);
// Asks whether to install the mod of an nxm:// link.
void screens_offer_link(app *a, const char *link);
// False unless the player list was the uppermost window.
bool screens_close_players(app *a);
// Saves and quits. If the town cannot be saved, it asks first.
void screens_quit(app *a);

#endif
