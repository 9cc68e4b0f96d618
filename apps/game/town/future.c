// Keeps the forecast up to date, and puts it into words.
#include "support/system.h"
#include "town/page.h"

// In seconds.
static const double settling_time = 1.5; // after an order, in case more follow
static const double least_rest = 30;     // from one forecast to the next, without orders
// The window waits while the town is copied, so a city is copied more seldom.
static const double rest_per_second_spent = 200;

void town_ui_foretell(town_ui *t, bool always)
{
    t->future.always = always;
}

enum {
    MOST_FORETOLD_UNASKED = 20000 // people
};

void hud_forget_future(town_ui *t)
{
    forecast_destroy(t->future.running);
    t->future = (hud_future){.always = t->future.always, .is_outdated = true};
}

void hud_open_forecast(town_ui *t)
{
    t->report = REPORT_FORECAST;
    if (t->window != WINDOW_GRAPHS) {
        hud_toggle_window(t, WINDOW_GRAPHS);
    }
}

static bool is_due(const town_ui *t)
{
    const hud_future *f = &t->future;
    double now = ui_time(t->u), rested = now - f->began_at;
    if (rested < f->cost * rest_per_second_spent) {
        return false;
    }
    if (f->is_outdated) {
        return !f->running || now - f->ordered_at >= settling_time;
    }
    // Other players' orders show only in this way.
    int64_t passed = thorp_world_tick(t->world) - f->shown.from_tick;
    return rested >= least_rest && passed >= t->now.ticks_per_day &&
           (f->shown.is_over || passed >= t->now.ticks_per_year) && !f->shows_the_last;
}

static void begin_again(town_ui *t)
{
    hud_future *f = &t->future;
    forecast_destroy(f->running);
    thorp_error error;
    double start = seconds_now();
    f->running = forecast_begin(t->world, &error);
    f->cost = seconds_now() - start;
    f->began_at = ui_time(t->u);
    f->shows_the_last = f->running && !f->is_outdated;
    f->is_outdated = false;
    if (!f->running) {
        f->shown = (outlook){thorp_world_tick(t->world), .is_over = true, .trouble = error};
    }
}

void hud_tend_future(town_ui *t)
{
    hud_future *f = &t->future;
    bool is_looked_at =
        t->window == WINDOW_GRAPHS && (t->report == REPORT_FORECAST || t->report == REPORT_GOODS);
    // The copy of a city takes as much memory as the city, and a core for hours.
    bool is_unasked =
        f->always && !play_is_read_only(t->def.play) && t->now.population <= MOST_FORETOLD_UNASKED;
    if (!is_looked_at && !is_unasked) {
        if (f->running && forecast_stop(f->running)) {
            hud_forget_future(t);
        }
        f->is_outdated = true;
        return;
    }
    if (is_due(t) && (!f->running || forecast_stop(f->running))) {
        begin_again(t);
    }
    if (f->running) {
        outlook latest;
        forecast_read(f->running, &latest);
        f->shows_the_last &= !latest.is_over && latest.years < f->shown.years;
        f->shown = f->shows_the_last ? f->shown : latest;
    }
}

const char *hud_omen_title(const town_ui *t, const omen *o)
{
    const char *date = plain_lower(hud_date(t, o->year, o->month));
    return o->is_death
               ? trf("%s kills in %s", words_for(t->rules, "causes", o->name), date)
               : trf("No %s left in %s", plain_lower(words_for(t->rules, "items", o->name)), date);
}

const char *hud_omen_cause(const town_ui *t, const omen *o)
{
    if (!o->is_death) {
        return o->made ? trf("Until then the town makes %s and uses %s.", plain_number(o->made),
                             plain_number(o->used))
                       : trf("Until then the town makes none, and uses %s.", plain_number(o->used));
    }
    thorp_json *why = NULL;
    thorp_json_parse(NULL, "", o->why, SDL_strlen(o->why), &why, NULL);
    thorp_entity victim = {.name = member_text(why, "name"),
                           .female = same_text(member_text(why, "sex"), "female")};
    const char *text = plain_reason(t->world, &victim, thorp_json_get(why, "because"));
    text = victim.name ? trf("The first would be %s. %s", victim.name, text) : text;
    thorp_json_destroy(why);
    return text;
}

const char *hud_workers_title(const town_ui *t)
{
    const outlook *o = &t->future.shown;
    int year = o->from_year + 1 + o->years;
    return o->after[o->years].population
               ? trf("Workers in year %d: %s", year, plain_number(o->after[o->years].adults))
               : trf("Nobody is left by year %d", year);
}

const char *hud_workers_cause(const town_ui *t)
{
    const outlook *o = &t->future.shown;
    const forecast_year *last = &o->after[o->years];
    const char *text = trf("Workers at the start: %s. Births until then: %s. Deaths: %s.",
                           plain_number(o->after[0].adults), plain_number(last->births),
                           plain_number(last->deaths));
    return last->house_seekers ? trf("%s By then %s cannot start a family for want of a house.",
                                     text, plain_number(last->house_seekers))
                               : text;
}

bool hud_workers_dwindle(const town_ui *t)
{
    return outlook_dwindles(&t->future.shown);
}
