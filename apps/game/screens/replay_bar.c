// The bar under a recording: where it is, and a slider to go elsewhere in it.
#include "screens/state.h"

#include <thorp/query.h>

enum {
    STEPS = 1000,
};

// As the time that it takes at speed 1.
static const char *clock_text(int64_t ticks)
{
    long long seconds = ticks / THORP_TICKS_PER_SECOND;
    return words("%lld:%02lld:%02lld", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

static const char *state_text(const play *p, const thorp_replay_facts *facts)
{
    if (p->sought > thorp_world_tick(play_world(p))) {
        return tr("Finding the place…");
    }
    if (facts->finished) {
        return facts->cut_short ? tr("It breaks off here") : tr("The end");
    }
    return tr("Watching a recording");
}

static void seek(app *a, int64_t tick)
{
    thorp_error error;
    a->halted = play_seek(a->play, tick, &error) != THORP_OK;
    if (a->halted) {
        app_notice(a, tr("The recording cannot go on"), error.message);
        app_enter(a, (arrival){0});
    }
}

void show_replay_bar(app *a)
{
    ui *u = a->ui;
    screens *s = a->screens;
    thorp_replay_facts facts;
    thorp_replay_describe(a->play->replay, &facts, sizeof facts);
    int64_t length = SDL_max(1, facts.last_tick - facts.first_tick);
    int64_t now = thorp_world_tick(play_world(a->play));
    now = SDL_max(now, a->play->sought) - facts.first_tick;

    ui_rect screen_area = ui_screen(u);
    ui_rect foot = ui_cut_bottom(&screen_area, TOWN_BOTTOM_HEIGHT);
    ui_rect area = ui_panel(u, "replay", ui_cut_left(&foot, TOWN_REPLAY_WIDTH), UI_ON_WOOD);
    ui_rect button = ui_centred(ui_column(&area, 40), 36, 36);
    bool restarts = ui_button(u, "restart", button, "ui/replay", NULL, 0);
    ui_tip(u, button, tr("From the start"));
    ui_cut_right(&area, UI_GAP);
    ui_rect line = ui_cut_top(&area, 24);
    int place = s->scrub >= 0 ? s->scrub : (int)(now * STEPS / length);
    if (ui_slider(u, "place", area, &place, 0, STEPS)) {
        s->scrub = place;
    }
    int64_t shown = s->scrub >= 0 ? length * s->scrub / STEPS : now;
    ui_label(u, ui_cut_right(&line, 130), words("%s / %s", clock_text(shown), clock_text(length)),
             UI_RIGHT);
    ui_cut_left(&line, 8);
    ui_label(u, line, state_text(a->play, &facts), UI_BOLD);
    ui_close(u);
    if (restarts || (s->scrub >= 0 && !ui_mouse(u)->down)) {
        s->scrub = -1;
        seek(a, facts.first_tick + (restarts ? 0 : shown));
    }
}
