// The dialog at a victory or when the last has died, round the town's story.
#include "screens/state.h"

enum {
    WIDTH = 880,
    HEIGHT = 480,
};

void show_ending(app *a)
{
    town_ending ending = a->panels ? town_ui_ending(a->panels) : ENDING_NONE;
    bool open = ending != ENDING_NONE; // a room may have gone back to an earlier state
    if (!open) {
        screens_show(a, NULL);
        return;
    }
    bool won = ending == ENDING_VICTORY;
    const char *title = trf(won ? "Victory for %s" : "The end of %s", a->town_name);
    ui_rect area = ui_dialog(a->ui, "ending", title, WIDTH, HEIGHT, &open);
    ui_rect buttons = ui_cut_bottom(&area, UI_ROW);
    ui_cut_bottom(&area, UI_PAD);
    town_ui_story(a->panels, area, a->town_name);
    if (won && screens_accept(a, &buttons,
                              play_is_read_only(a->play) ? tr("Watch on") : tr("Play on"), true)) {
        open = false;
    }
    bool loads = screens_button(a, &buttons, "load", tr("Load"), won ? 0 : UI_PRIMARY);
    bool leaves = screens_button(a, &buttons, "title", tr("Main menu"), 0);
    ui_close(a->ui);
    if (leaves) {
        screens_leave(a, (arrival){0});
    } else if (loads || !open) {
        screens_show(a, loads ? show_load : NULL);
    }
}
