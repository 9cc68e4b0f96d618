// Notable events: their sentences, the latest few in a corner, and the whole log in a window.
#include "town/windows.h"

enum {
    TICKER_LINE = 28,
    TICKER_WIDTH = 380,
    LOG_ROW = 30,
    DATE_WIDTH = 150,
};

static const double news_seconds = 12;

static const thorp_json *manner_of(const thorp_rules *rules, const char *type)
{
    return thorp_json_get(content_setting(rules, "interface", "events"), type);
}

const char *hud_event_icon(const town_ui *t, const char *type)
{
    const char *icon = member_text(manner_of(t->rules, type), "icon");
    return icon ? icon : "ui/info";
}

bool hud_event_is_grave(const town_ui *t, const char *type)
{
    return member_is_true(manner_of(t->rules, type), "grave");
}

static const char *replaced(const char *text, const char *blank, const char *filling)
{
    const char *gap = SDL_strstr(text, blank);
    return gap ? words("%.*s%s%s", (int)(gap - text), text, filling,
                       replaced(gap + SDL_strlen(blank), blank, filling))
               : text;
}

const char *hud_event_sentence(const town_ui *t, const char *type, const char *name,
                               thorp_id subject, int64_t count)
{
    const char *own = content_phrase(t->rules, count > 1 ? "several" : "event", type);
    const char *usual = member_text(content_named(t->rules, "notable_events", type), "text");
    const char *form = own ? own : tr(usual ? usual : "");
    const char *section = member_text(manner_of(t->rules, type), "names");
    const char *title = words_for(t->rules, section ? section : "buildings", name);
    const char *blank = SDL_strstr(form, "{name}");
    bool leads = blank == form || SDL_strstr(form, ": {name}");
    const char *text = replaced(form, "{name}", leads ? title : plain_lower(title));
    if (SDL_strstr(form, "{subject}")) {
        text = replaced(text, "{subject}", hud_name_of(t, subject));
    }
    if (count > 1 && !own) {
        return trf("%s (%s times)", text, plain_number(count));
    }
    return replaced(text, "{count}", plain_number(count));
}

void hud_visit_event(town_ui *t, thorp_id subject, thorp_cell at)
{
    if (!subject) {
        return;
    }
    hud_look_at(t, (thorp_rect){at.x, at.y, 1, 1});
    hud_visit(t, subject);
}

static bool concerns_the_town(const thorp_world *world, const thorp_event *event)
{
    const thorp_rules *rules = thorp_world_rules(world);
    thorp_entity shown;
    if (!thorp_world_entity(world, event->subject, &shown, sizeof shown)) {
        // A death names the kind.
        shown.type = thorp_rules_find(rules, "kinds", event->detail);
    }
    return thorp_id_kind(event->subject) != THORP_CREATURE || !shown.type ||
           census_is_townsperson(rules, &shown);
}

static void note_spoilage(town_ui *t, int64_t tick, const thorp_event *event)
{
    hud_spoilage *s = &t->spoiled;
    if (!s->units || tick - s->since >= t->now.ticks_per_day) {
        *s = (hud_spoilage){.since = tick};
    }
    s->units += event->amount;
    if (event->amount > s->most) {
        s->most = event->amount;
        s->holder = event->subject;
    }
}

void town_ui_hear(town_ui *t, const thorp_event *event)
{
    const thorp_world *world = play_world(t->def.play);
    if (same_text(event->type, "merchant_arrived")) {
        t->merchant_post = event->subject;
    } else if (same_text(event->type, "merchant_left") && t->merchant_post == event->subject) {
        t->merchant_post = 0;
    } else if (same_text(event->type, "folly")) {
        hud_note_folly(t, event);
    } else if (same_text(event->type, "spoiled")) {
        note_spoilage(t, thorp_world_tick(world), event);
    } else if (same_text(event->type, "achievement")) {
        hud_note_prizes(t, thorp_world_rules(world), event->name);
        t->chronicle.stale = true;
    } else if (same_text(event->type, "ending")) {
        t->wants_story = t->chronicle.stale = t->overview.stale = true;
    }
    if (!thorp_rules_find(thorp_world_rules(world), "notable_events", event->type) ||
        !concerns_the_town(world, event)) {
        return;
    }
    bool has_subject = thorp_id_kind(event->subject) >= THORP_CREATURE;
    hud_news fresh = {.subject = has_subject ? event->subject : 0, .at = event->at, .count = 1};
    fresh.heard_at = ui_time(t->u);
    SDL_utf8strlcpy(fresh.type, event->type, sizeof fresh.type);
    SDL_utf8strlcpy(fresh.name, event->name ? event->name : "", sizeof fresh.name);
    int place = 0;
    while (place < HUD_MOST_NEWS - 1 && !(same_text(t->news[place].type, fresh.type) &&
                                          same_text(t->news[place].name, fresh.name))) {
        place++;
    }
    const hud_news *earlier = &t->news[place];
    if (same_text(earlier->type, fresh.type) && same_text(earlier->name, fresh.name) &&
        fresh.heard_at - earlier->heard_at < news_seconds && earlier->count < SDL_MAX_SINT32) {
        fresh.count += earlier->count;
    }
    SDL_memmove(&t->news[1], &t->news[0], (size_t)place * sizeof *t->news);
    t->news[0] = fresh;
}

void hud_ticker(town_ui *t)
{
    ui_rect room = t->room;
    for (int i = 0; i < HUD_MOST_NEWS && t->shelf == HUD_NO_SHELF; i++) {
        const hud_news *news = &t->news[i];
        if (!news->count || ui_time(t->u) - news->heard_at > news_seconds) {
            return;
        }
        const char *text =
            hud_event_sentence(t, news->type, news->name, news->subject, news->count);
        ui_rect area = ui_cut_bottom(&room, TICKER_LINE);
        ui_cut_bottom(&room, 3);
        area.w = SDL_min(ui_text_width(t->u, text, UI_SMALL) + TICKER_LINE + 2 * UI_GAP + 4,
                         TICKER_WIDTH);
        ui_panel(t->u, words("news.%d", i), area, UI_ON_NOTHING);
        ui_colour face = hud_event_is_grave(t, news->type) ? UI_RED : UI_INK;
        ui_rounded(t->u, area, 6, (face & ~0xffU) | 0xd8U);
        if (hud_button(t->u, "open", area, NULL, NULL, UI_FLAT,
                       news->subject ? tr("Click to look") : NULL)) {
            hud_visit_event(t, news->subject, news->at);
        }
        area = ui_centred(area, area.w - 2 * UI_GAP, PAGE_ICON);
        hud_lead_icon(t->u, &area, hud_event_icon(t, news->type));
        ui_label(t->u, area, text, UI_SMALL);
        ui_close(t->u);
    }
}

static void show_entry(town_ui *t, ui_rect row, const thorp_json *event, int index)
{
    const char *type = member_text(event, "type");
    thorp_id subject = hud_id(t, thorp_json_get(event, "subject"));
    if (subject &&
        hud_button(t->u, words("event.%d", index), row, NULL, NULL, UI_FLAT, tr("Click to look"))) {
        hud_visit_event(t, subject, member_cell(event, "at"));
    }
    ui_label(t->u, ui_column_right(&row, DATE_WIDTH),
             hud_date(t, member_number(event, "year"), member_number(event, "month")),
             UI_SMALL | UI_DIM | UI_RIGHT);
    hud_lead_icon(t->u, &row, hud_event_icon(t, type));
    ui_label(t->u, row,
             hud_event_sentence(t, type, member_text(event, "name"), subject,
                                member_number(event, "count")),
             hud_event_is_grave(t, type) ? UI_BAD : 0);
}

void window_log(town_ui *t, ui_rect area)
{
    const thorp_json *events = thorp_json_get(hud_chronicle(t), "events");
    int count = thorp_json_count(events);
    if (!count) {
        window_empty(t, area, "ui/log", tr("Nothing of note has happened yet."));
        return;
    }
    page p = page_begin(t, "events", area, &t->window_height);
    for (int i = 0; i < count; i++) {
        ui_rect row = page_striped_row(&p, LOG_ROW, i);
        if (ui_visible(t->u, row)) {
            show_entry(t, row, thorp_json_at(events, count - 1 - i), i);
        }
    }
    page_end(&p);
}
