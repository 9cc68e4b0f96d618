// Zones as commands, summaries and explanations see them.
#include "town/zones/zoning.h"

#include "base/json_writer.h"
#include "kernel/labels.h"
#include "reasons/telling.h"
#include "town/plants/plants.h"
#include "world/building.h"
#include "world/goods/storage.h"
#include "world/layers.h"
#include "world/pile.h"
#include "world/stock.h"

enum {
    UNSTATED = -NUMBER_LIMIT,
    MOST_CELLS_AT_ONCE = 65536, // but for areas, which have no piles or jobs
};

typedef struct zone_args {
    target target;
    const char *label;
    rect rect;
    int32_t purpose, priority, grows, faction;
    name_list accepts;
    bool states_accepts;
} zone_args;

static void finish_zone_args(reader *r, const json *object, void *out)
{
    zone_args *args = out;
    args->states_accepts = !json_absent(thorp_json_get(object, "accepts"));
    if (args->label && args->target.spelling) {
        diagnostics_error(r->report, object, "bad-value",
                          "zone takes an \"id\" or a \"target\", not both");
    }
}

// A label whose entity is gone is free again.
static target amended_by(const world *w, const zone_args *args)
{
    entity_id id = args->label ? label_target(w, args->label) : 0;
    return entity_get(w, id) ? (target){id, args->label} : args->target;
}

static int32_t purpose_of(const zone *z, const zone_args *args)
{
    return args->purpose != UNSTATED ? args->purpose
           : z                       ? z->purpose
           : args->grows             ? THORP_GROWING
                                     : THORP_STOCKPILE;
}

static bool check_settings(const world *w, const zone *z, const zone_args *args, reasons *why)
{
    int32_t purpose = purpose_of(z, args);
    const char *stray = purpose != THORP_GROWING && args->grows ? "grows"
                        : purpose == THORP_STOCKPILE            ? NULL
                        : args->states_accepts                  ? "accepts"
                        : args->priority != UNSTATED            ? "priority"
                                                                : NULL;
    if (z &&
        (purpose != z->purpose || (args->faction != UNSTATED && args->faction != z->faction))) {
        return REFUSE(why, WHY_ZONE_KEEPS_ITS, purpose != z->purpose ? "purpose" : "faction");
    }
    if (stray) {
        return REFUSE(why, WHY_NOT_FOR_THIS_ZONE, stray, zone_purpose_words[purpose]);
    }
    if (!z && (!args->rect.width || (purpose == THORP_GROWING && !args->grows))) {
        return REFUSE(why, WHY_NEW_ZONE_NEEDS, args->rect.width ? "grows" : "rect");
    }
    if (purpose != THORP_AREA && rect_area(args->rect) > MOST_CELLS_AT_ONCE) {
        return REFUSE(why, WHY_AREA_TOO_LARGE, rect_area(args->rect), MOST_CELLS_AT_ONCE);
    }
    return !args->grows || growing_is_possible(w, args->grows, why);
}

static bool check_zone(const world *w, const void *args, reasons *why)
{
    target amended = amended_by(w, args);
    return (!amended.spelling || target_check(w, amended, ON(ZONE), why)) &&
           check_settings(w, zone_get(w, amended.id), args, why);
}

static entity_id run_zone(world *w, const void *command)
{
    const zone_args *args = command;
    zone *z = zone_get(w, amended_by(w, args).id);
    z = z ? z
          : zone_create(w, purpose_of(NULL, args), max_i32(args->faction, 0),
                        (cell){args->rect.x, args->rect.y});
    if (!z) {
        return 0;
    }
    z->priority = args->priority == UNSTATED ? z->priority : args->priority;
    if (args->states_accepts) {
        zone_set_accepted(w, z, args->accepts);
    }
    if (args->grows) {
        growing_set_plant(w, z, args->grows);
    }
    if (args->states_accepts || args->grows || args->priority != UNSTATED) {
        zone_announce(w, z);
    }
    if (args->rect.width) {
        zone_add_cells(w, z, args->rect);
    }
    return z->id;
}

static const command_kind zone_command = {
    .name = "zone",
    .amends = true,
    .shape = SHAPE_FINISHED(
        zone_args, finish_zone_args, KEY_AS("id", zone_args, label, KEY_TEXT),
        KEY_TARGET(zone_args, target, false), KEYS_MAP_RECT(zone_args, rect, false),
        KEY(zone_args, purpose, KEY_WORD, .words = zone_purpose_words, .fallback = UNSTATED),
        KEY(zone_args, accepts, KEY_NAMES, .section = &item_section),
        KEY(zone_args, priority, KEY_NUMBER, .min = -HIGHEST_ZONE_PRIORITY,
            .max = HIGHEST_ZONE_PRIORITY, .fallback = UNSTATED),
        KEY(zone_args, grows, KEY_NAME, .section = &plant_section),
        KEY(zone_args, faction, KEY_NUMBER, .max = 255, .fallback = UNSTATED)),
    .check = check_zone,
    .run = run_zone,
};

static void require_target_or_rect(reader *r, const json *object, void *out)
{
    const zone_args *args = out;
    if (!args->target.spelling && !args->rect.width) {
        diagnostics_error(r->report, object, "missing-key",
                          "unzone needs a \"target\", a \"rect\" or both");
    }
}

static bool check_unzone(const world *w, const void *command, reasons *why)
{
    const zone_args *args = command;
    return !args->target.spelling || target_check(w, args->target, ON(ZONE), why);
}

static entity_id run_unzone(world *w, const void *command)
{
    const zone_args *args = command;
    if (!args->target.spelling) {
        zones_clear(w, args->rect, args->faction, 0, true);
    } else if (args->rect.width) {
        zone_remove_cells(w, zone_get(w, args->target.id), args->rect);
    } else {
        entity_remove(w, args->target.id);
    }
    return 0;
}

static const command_kind unzone_command = {
    .name = "unzone",
    .shape = SHAPE_FINISHED(zone_args, require_target_or_rect, KEY_TARGET(zone_args, target, false),
                            KEYS_MAP_RECT(zone_args, rect, false),
                            KEY(zone_args, faction, KEY_NUMBER, .max = 255)),
    .check = check_unzone,
    .run = run_unzone,
};

typedef struct stocktaking {
    const world *w;
    const zone *z;
    int64_t *units; // by item
} stocktaking;

static void count_pile(void *context, entity_id id)
{
    const stocktaking *s = context;
    const entity *pile = entity_get(s->w, id);
    bool is_in = pile->faction == s->z->faction && zone_contains(s->z, pile->at);
    for (int32_t item = 0; is_in && (item = stock_next_item(s->w, id, item)) != 0;) {
        lot_list vessels =
            item_def_of(s->w, item)->holds ? lots_of_item(s->w, id, item) : (lot_list){0};
        s->units[item] += stock_of(s->w, id, item)->count;
        for (int32_t i = 0; i < vessels.count; i++) {
            s->units[vessels.items[i].liquid] +=
                (int64_t)vessels.items[i].filled * vessels.items[i].count;
        }
    }
}

static void write_stock(const world *w, const zone *z, text *out)
{
    heap scratch = heap_make(&w->heap.allocator);
    stocktaking s = {w, z, heap_alloc(&scratch, (size_t)item_count(w->rules) + 1, sizeof(int64_t))};
    out->cut |= !s.units;
    for (int32_t i = 0; s.units && i < zone_patch_count(z); i++) {
        index_visit(w, &pile_channel, 0, zone_patch(z, i), count_pile, &s);
    }
    json_open_object(out, "stock");
    for (int32_t item = 1; s.units && item <= item_count(w->rules); item++) {
        json_write_integer(out, item_name(w, item), s.units[item]);
    }
    json_close_object(out);
    heap_free(&scratch, s.units);
}

static void describe_zone(const world *w, entity_id id, text *out)
{
    const zone *z = zone_get(w, id);
    if (!z) {
        return;
    }
    json_write_string(out, "purpose", zone_purpose_words[z->purpose]);
    json_write_cell(out, "at", z->at);
    json_write_integer(out, "faction", z->faction);
    if (z->owner) {
        label_write(w, out, "owner", z->owner);
    }
    json_write_integer(out, "cells", z->cells);
    json_write_integer(out, "priority", z->priority);
    json_open_array(out, "accepts");
    for (int32_t goods = 0; (goods = zone_next_accepted(w, z, goods)) != 0;) {
        json_write_string(out, NULL, item_name(w, goods));
    }
    json_close_array(out);
    json_write_string(out, "grows", rules_name(w->rules, &plant_section, growing_plant(w, z)));
    write_stock(w, z, out);
}

static void survey_zones(const world *w, text *out)
{
    json_open_object(out, "zones");
    FOR_EACH_ENTITY(w, ENTITY_ZONE, id) {
        char number[24];
        text spelling = text_in(number, sizeof number);
        text_format(&spelling, "%lld", (long long)id);
        const char *name = label_of(w, id);
        json_open_object(out, name ? name : number);
        json_write_integer(out, "id", (int64_t)id);
        describe_zone(w, id, out);
        json_close_object(out);
    }
    json_close_object(out);
}

static const char *judge_stockpile(const world *w, const zone *z, reasons *why)
{
    bool is_open = storage_empty_bays(w, z) > 0;
    SAY(why, is_open ? WHY_ZONE_DRAWS : WHY_ZONE_FULL, z->priority);
    return is_open ? "open" : "full";
}

static void explain_zone(seeker *s, entity_id id, text *out)
{
    const zone *z = zone_get(s->w, id);
    if (z && z->purpose != THORP_AREA) {
        reasons why = reasons_begin(out->heap);
        json_write_string(out, "state",
                          z->purpose == THORP_GROWING ? growing_judge(s, z, &why)
                                                      : judge_stockpile(s->w, z, &why));
        reasons_write(s->w->rules, &why, "reason", out);
    }
}

// The ground under zones has changed, which is as if they had.
static void review_ground(world *w, rect area)
{
    area = has_zones(w) ? map_clip(&w->map, area) : (rect){0};
    for (int32_t i = 0; i < patches_over(area); i++) {
        rect patch = patch_over(area, i);
        bool matters = false;
        FOR_EACH_LINKED(w, &patch_zones_relation, patch_key((cell){patch.x, patch.y}), id) {
            matters |= zone_get(w, id)->purpose != THORP_AREA;
        }
        if (matters) {
            world_announce(w, &topic_zoning_changed, (notice){.area = patch});
        }
    }
}

static void hear_map_changed(world *w, const notice *n)
{
    review_ground(w, n->area);
}

static void hear_building(world *w, const notice *n)
{
    if (building_get(w, n->subject)) {
        review_ground(w, building_area(building_get(w, n->subject)));
    }
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_ZONE, id) {
        zone_announce(w, zone_get(w, id));
    }
}

const mechanism zoning_mechanism = {
    .commands = LIST(command_kind, &zone_command, &unzone_command),
    .listeners =
        LISTENERS({&topic_map_changed, hear_map_changed},
                  {&topic_structures_changed, hear_map_changed}, {&topic_created, hear_building},
                  {&topic_removing, hear_building}, {&topic_content_changed, hear_content_changed}),
    .describe = describe_zone,
    .explain = explain_zone,
    .survey = survey_zones,
};
