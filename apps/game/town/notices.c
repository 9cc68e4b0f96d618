// Warnings: a column of what wants the player's attention. A click leads to the cause.
#include "town/windows.h"

enum {
    HEIGHT = 30,
    GAP = 4,
    MOST_POSTS_ASKED = 4,
    MOST_OMENS = 2,
    TICKER_ROOM = 130, // left free below the column
};

static const double prize_seconds = 90;

typedef struct board {
    town_ui *t;
    ui_rect rest;
} board;

static bool post_notice(board *b, const char *id, const char *icon, const char *text,
                        const char *tip)
{
    ui *u = b->t->u;
    if (b->rest.h < HEIGHT) {
        return false;
    }
    ui_rect area = ui_cut_top(&b->rest, HEIGHT);
    ui_cut_top(&b->rest, GAP);
    area.w = SDL_min(area.w, ui_text_width(u, text, UI_SMALL | UI_BOLD) + HEIGHT + 2 * UI_PAD);
    ui_panel(u, words("notice.%s", id), area, UI_ON_PARCHMENT);
    bool clicked = hud_button(u, "open", area, NULL, NULL, UI_FLAT, tip);
    area = ui_centred(area, area.w - 2 * UI_GAP - 4, PAGE_ICON);
    hud_lead_icon(u, &area, icon);
    ui_label(u, area, text, UI_SMALL | UI_BOLD);
    ui_close(u);
    return clicked;
}

static void post_warnings(board *b, const thorp_json *warnings)
{
    town_ui *t = b->t;
    for (int i = 0; i < thorp_json_count(warnings); i++) {
        const thorp_json *warning = thorp_json_at(warnings, i);
        if (!member_is_true(warning, "raised")) {
            continue;
        }
        const char *name = thorp_json_key(warning);
        const char *goods = member_text(content_named(t->rules, "warnings", name), "goods");
        const char *text = tr(member_text(warning, "text"));
        const char *tip = goods ? hud_tip_about(t, "items", goods) : text;
        if (thorp_json_get(warning, "hours_left")) {
            int64_t ticks = member_number(warning, "hours_left") * t->now.ticks_per_hour;
            tip = trf("At this rate it lasts %s.\n%s", plain_duration(t->world, ticks), tip);
        }
        const thorp_json *because = goods ? NULL : thorp_json_get(warning, "because");
        const thorp_json *cell = thorp_json_get(because, "cell");
        tip = because ? plain_reason(t->world, NULL, because) : tip;
        if (!post_notice(b, name, "ui/warning", text, tip)) {
            continue;
        }
        if (cell) {
            thorp_cell at = member_cell(because, "cell");
            hud_look_at(t, (thorp_rect){at.x, at.y, 1, 1});
        } else {
            hud_toggle_window(t, goods ? WINDOW_STOCKS : WINDOW_LOG);
        }
    }
}

// The next after the one who is chosen, so that clicks go round them all.
static thorp_id next_with_status(const town_ui *t, const char *name)
{
    int32_t status = thorp_rules_find(t->rules, "statuses", name);
    thorp_id first = 0;
    bool has_passed = false;
    for (thorp_id id = 0; (id = thorp_world_next(t->world, THORP_CREATURE, id)) != 0;) {
        bool has = thorp_world_status(t->world, id, status);
        if (has && has_passed) {
            return id;
        }
        first = has && !first ? id : first;
        has_passed |= id == t->selected;
    }
    return first;
}

static void post_dangers(board *b, const thorp_json *overview)
{
    town_ui *t = b->t;
    census_cases fires = t->census.done.burning;
    if (fires.count &&
        post_notice(b, "fire", "ui/fire",
                    fires.count > 1 ? trf("%d buildings are on fire!", fires.count)
                                    : trf("%s on fire!", hud_name_of(t, fires.first)),
                    tr("Those nearby carry water from the nearest well or shore."))) {
        hud_visit(t, fires.first);
    }
    const thorp_json *diseases = thorp_json_get(overview, "diseases");
    for (int i = 0; i < thorp_json_count(diseases); i++) {
        const char *name = thorp_json_key(thorp_json_at(diseases, i));
        int64_t sick = member_number(thorp_json_at(diseases, i), "sick");
        if (sick && post_notice(b, name, "ui/sick",
                                trf("%s: %s sick", words_for(t->rules, "diseases", name),
                                    plain_number(sick)),
                                tr("The sick stop work, and can infect those near them."))) {
            hud_visit(t, next_with_status(
                             t, member_text(content_named(t->rules, "diseases", name), "status")));
        }
    }
}

static thorp_id first_foe(const town_ui *t, const char *raid)
{
    const thorp_json *kinds = thorp_json_get(content_named(t->rules, "raids", raid), "kinds");
    thorp_id id = thorp_world_next(t->world, THORP_CREATURE, 0);
    for (; id; id = thorp_world_next(t->world, THORP_CREATURE, id)) {
        thorp_entity who = hud_entity(t, id);
        // Only those with a body are marked as hostile, and have health.
        if (who.hostile
                ? who.health && !who.downed
                : thorp_json_get(kinds, thorp_rules_name(t->rules, "kinds", who.type)) != NULL) {
            break;
        }
    }
    return id;
}

static void post_raids(board *b, const thorp_json *raids)
{
    town_ui *t = b->t;
    bool fights = content_menu_with(t->rules, "fighting") < content_menu_count(t->rules) - 1;
    const char *usual = fights
                            ? tr("Draft some adults, and send them against the foe. Click to look.")
                            : tr("Click to look");
    for (int i = 0; i < thorp_json_count(raids); i++) {
        const thorp_json *raid = thorp_json_at(raids, i);
        const char *name = words_for(t->rules, "raids", thorp_json_key(raid));
        const char *about = content_phrase(t->rules, "about.raids", thorp_json_key(raid));
        bool is_coming = same_text(member_text(raid, "stage"), "coming");
        int raiders = (int)member_number(raid, "raiders");
        if ((is_coming || raiders) &&
            post_notice(b, words("raid.%s", thorp_json_key(raid)), "ui/foe",
                        is_coming ? trf("%s are coming!", name)
                        : same_text(member_text(raid, "stage"), "retreating")
                            ? trf("%s are fleeing", name)
                            : trf("%s attack: %d left", name, raiders),
                        about ? about : usual)) {
            thorp_cell at = member_cell(raid, "at");
            hud_look_at(t, (thorp_rect){at.x, at.y, 1, 1});
            hud_visit(t, is_coming ? 0 : first_foe(t, thorp_json_key(raid)));
        }
    }
}

static void post_incidents(board *b)
{
    town_ui *t = b->t;
    const thorp_json *incidents = thorp_json_get(hud_chronicle(t), "incidents");
    for (int i = 0; i < thorp_json_count(incidents); i++) {
        const thorp_json *incident = thorp_json_at(incidents, i);
        const char *name = thorp_json_key(incident);
        const char *title = words_for(t->rules, "incidents", name);
        const char *time =
            plain_duration(t->world, member_number(incident, "hours_left") * t->now.ticks_per_hour);
        bool is_coming = same_text(member_text(incident, "stage"), "coming");
        if (post_notice(b, words("incident.%s", name), "ui/omen",
                        trf(is_coming ? "%s in %s" : "%s: %s left", title, time),
                        hud_tip_about(t, "incidents", name))) {
            hud_open_forecast(t);
        }
    }
}

static void post_prizes(board *b)
{
    town_ui *t = b->t;
    for (int i = 0; i < HUD_MOST_PRIZES; i++) {
        hud_prize *prize = &t->prizes[i];
        if (!*prize->names || ui_time(t->u) - prize->won_at > prize_seconds) {
            continue;
        }
        const char *all = trf("Won: %s", prize->names);
        bool fits = prize->count == 1 ||
                    ui_text_width(t->u, all, UI_SMALL | UI_BOLD) <= b->rest.w - HEIGHT - 2 * UI_PAD;
        if (!post_notice(b, words("prize.%d", i), "ui/star",
                         fits ? all : trf("Won: %d new things", prize->count), all)) {
            continue;
        }
        *prize->names = '\0';
        if (prize->building && !hud_editable(t)) {
            hud_take_tool(t, (tool){0});
            t->shelf = content_menu_of_building(t->rules, prize->building);
        }
    }
}

static void post_drafted(board *b)
{
    town_ui *t = b->t;
    int count = t->census.done.drafted.count;
    if (count && post_notice(b, "drafted", "ui/draft", trf("%s drafted", plain_number(count)),
                             tr("They do no work. Click to stand them all down."))) {
        hud_order_squad(t, TOOL_UNDRAFT, 0);
    }
}

// From then on, events tell of their coming and going.
static void look_for_merchants_once(town_ui *t)
{
    const census_list *posts = &t->census.done.posts;
    for (int i = 0; !t->knows_merchants && i < SDL_min(posts->count, MOST_POSTS_ASKED); i++) {
        thorp_json *why = hud_explain_once(t->world, posts->rows[i].id);
        t->merchant_post = thorp_json_get(why, "merchant") ? posts->rows[i].id : t->merchant_post;
        thorp_json_destroy(why);
    }
    t->knows_merchants |= posts->count > 0;
}

static void post_visitors(board *b, const thorp_json *overview)
{
    town_ui *t = b->t;
    int64_t nomads = member_number(thorp_json_get(overview, "nomads"), "waiting");
    if (nomads && post_notice(b, "nomads", "ui/nomads", trf("%d nomads ask to join", (int)nomads),
                              tr("Click to give them an answer."))) {
        hud_toggle_window(t, WINDOW_NOMADS);
    }
    look_for_merchants_once(t);
    if (hud_entity(t, t->merchant_post).id &&
        post_notice(b, "merchant", "ui/trade", tr("A merchant is in town"),
                    tr("Click to see the wares."))) {
        window_trade_at(t, t->merchant_post);
    }
}

// Whether a profession that the content has is without members.
static bool is_vacant(town_ui *t, int32_t profession)
{
    return profession && !hud_members(t, profession);
}

// Without those for which workers have just been hired.
static census_cases unstaffed(town_ui *t)
{
    census_cases all = {0};
    for (int32_t i = 0; i <= thorp_rules_count(t->rules, "professions"); i++) {
        census_cases own = t->census.done.figures[i].profession_unstaffed;
        int64_t members = member_number(thorp_json_get(hud_overview(t), "professions"),
                                        thorp_rules_name(t->rules, "professions", i));
        int64_t coming = own.count ? SDL_max(hud_members(t, i) - members, 0) : 0;
        if (own.count > coming) {
            all.count += own.count - (int)coming;
            all.first = all.first ? all.first : own.first;
        }
    }
    return all;
}

static void post_labour(board *b)
{
    town_ui *t = b->t;
    const census_count *count = &t->census.done;
    bool opens = false;
    if (count->sites.count && is_vacant(t, content_builders(t->rules))) {
        opens |= post_notice(b, "builders", "ui/build", tr("Sites wait for builders"),
                             tr("Nothing is built until you hire builders."));
    }
    if (is_vacant(t, content_pool(t->rules))) {
        opens |= post_notice(b, "pool", "ui/no_worker", tr("Nobody is free to labour"),
                             tr("Goods are carried and land is cleared only when someone's own "
                                "trade has no work."));
    }
    if (opens) {
        hud_toggle_window(t, WINDOW_PROFESSIONS);
    }
    census_cases idle = unstaffed(t);
    if (idle.count &&
        post_notice(b, "unstaffed", "ui/no_worker",
                    idle.count > 1 ? trf("%s workplaces have no workers", plain_number(idle.count))
                                   : trf("%s has no workers", hud_name_of(t, idle.first)),
                    tr("Hire for it, or pause it if it is not wanted."))) {
        hud_visit(t, idle.first);
    }
}

static void post_shortages(board *b)
{
    town_ui *t = b->t;
    for (int32_t item = 1; item <= thorp_rules_count(t->rules, "items"); item++) {
        int64_t lacking =
            t->census.done.figures[item].item_for_sites - thorp_world_stock(t->world, 0, item);
        const char *name = thorp_rules_name(t->rules, "items", item);
        if (lacking > 0 && t->census.done.figures[item].item_for_sites &&
            post_notice(b, words("lack.%s", name), words("items/%s", name),
                        trf("Sites lack %s %s", plain_number(lacking),
                            plain_lower(words_for(t->rules, "items", name))),
                        hud_tip_about(t, "items", name))) {
            hud_toggle_window(t, WINDOW_PRIORITIES);
        }
    }
}

// A few crumbs in the larders are no news.
static void post_spoilage(board *b)
{
    town_ui *t = b->t;
    if (t->spoiled.units > t->now.population &&
        thorp_world_tick(t->world) - t->spoiled.since < t->now.ticks_per_day &&
        post_notice(
            b, "spoiled", "ui/hungry",
            trf("Spoiled within a day: %s", plain_number(t->spoiled.units)),
            tr("Some goods do not keep. A store's window tells how long they have left."))) {
        hud_visit(t, t->spoiled.holder);
    }
}

// The first type of building that people live in, or 0.
static int32_t first_house(const thorp_rules *rules)
{
    for (int32_t type = 1; type <= thorp_rules_count(rules, "buildings"); type++) {
        if (member_number(thorp_rules_resolved(rules, "buildings", type), "residents")) {
            return type;
        }
    }
    return 0;
}

static void post_housing(board *b)
{
    town_ui *t = b->t;
    int32_t house = first_house(t->rules);
    const thorp_json *survey = hud_survey(t);
    int64_t seekers = member_number(survey, "house_seekers");
    if (house && seekers && !t->census.done.homeless.count &&
        !member_number(survey, "free_houses") && !content_is_furniture(t->rules, house) &&
        post_notice(
            b, "housing", "ui/home", trf("Waiting for a house: %s", plain_number(seekers)),
            tr("The young have children only in a house of their own. Click to build one."))) {
        hud_take_tool(t, (tool){TOOL_BUILD, house, 0});
    }
}

static void post_plights(board *b)
{
    town_ui *t = b->t;
    const thorp_json *notices = content_setting(t->rules, "interface", "notices");
    for (int i = 0; i < listed_count(notices); i++) {
        const thorp_json *notice = listed_at(notices, i);
        const char *name = member_text(notice, "name"), *icon = member_text(notice, "icon");
        const char *goods = member_text(notice, "goods");
        census_cases cases = t->census.done.figures[i].notice_cases;
        bool lacks = thorp_rules_find(t->rules, "items", goods) && !hud_usable(t, goods);
        if (!cases.count && !lacks) {
            continue;
        }
        const char *title = content_title(t->rules, "notice", name);
        if (!post_notice(b, words("plight.%s", name), icon ? icon : "ui/warning",
                         cases.count ? words("%s: %s", title, plain_number(cases.count)) : title,
                         content_phrase(t->rules, "about.notice", name))) {
            continue;
        }
        if (cases.count) {
            hud_visit(t, cases.first);
        } else {
            hud_toggle_window(t, WINDOW_STOCKS);
        }
    }
}

// Of what is more than two years off, only the loss of workers takes so long to prevent.
static void post_forecast(board *b)
{
    town_ui *t = b->t;
    const outlook *o = &t->future.shown;
    bool opens = false;
    for (int i = 0, posted = 0; i < o->omen_count && posted < MOST_OMENS; i++) {
        int64_t ahead = o->omens[i].tick - thorp_world_tick(t->world);
        if (ahead > 0 && ahead < 2 * (int64_t)t->now.ticks_per_year) {
            opens |= post_notice(
                b, words("omen.%d", posted++), "ui/clock", hud_omen_title(t, &o->omens[i]),
                trf("A forecast, if you give no more orders. %s", hud_omen_cause(t, &o->omens[i])));
        }
    }
    if (hud_workers_dwindle(t)) {
        opens |=
            post_notice(b, "dwindling", "ui/clock", hud_workers_title(t),
                        trf("A forecast, if you give no more orders. %s", hud_workers_cause(t)));
    }
    if (opens) {
        hud_open_forecast(t);
    }
}

static void post_lack_of_room(board *b)
{
    town_ui *t = b->t;
    census_cases homeless = t->census.done.homeless;
    if (homeless.count && first_house(t->rules) &&
        post_notice(b, "homeless", "ui/homeless", trf("%s homeless", plain_number(homeless.count)),
                    tr("They sleep on the ground, and have no hearth of their own in winter."))) {
        hud_visit(t, homeless.first);
    }
    for (int32_t type = 1; type <= thorp_rules_count(t->rules, "buildings"); type++) {
        const census_figures *figures = &t->census.done.figures[type];
        if (figures->building_stores && figures->building_full_stores == figures->building_stores &&
            post_notice(
                b, words("full.%d", type), "ui/full",
                trf("Every %s is full", plain_lower(words_for_index(t->rules, "buildings", type))),
                tr("Goods are left lying on the ground. Click to build another."))) {
            hud_take_tool(t, (tool){TOOL_BUILD, type, 0});
        }
    }
}

void hud_notices(town_ui *t, ui_rect column)
{
    const thorp_json *overview = hud_overview(t);
    ui_cut_bottom(&column, TICKER_ROOM);
    board b = {t, column};
    if (!t->now.population && member_number(thorp_json_get(overview, "deaths"), "total")) {
        bool has_story = town_ui_ending(t) == ENDING_EXTINCTION;
        if (post_notice(&b, "end", "ui/death", tr("Nobody is left alive"),
                        has_story ? tr("Read the town's story")
                                  : tr("The log tells how it came to this."))) {
            t->wants_story = has_story;
            t->window = has_story ? WINDOW_NONE : WINDOW_LOG;
        }
        return;
    }
    post_raids(&b, thorp_json_get(overview, "raids"));
    post_drafted(&b);
    post_dangers(&b, overview);
    post_warnings(&b, thorp_json_get(overview, "warnings"));
    post_incidents(&b);
    post_visitors(&b, overview);
    post_prizes(&b);
    post_forecast(&b);
    post_lack_of_room(&b);
    post_labour(&b);
    post_shortages(&b);
    post_spoilage(&b);
    post_housing(&b);
    post_plights(&b);
    if (play_speed(t->def.play) == PLAY_PAUSED &&
        post_notice(&b, "paused", "ui/pause", tr("Paused"),
                    hud_with_key(tr("Orders can still be given. Click to go on"), KEY_PAUSE))) {
        play_toggle_pause(t->def.play);
    }
}
