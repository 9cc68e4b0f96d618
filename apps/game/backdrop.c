// The town behind the main menu, which the steward builds up in a moment and then goes on with.
#include "app.h"

#include "founding.h"

#include <thorp/steward.h>

enum {
    GROWN_YEARS = 6,
    MORNING = 8,
};
static const double patience = 0.6; // seconds, after which a younger town will do

static bool is_summer_morning(const thorp_town *town)
{
    return town->hour == MORNING && town->day * town->ticks_per_day >= town->ticks_per_year / 4 &&
           town->day * town->ticks_per_day < town->ticks_per_year / 2;
}

play *backdrop_create(const content *c, bool hurried)
{
    thorp_error error;
    founding f = {.seed = "3"};
    play *p = founding_play(&f, c, &error);
    if (!p) {
        return NULL;
    }
    play_set_steward(p, true);
    play_set_speed(p, PLAY_FASTEST);
    double started = play_clock();
    for (;;) {
        thorp_town town;
        thorp_world_town(play_world(p), &town, sizeof town);
        double spent = hurried ? play_clock() - started : 0;
        bool grown = town.year >= GROWN_YEARS || spent > patience;
        if ((grown && is_summer_morning(&town)) || town.year > GROWN_YEARS ||
            spent > 3 * patience) {
            break;
        }
        if (play_advance(p, 0, 0, &error) != THORP_OK) {
            play_destroy(p);
            return NULL;
        }
    }
    play_set_speed(p, 1);
    return p;
}
