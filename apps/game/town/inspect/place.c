// A cell in the inspector: the work that is ordered there, what is built on it, its zones and its
// room.
#include "town/inspect/inspect.h"

#include <thorp/layers.h>

enum {
    MOST_HERE = 8,
    HIGHEST_PRIORITY = 9,
};

typedef struct place {
    thorp_structure structures[MOST_HERE];
    thorp_zone_cell zones[MOST_HERE];
    thorp_interior room;
    thorp_entity digging; // a job
    int structure_count, zone_count;
} place;

static place place_at(const town_ui *t, thorp_cell at)
{
    place p = {0};
    thorp_rect area = {at.x, at.y, 1, 1};
    thorp_entity orders[MOST_HERE];
    int zones = thorp_world_zone_cells(t->world, area, p.zones, MOST_HERE, sizeof *p.zones);
    int ordered = thorp_world_orders(t->world, area, orders, MOST_HERE, sizeof *orders);
    for (int i = 0; i < SDL_min(zones, MOST_HERE); i++) {
        p.zones[p.zone_count] = p.zones[i];
        p.zone_count += !p.zones[i].owner;
    }
    p.structure_count =
        thorp_world_structures(t->world, area, p.structures, MOST_HERE, sizeof *p.structures);
    thorp_world_room_at(t->world, at, &p.room, sizeof p.room);
    for (int i = 0; i < SDL_min(ordered, MOST_HERE); i++) {
        if (content_job_does(thorp_rules_resolved(t->rules, "jobs", orders[i].type), "dig")) {
            p.digging = orders[i];
        }
    }
    return p;
}

static const char *zone_title(int32_t purpose)
{
    return purpose == THORP_STOCKPILE ? tr("Stockpile zone")
           : purpose == THORP_GROWING ? tr("Growing zone")
                                      : tr("Allowed area");
}

static const char *room_title(const town_ui *t, const thorp_interior *room)
{
    return room->role ? words_for_index(t->rules, "room_roles", room->role) : tr("Bare room");
}

const char *hud_place_name(const town_ui *t, thorp_cell at)
{
    place here = place_at(t, at);
    int32_t terrain = thorp_world_terrain(t->world, at);
    const thorp_structure *top = &here.structures[SDL_max(here.structure_count - 1, 0)];
    if (here.digging.id) {
        return words_for_index(t->rules, "jobs", here.digging.type);
    }
    if (top->type && (top->layer != THORP_LAYER_FLOOR || top->job || !here.zone_count)) {
        return words_for_index(t->rules, "structures", top->type);
    }
    const thorp_json *ground = thorp_rules_resolved(t->rules, "terrain", terrain);
    bool is_notable =
        listed_count(thorp_json_get(ground, "leads")) > 0 ||
        (floor_of(at.y) > 0 && member_is_true(ground, "blocks") &&
         !same_text(member_text(ground, "name"),
                    thorp_json_text(content_setting(t->rules, "underground", "terrain"))));
    return here.zone_count   ? zone_title(here.zones[0].purpose)
           : is_notable      ? words_for_index(t->rules, "terrain", terrain)
           : here.room.cells ? room_title(t, &here.room)
                             : NULL;
}

static void show_order(page *p, thorp_id job, const char *icon, const char *title)
{
    town_ui *t = p->t;
    const thorp_json *why = hud_aside(t, job);
    const thorp_json *closing = thorp_json_get(why, "closing");
    page_note(p, icon, title,
              plain_reason(t->world, NULL, thorp_json_get(closing ? closing : why, "because")),
              UI_BOLD | (same_text(member_text(why, "state"), "stalled") ? UI_BAD : 0));
    ui_rect row = ui_row(&p->rest, UI_ROW);
    if (ui_button(p->u, words("first.%llu", (unsigned long long)job), ui_share(row, 0, 2),
                  "ui/prioritise", tr("Prioritise"), UI_SMALL | hud_editable(t))) {
        hud_send_to(t, "prioritise", job, "");
    }
    if (ui_button(p->u, words("cancel.%llu", (unsigned long long)job), ui_share(row, 1, 2),
                  "ui/cancel", tr("Cancel"), UI_SMALL | hud_editable(t))) {
        hud_send_to(t, "cancel", job, "");
    }
}

static void show_structure(page *p, const thorp_structure *s)
{
    const thorp_rules *rules = p->t->rules;
    const char *name = words_for_index(rules, "structures", s->type);
    const char *icon = words("structures/%s", thorp_rules_name(rules, "structures", s->type));
    if (s->job) {
        show_order(p, s->job, icon,
                   trf(s->state == THORP_SITE ? "%s, to be built" : "%s, to be taken down", name));
        return;
    }
    const char *substance = s->material ? words_for_index(rules, "materials", s->material)
                                        : words_for_index(rules, "items", s->item);
    page_figure(p, icon, name,
                s->quality ? words("%s, %s", substance, hud_quality(s->quality)) : substance);
}

static const char *accepts_key(const thorp_json *accepts, const char *turned)
{
    const char *list = listed_has(accepts, turned) ? "" : words_quoted(turned);
    for (int i = 0; i < listed_count(accepts); i++) {
        if (!same_text(listed_text(accepts, i), turned)) {
            list = words("%s%s%s", list, *list ? "," : "", words_quoted(listed_text(accepts, i)));
        }
    }
    return words(",\"accepts\":[%s]", list);
}

// Tags come first, since they say the most.
static void show_filter(page *p, thorp_id zone, const thorp_json *accepts)
{
    enum {
        COLUMNS = 2
    };
    town_ui *t = p->t;
    int32_t items = thorp_rules_count(t->rules, "items");
    int32_t goods = thorp_rules_count(t->rules, "goods");
    page_text(p,
              listed_count(accepts) ? tr("It takes only what is marked.")
                                    : tr("It takes everything. Mark goods to take only those."),
              UI_SMALL | UI_DIM);
    ui_rect row = {0};
    for (int32_t i = 0; i < goods; i++) {
        const char *name = thorp_rules_name(t->rules, "items", (items + i) % goods + 1);
        row = i % COLUMNS ? row : page_row(p, PAGE_LINE + 2);
        ui_rect area = ui_share(row, i % COLUMNS, COLUMNS);
        bool on = listed_has(accepts, name);
        if (ui_visible(p->u, area) &&
            ui_toggle(p->u, words("accept.%s", name), area, words_for(t->rules, "items", name), &on,
                      UI_SMALL | hud_editable(t))) {
            hud_send_to(t, "zone", zone, accepts_key(accepts, name));
        }
    }
}

static void show_stockpile(page *p, const thorp_zone_cell *zone, const thorp_json *why)
{
    town_ui *t = p->t;
    const char *key = words("%llu.priority", (unsigned long long)zone->zone);
    int priority = hud_wished(t, key, zone->priority);
    ui_rect row = ui_row(&p->rest, UI_ROW - 2);
    ui_tip(p->u, row, tr("Goods move here from zones of lower priority. A store has 0."));
    if (ui_stepper(p->u, "priority", ui_column_right(&row, PAGE_STEPPER_WIDTH), &priority,
                   SDL_min(priority, -HIGHEST_PRIORITY), SDL_max(priority, HIGHEST_PRIORITY), 1,
                   hud_editable(t))) {
        hud_wish_for(t, key, priority,
                     words("{\"do\":\"zone\",\"target\":%llu,\"priority\":%d}",
                           (unsigned long long)zone->zone, priority));
    }
    ui_label(p->u, row, tr("Priority"), 0);
    page_goods(p, thorp_json_get(why, "stock"));
    show_filter(p, zone->zone, thorp_json_get(why, "accepts"));
}

static void show_zone(page *p, const thorp_zone_cell *zone)
{
    town_ui *t = p->t;
    const thorp_json *why = hud_aside(t, zone->zone);
    page_heading(
        p, trf("%s of %d cells", zone_title(zone->purpose), (int)member_number(why, "cells")));
    page_text(p, plain_reason(t->world, NULL, thorp_json_get(why, "because")), UI_SMALL);
    if (ui_button(p->u, words("unzone.%llu", (unsigned long long)zone->zone),
                  ui_row(&p->rest, UI_ROW), "ui/unzone", tr("Remove the zone"),
                  UI_SMALL | hud_editable(t))) {
        hud_send_to(t, "unzone", zone->zone, "");
    }
    if (zone->purpose == THORP_STOCKPILE) {
        show_stockpile(p, zone, why);
    } else if (member_text(why, "grows")) {
        page_figure(p, words("plants/%s", member_text(why, "grows")), tr("Grows"),
                    words_for(t->rules, "plants", member_text(why, "grows")));
    }
}

void inspect_room(page *p, thorp_cell at)
{
    town_ui *t = p->t;
    thorp_interior room;
    if (!thorp_world_room_at(t->world, at, &room, sizeof room)) {
        return;
    }
    page_heading(p, trf("%s of %d cells", room_title(t, &room), room.cells));
    page_text(p, room.role ? NULL : tr("Furniture gives a room its use."), UI_SMALL | UI_DIM);
    page_link(p, tr("Owner"), room.owner);
    page_gauge(p, "ui/star", tr("Quality"), (float)room.quality / 100, plain_number(room.quality));
    page_figure(p, "ui/temperature", tr("Warmth"), words("%d °C", room.warmth));
}

void inspect_place(page *p, thorp_cell at)
{
    town_ui *t = p->t;
    place here = place_at(t, at);
    if (here.digging.id) {
        show_order(p, here.digging.id,
                   words("jobs/%s", thorp_rules_name(t->rules, "jobs", here.digging.type)),
                   words_for_index(t->rules, "terrain", thorp_world_terrain(t->world, at)));
    }
    page_goods(p, thorp_json_get(
                      thorp_rules_resolved(t->rules, "terrain", thorp_world_terrain(t->world, at)),
                      "yields"));
    for (int i = here.structure_count - 1; i >= 0; i--) {
        show_structure(p, &here.structures[i]);
    }
    for (int i = 0; i < here.zone_count; i++) {
        show_zone(p, &here.zones[i]);
    }
    inspect_room(p, at);
}
