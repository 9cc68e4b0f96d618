// The town behind the main menu. The menu opens at once over its first day, while the steward
// builds a copy up out of sight, which then takes its place.
#include "app/app.h"

#include "play/founding.h"

enum {
    GROWN_YEARS = 7,
    MORNING = 8,
};
static const double patience = 4;      // seconds, after which a younger town will do
static const double dawn_seconds = 40; // of the first day, which are skipped for the light
static const double fade_seconds = 0.8;

static play *found(const app *a, int32_t speed)
{
    play *p = founding_play(&(founding){.seed = "1", .picks = {-1, -1}}, &a->content, NULL);
    if (p) {
        play_set_steward(p, true);
        play_set_speed(p, speed);
    }
    return p;
}

void backdrop_open(app *a)
{
    a->backdrop = (backdrop){found(a, 1), found(a, PLAY_FASTEST), a->seconds};
    if (a->backdrop.shown) {
        play_advance(a->backdrop.shown, dawn_seconds, 0.1, NULL);
    }
}

void backdrop_close(app *a)
{
    play_destroy(a->backdrop.shown);
    play_destroy(a->backdrop.growing);
    a->backdrop = (backdrop){0};
}

// It is shown on a summer's morning, if the calendar has one.
static bool is_grown(const app *a)
{
    thorp_town town;
    thorp_world_town(play_world(a->backdrop.growing), &town, sizeof town);
    int64_t quarter = (int64_t)town.day * town.ticks_per_day * 4 / town.ticks_per_year;
    bool old = town.year >= GROWN_YEARS || a->seconds > a->backdrop.since + patience;
    return (old && quarter == 1 && town.hour == MORNING) || town.year > GROWN_YEARS;
}

void backdrop_grow(app *a, double budget)
{
    backdrop *b = &a->backdrop;
    for (double deadline = seconds_now() + budget; b->growing && seconds_now() < deadline;) {
        if (play_advance(b->growing, 0, 0, NULL) != THORP_OK || !b->shown) {
            play_destroy(b->growing);
            b->growing = NULL;
        } else if (is_grown(a)) {
            play_destroy(b->shown);
            *b = (backdrop){.shown = b->growing, .since = a->seconds};
            play_set_speed(b->shown, 1);
            picture_forget_world(a->picture);
        }
    }
}

void backdrop_fade(const app *a)
{
    double left = 1 - (a->seconds - a->backdrop.since) / fade_seconds;
    if (left > 0 && app_keeps_files(a)) {
        ui_fill(a->ui, ui_screen(a->ui), (UI_WOOD & ~0xffU) | (ui_colour)(left * left * 255));
    }
}
