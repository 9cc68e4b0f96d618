// What things, dates and doings are called on screen.
#include "town/page.h"

enum {
    MONTHS_IN_A_SEASON = 3,
};

const char *hud_tip_about(const town_ui *t, const char *section, const char *name)
{
    const char *about = content_about(t->rules, section, name);
    const char *title = words_for(t->rules, section, name);
    return about ? words("%s\n%s", title, about) : title;
}

static const char *section_of(thorp_id id)
{
    static const char *const sections[] = {[THORP_CREATURE] = "kinds",
                                           [THORP_BUILDING] = "buildings",
                                           [THORP_PILE] = "items",
                                           [THORP_JOB] = "jobs",
                                           [THORP_PLANT] = "plants"};
    int32_t kind = thorp_id_kind(id);
    return kind >= THORP_CREATURE && kind <= THORP_PLANT ? sections[kind] : "items";
}

const char *hud_name_of(const town_ui *t, thorp_id id)
{
    thorp_entity shown = hud_entity(t, id);
    if (shown.id && thorp_id_kind(id) == THORP_PILE) {
        return trf("Pile of %s", plain_lower(words_for_index(t->rules, "items", shown.load)));
    }
    if (shown.id) {
        return shown.name ? shown.name : words_for_index(t->rules, section_of(id), shown.type);
    }
    thorp_json *memory = hud_explain_once(t->world, id);
    const char *name = member_text(memory, "name");
    name = name                                  ? words("%s", name)
           : thorp_id_kind(id) == THORP_CREATURE ? tr("Someone")
                                                 : tr("Gone");
    thorp_json_destroy(memory);
    return name;
}

static const char *state_of_building(const town_ui *t, const thorp_entity *shown)
{
    if (census_is_burning(t->world, shown->id)) {
        return tr("On fire");
    }
    if (shown->state == THORP_DEMOLISHING) {
        return tr("Being demolished");
    }
    if (shown->paused) {
        return tr("Paused");
    }
    if (shown->state == THORP_SITE) {
        return trf("Being built: %d%%", shown->progress / 10);
    }
    if (shown->staff) {
        return shown->workers ? tr("Staffed") : tr("No workers");
    }
    if (member_number(hud_building_def(t, shown->type), "residents")) {
        return shown->residents ? tr("Lived in") : tr("Empty");
    }
    return tr("Finished");
}

const char *hud_standing_of(const town_ui *t, const thorp_entity *shown)
{
    if (!shown->id) {
        return tr("Dead");
    }
    if (thorp_id_kind(shown->id) == THORP_BUILDING) {
        return state_of_building(t, shown);
    }
    return shown->profession ? words_for_index(t->rules, "professions", shown->profession)
                             : words_for_index(t->rules, "stages", shown->stage);
}

const char *hud_doing(const town_ui *t, const char *goal)
{
    const char *doing = content_phrase(t->rules, "doing.goals", goal);
    return doing ? doing : goal ? words_for(t->rules, "goals", goal) : tr("Thinking");
}

static int64_t months_in_a_year(const town_ui *t)
{
    return member_number(thorp_rules_resolved(t->rules, "calendar", 1), "months_per_year");
}

const char *hud_season(const town_ui *t, int64_t month)
{
    const thorp_json *seasons = content_setting(t->rules, "interface", "seasons");
    return listed_text(seasons, (int)(month * listed_count(seasons) / months_in_a_year(t)));
}

const char *hud_date(const town_ui *t, int64_t year, int64_t month)
{
    const char *season = hud_season(t, month);
    if (!season) {
        return trf("Month %d, year %d", (int)month + 1, (int)year + 1);
    }
    int64_t seasons = listed_count(content_setting(t->rules, "interface", "seasons"));
    int64_t part = month * seasons * MONTHS_IN_A_SEASON / months_in_a_year(t) % MONTHS_IN_A_SEASON;
    const char *name = content_title(t->rules, "season", season);
    name = part == 1 ? name : trf(part ? "Late %s" : "Early %s", plain_lower(name));
    return trf("%s, year %d", name, (int)year + 1);
}

const char *hud_date_at(const town_ui *t, int64_t time)
{
    int64_t year = t->now.ticks_per_year;
    return hud_date(t, time / year, time % year * months_in_a_year(t) / year);
}

int64_t hud_dawn(const town_ui *t)
{
    return thorp_world_tick(t->world) - (int64_t)t->now.year * t->now.ticks_per_year -
           (int64_t)t->now.day * t->now.ticks_per_day -
           (int64_t)t->now.hour * t->now.ticks_per_hour;
}

const char *hud_date_of_tick(const town_ui *t, int64_t tick)
{
    return hud_date_at(t, SDL_max(tick - hud_dawn(t), 0));
}

const char *hud_amounts(const town_ui *t, const thorp_json *amounts)
{
    const char *list = "";
    for (int i = 0; i < thorp_json_count(amounts); i++) {
        const thorp_json *amount = thorp_json_at(amounts, i);
        int64_t units = thorp_json_scaled(amount, 1, 0);
        const char *item = thorp_json_key(amount);
        const char *one = units == 1 ? content_phrase(t->rules, "one.items", item) : NULL;
        if (units > 0) {
            list = words("%s%s%s %s", list, *list ? ", " : "", plain_number(units),
                         plain_lower(one ? one : words_for(t->rules, "items", item)));
        }
    }
    return list;
}
