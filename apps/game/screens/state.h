// What the screens share.
#ifndef GAME_SCREENS_STATE_H
#define GAME_SCREENS_STATE_H

#include "play/founding.h"
#include "screens/screens.h"
#include "setup/mod_task.h"
#include "support/folders.h"
#include "support/words.h"

// A dialog is the function that shows it.
typedef void (*screen)(app *a);

enum {
    MOD_ROW = 44
};

// A change to the mods folder, or the reading of an index. It lies over any dialog.
typedef struct fetching {
    mod_request request;
    mod_task *task; // or NULL
    bool is_stopped;
    enum {
        CONSENT_GIVEN,
        CONSENT_TO_REPLACE,
        CONSENT_TO_REMOVE,
        CONSENT_TO_LINK,
    } consent;
    thorp_error refusal;
    mod_names dropped; // on the window, and waiting
    // For a town: those of its mods that are wanted, all in their order, and what comes after.
    mod_names lacking, town_order;
    screen then;
} fetching;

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
    save_card *cards; // one for each of them, or NULL
    int card_count;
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
    int scenario_height; // of its description, as last measured

    int tab;
    int rebinding; // a key_action, or -1
    settings mod_choice;
    fetching fetching;
    thorp_json *catalogue; // what the index offers, or NULL
    char mod_filter[1024];
    screen after_needs;

    play *joining;
    char invitation[THORP_URL_SIZE], password[64];
    bool open_to_network, shows_players, fetches_hosts_mods;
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
void show_scenarios(app *a);
void show_ending(app *a);
void show_save(app *a);
void show_load(app *a);
void show_recordings(app *a);
void show_mods(app *a);
void show_settings(app *a);
void show_host(app *a);
void show_join(app *a);
bool screens_admit(app *a, screen next); // false, with a notice, if this build lacks it
void show_room(app *a);
void show_chat(app *a, bool asked);
void show_replay_bar(app *a);

// Loads one of the player's saves, and asks first if the content differs.
void screens_load(app *a, const char *name);

void screens_forget_cards(screens *s);

// As in "12 kB".
const char *size_in_words(int64_t bytes);

// mods.c
ui_rect mods_next_row(app *a, ui_rect *rows);
// Takes up these mods, and stores the choice. On failure nothing changes.
thorp_result mods_apply(app *a, const settings *choice, thorp_error *error);

// fetching.c
const char *fetching_index(const app *a);
// `name` may be NULL. A removal asks first.
void fetching_begin(app *a, mod_action action, const char *name, uint32_t flags);
// Installs them. `then`, unless NULL, is called once they are on, in `town_order`.
void fetching_begin_all(app *a, const mod_names *names, uint32_t flags, screen then);
bool fetching_is_open(const fetching *f);
void show_fetching(app *a);
void fetching_free(fetching *f);

// catalogue.c
void show_catalogue(app *a, ui_rect area);
// As in "gems 1.2", for an entry in an answer of the mod manager.
const char *mod_title(const thorp_json *mod);
// Notes the mods of a town that the player's content lacks. False if there is none to fetch.
bool needs_note(app *a, const thorp_rules *town);
void needs_offer(app *a, screen then);

// preview.c: a small map of the town that a founding would give.
void preview_show(app *a, ui_rect area);
// Those of the chronicle of that town, or NULL while it is not made.
const thorp_json *preview_achievements(const struct preview *p);
void preview_destroy(struct preview *p);

#endif
