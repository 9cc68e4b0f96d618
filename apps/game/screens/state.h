// What the screens share.
#ifndef GAME_SCREENS_STATE_H
#define GAME_SCREENS_STATE_H

#include "play/founding.h"
#include "screens/screens.h"
#include "support/folders.h"
#include "support/words.h"

// A dialog is the function that shows it.
typedef void (*screen)(app *a);

struct screens {
    screen shown;      // or NULL
    bool entered;      // in the first frame of that dialog
    thorp_error error; // shown in it, unless its code is 0

    // Where the player was going when the town could not be saved.
    struct {
        bool asking, quits;
        arrival to;
        char name[256];
        thorp_error why;
    } leaving;
    bool hosts_next; // the next town is to be shared

    file_list files;
    int chosen; // among them, or -1
    char file_name[128];
    char newest_save[256];
    opened_save save;
    enum {
        ASK_NOTHING,
        ASK_REPLACE,
        ASK_DELETE,
        ASK_CONTENT,
    } question;

    founding founding;
    struct preview *preview;

    int tab;
    int rebinding; // a key_action, or -1
    settings mod_choice;

    play *joining;
    char invitation[THORP_URL_SIZE], password[64];
    bool open_to_network, shows_players;
    int64_t desyncs;  // that the player has been told of
    int32_t removing; // the player whom the host is asked about removing, or 0
    int scrub;        // thousandths of a recording while its slider is held, or -1
};

// screens.c
void screens_show(app *a, screen next);
// Goes to another town or the main menu, once the present town is saved.
void screens_leave(app *a, arrival to);
// Begins a dialog with room for any error and for a row of buttons, which `buttons` receives.
// Closing it goes back to the menu.
ui_rect screens_dialog(app *a, const char *id, const char *title, int width, int height,
                       ui_rect *buttons);
// Cuts a button off the right of that row.
bool screens_button(app *a, ui_rect *buttons, const char *id, const char *text, int flags);
// The primary button, which Enter presses too.
bool screens_accept(app *a, ui_rect *buttons, const char *text, bool enabled);
void screens_back_button(app *a, ui_rect *buttons, const char *text);
// Cuts a row with a label off `area`, and returns the rest of the row.
ui_rect screens_labelled(app *a, ui_rect *area, const char *label);
// A sunken area for a list. Returns the inside.
ui_rect screens_well(app *a, ui_rect area);

// messages.c
void show_messages(app *a);
// A question with a button for each answer, named "answer.0" and so on from the right. Returns the
// answer, or -1 while there is none. The last answer is the one that Escape gives.
int screens_ask(app *a, const char *title, const char *text, const char *const *answers, int count,
                int first_flags);

void show_title(app *a);
void show_menu(app *a);
void show_new_town(app *a);
void show_save(app *a);
void show_load(app *a);
void show_recordings(app *a);
void show_mods(app *a);
void show_settings(app *a);
void show_host(app *a);
void show_join(app *a);
void show_room(app *a);
void show_replay_bar(app *a);

// Loads one of the player's saves, and asks first if the content differs.
void screens_load(app *a, const char *name);

// preview.c: a small map of the town that a founding would give.
void preview_show(app *a, ui_rect area);
void preview_destroy(struct preview *p);

#endif
