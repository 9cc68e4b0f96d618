// The town's story, as an ending tells it: sentences from the chronicle, and a graph of its people.
#include "town/windows.h"

typedef struct sources {
    const thorp_json *chronicle, *overview;
    const thorp_json *ticks, *people; // both may be NULL
} sources;

static const thorp_json *population_statistic(const town_ui *t, const thorp_json *statistics)
{
    for (int i = 0; i < thorp_json_count(statistics); i++) {
        const thorp_json *values = thorp_json_at(statistics, i);
        const thorp_json *def = content_named(t->rules, "statistics", thorp_json_key(values));
        if (same_text(member_text(def, "measure"), "population")) {
            return values;
        }
    }
    return NULL;
}

static const char *extended(const thorp_json *samples, int64_t last)
{
    const char *text = json_text(samples);
    return words("%.*s%s%lld]", (int)SDL_strlen(text) - 1, text,
                 thorp_json_count(samples) ? "," : "", (long long)last);
}

// The ticks and the population, up to now: a town can die between two samples. NULL if the content
// keeps no such statistic.
static thorp_json *history_of_people(const town_ui *t, const thorp_json *chronicle)
{
    const thorp_json *values = population_statistic(t, thorp_json_get(chronicle, "statistics"));
    thorp_json *history = NULL;
    if (values) {
        const char *text =
            words("[%s,{%s:%s}]",
                  extended(thorp_json_get(chronicle, "sample_ticks"), thorp_world_tick(t->world)),
                  words_quoted(thorp_json_key(values)), extended(values, t->now.population));
        thorp_json_parse(NULL, "", text, SDL_strlen(text), &history, NULL);
    }
    return history;
}

static const char *people(int64_t count)
{
    return count == 1 ? tr("one person") : trf("%s people", plain_number(count));
}

static const char *sentences(const char *before, const char *next)
{
    return words("%s%s%s", before, *before && *next ? " " : "", next);
}

static const char *tell_founding(const town_ui *t, const sources *from, const char *name)
{
    int64_t founders = thorp_json_scaled(thorp_json_at(from->people, 0), 1, 0);
    const char *date = plain_lower(hud_date_of_tick(t, 0));
    const char *told = founders ? trf("%s was founded in %s, by %s.", name, date, people(founders))
                                : trf("%s was founded in %s.", name, date);
    int64_t most = founders, when = 0;
    for (int i = 0; i < thorp_json_count(from->people); i++) {
        int64_t then = thorp_json_scaled(thorp_json_at(from->people, i), 1, 0);
        if (then > most) {
            most = then;
            when = thorp_json_scaled(thorp_json_at(from->ticks, i), 1, 0);
        }
    }
    return !from->people ? told
           : most > founders
               ? sentences(told, trf("It was at its largest in %s, with %s.",
                                     plain_lower(hud_date_of_tick(t, when)), people(most)))
               : sentences(told, tr("It never grew."));
}

// The commonest first.
static const char *causes_of_death(const town_ui *t, const thorp_json *deaths)
{
    const char *list = "";
    for (int64_t above = INT64_MAX, most = 0; above > 0; above = most, most = 0) {
        for (int32_t i = 1; i <= thorp_rules_count(t->rules, "causes"); i++) {
            const char *cause = thorp_rules_name(t->rules, "causes", i);
            int64_t count = member_number(deaths, cause);
            most = count < above ? SDL_max(most, count) : most;
            if (count == above) {
                list = plain_listed(list, trf("%s of %s", plain_number(count),
                                              plain_lower(words_for(t->rules, "causes", cause))));
            }
        }
    }
    return list;
}

static const char *tell_deaths(const town_ui *t, const thorp_json *deaths)
{
    int64_t dead = member_number(deaths, "total");
    for (int32_t i = 1; dead && i <= thorp_rules_count(t->rules, "causes"); i++) {
        const char *cause = thorp_rules_name(t->rules, "causes", i);
        if (member_number(deaths, cause) == dead) {
            return trf("%s died of %s.", people(dead),
                       plain_lower(words_for(t->rules, "causes", cause)));
        }
    }
    return dead ? trf("%s died: %s.", people(dead), causes_of_death(t, deaths))
                : tr("Nobody died.");
}

static const char *tell_lives(const town_ui *t, const sources *from)
{
    int64_t born = member_number(from->overview, "births");
    const char *births = born == 0   ? tr("No child was born there.")
                         : born == 1 ? tr("One child was born there.")
                                     : trf("%s children were born there.", plain_number(born));
    return sentences(births,
                     plain_capital(tell_deaths(t, thorp_json_get(from->overview, "deaths"))));
}

static const char *add_hardship(const char *list, const char *title, int64_t times)
{
    title = plain_lower(title);
    return times <= 0
               ? list
               : plain_listed(list, times == 1 ? title
                                               : trf("%s (%s times)", title, plain_number(times)));
}

static const char *tell_hardships(const town_ui *t, const sources *from)
{
    const thorp_json *incidents = thorp_json_get(from->overview, "incident_counts");
    const thorp_json *raids = thorp_json_get(from->overview, "raids");
    const thorp_json *diseases = thorp_json_get(from->overview, "diseases");
    const char *list = "";
    for (int i = 0; i < thorp_json_count(incidents); i++) {
        const thorp_json *count = thorp_json_at(incidents, i);
        list = add_hardship(list, words_for(t->rules, "incidents", thorp_json_key(count)),
                            thorp_json_scaled(count, 1, 0));
    }
    for (int i = 0; i < thorp_json_count(raids); i++) {
        const thorp_json *raid = thorp_json_at(raids, i);
        list = add_hardship(list, words_for(t->rules, "raids", thorp_json_key(raid)),
                            member_number(raid, "count"));
    }
    list = add_hardship(list, tr("Fire"),
                        member_number(thorp_json_get(from->overview, "fires"), "started"));
    for (int i = 0; i < thorp_json_count(diseases); i++) {
        const thorp_json *disease = thorp_json_at(diseases, i);
        int64_t cases = member_number(disease, "cases");
        const char *title = words_for(t->rules, "diseases", thorp_json_key(disease));
        list = add_hardship(list, trf("%s (%s fell ill)", title, people(cases)), cases > 0);
    }
    return *list ? trf("What befell it: %s.", list) : tr("It was spared every disaster.");
}

static const char *tell_ending(const town_ui *t, const thorp_json *ending)
{
    const char *date =
        plain_lower(hud_date(t, member_number(ending, "year"), member_number(ending, "month")));
    if (same_text(member_text(ending, "kind"), "victory")) {
        return trf("Its last aim was met in %s. It is now home to %s.", date,
                   people(t->now.population));
    }
    return trf("The last of its people died in %s.", date);
}

// In the order in which they were earned.
static void show_milestones(page *p, const thorp_json *all)
{
    const town_ui *t = p->t;
    for (int64_t now = -1, next = INT64_MAX; now < INT64_MAX; now = next, next = INT64_MAX) {
        for (int i = 0; i < thorp_json_count(all); i++) {
            const thorp_json *feat = thorp_json_at(all, i);
            const char *name = thorp_json_key(feat);
            int64_t tick = member_is_true(feat, "earned") ? member_number(feat, "tick") : INT64_MAX;
            next = tick > now ? SDL_min(next, tick) : next;
            if (tick == now) {
                page_note(p, member_is_true(feat, "aim") ? "ui/goal" : "ui/achievements",
                          trf("Year %d: %s", (int)member_number(feat, "year") + 1,
                              words_for(t->rules, "achievements", name)),
                          content_feat(t->rules, name), UI_BOLD);
            }
        }
        if (now < 0 && next < INT64_MAX) {
            page_heading(p, tr("Milestones"));
        }
    }
}

void hud_story(town_ui *t, ui_rect area, const char *name)
{
    sources from = {hud_chronicle(t), hud_overview(t), NULL, NULL};
    thorp_json *history = history_of_people(t, from.chronicle);
    from.ticks = thorp_json_at(history, 0);
    from.people = thorp_json_at(thorp_json_at(history, 1), 0);
    if (from.people) {
        report_chart(t, ui_cut_right(&area, area.w / 2), from.ticks, from.people);
        ui_cut_right(&area, UI_PAD);
    }
    const char *paragraphs[] = {tell_founding(t, &from, name), tell_lives(t, &from),
                                tell_hardships(t, &from)};
    page p = page_begin(t, "story", area, &t->story_height);
    for (size_t i = 0; i < SDL_arraysize(paragraphs); i++) {
        page_text(&p, paragraphs[i], 0);
        page_row(&p, UI_GAP);
    }
    page_text(&p, tell_ending(t, thorp_json_get(from.chronicle, "ending")), UI_BOLD);
    show_milestones(&p, thorp_json_get(from.chronicle, "achievements"));
    page_end(&p);
    thorp_json_destroy(history);
}
