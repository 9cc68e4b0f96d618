// web/inspector/remote.ts has the shapes of these answers.
#include "inspector/answers.h"

#include "thorp/thorp.h"

#include <stdlib.h>
#include <string.h>

// CMake makes these from the files in web/.
extern const char page_index_html[], page_bundle_js[], page_style_css[];

// These bound what one answer costs the game.
enum {
    FARTHEST_CELL = 1 << 14,
    WIDEST_VIEW = 512,
    MOST_IN_VIEW = 20000,
    MOST_LISTED = 100,
};

typedef struct question {
    const request *request;
    const thorp_world *world;
    const thorp_rules *rules;
    const folly_log *follies;
} question;

static thorp_id id_asked(const question *q, const char *key)
{
    return (thorp_id)http_number(q->request, key, 0, INT64_MAX);
}

static void write_name(const question *q, const char *key, const char *section, int32_t number,
                       output *out)
{
    output_member(out, key, thorp_rules_name(q->rules, section, number));
}

static void write_statuses(const question *q, thorp_id id, output *out)
{
    const char *separator = "";
    output_format(out, ",\"statuses\":[");
    for (int32_t status = 1; status <= thorp_rules_count(q->rules, "statuses"); status++) {
        if (thorp_world_status(q->world, id, status)) {
            output_format(out, "%s", separator);
            output_quote(out, thorp_rules_name(q->rules, "statuses", status));
            separator = ",";
        }
    }
    output_format(out, "]");
}

static void write_creature(const question *q, const thorp_entity *e, output *out)
{
    output_format(out, ",\"kind\":\"creature\",\"next\":{");
    output_place(out, e->next.x, e->next.y);
    output_format(out, "},\"stride\":%d,\"facing\":%d,\"inside\":%llu", e->stride, e->facing,
                  (unsigned long long)e->inside);
    write_name(q, "type", "kinds", e->type, out);
    write_name(q, "stage", "stages", e->stage, out);
    write_name(q, "profession", "professions", e->profession, out);
    write_name(q, "goal", "goals", e->goal, out);
    write_name(q, "tool", "items", e->tool, out);
    output_member(out, "animation", e->animation);
    output_member(out, "name", e->name ? e->name : thorp_world_label(q->world, e->id));
}

static void write_building(const question *q, const thorp_entity *e, output *out)
{
    output_format(out, ",\"kind\":\"building\",\"entrance\":{");
    output_place(out, e->entrance.x, e->entrance.y);
    output_format(out, "},\"residents\":%d", e->residents);
    output_member(out, "state", e->state == THORP_SITE ? "site" : "built");
    write_name(q, "type", "buildings", e->type, out);
    write_statuses(q, e->id, out);
}

static void write_area(thorp_rect area, output *out)
{
    output_format(out, ",\"area\":{");
    output_place(out, area.x, area.y);
    output_format(out, ",\"width\":%d,\"height\":%d}", area.width, area.height);
}

static void write_entity(const question *q, const thorp_entity *e, output *out)
{
    int32_t kind = thorp_id_kind(e->id);
    output_format(out, "{\"id\":%llu,\"progress\":%d", (unsigned long long)e->id, e->progress);
    write_area(e->area, out);
    write_name(q, "load", "items", e->load, out);
    if (kind == THORP_CREATURE) {
        write_creature(q, e, out);
    } else if (kind == THORP_BUILDING) {
        write_building(q, e, out);
    } else {
        output_member(out, "kind",
                      kind == THORP_PLANT ? "plant"
                      : kind == THORP_JOB ? "job"
                                          : "pile");
        write_name(q, "type", kind == THORP_JOB ? "jobs" : "plants", e->type, out);
    }
    output_format(out, "}");
}

static void write_entity_by_id(const question *q, thorp_id id, output *out)
{
    thorp_entity e;
    if (thorp_world_entity(q->world, id, &e, sizeof e)) {
        write_entity(q, &e, out);
    } else {
        output_format(out, "null");
    }
}

static void write_view(const question *q, thorp_rect area, output *out)
{
    int32_t count = thorp_world_view(q->world, area, NULL, 0, sizeof(thorp_entity));
    int32_t shown = count < MOST_IN_VIEW ? count : MOST_IN_VIEW;
    thorp_entity *seen = calloc((size_t)shown + 1, sizeof *seen);
    if (!seen) {
        out->failed = true;
        return;
    }
    thorp_world_view(q->world, area, seen, shown, sizeof *seen);
    output_format(out, ",\"unshown\":%d,\"entities\":[", count - shown);
    for (int32_t i = 0; i < shown; i++) {
        output_add(out, ",", i > 0);
        write_entity(q, &seen[i], out);
    }
    output_format(out, "]");
    free(seen);
}

static void write_structures(const question *q, thorp_rect area, output *out)
{
    static const char *const layers[] = {"floor", "wall", "door", "furniture"};
    int32_t count = thorp_world_structures(q->world, area, NULL, 0, sizeof(thorp_structure));
    int32_t shown = count < MOST_IN_VIEW ? count : MOST_IN_VIEW;
    thorp_structure *seen = calloc((size_t)shown + 1, sizeof *seen);
    if (!seen) {
        out->failed = true;
        return;
    }
    thorp_world_structures(q->world, area, seen, shown, sizeof *seen);
    output_format(out, ",\"unshownStructures\":%d,\"structures\":[", count - shown);
    for (int32_t i = 0; i < shown; i++) {
        output_format(out, "%s{\"at\":{", i ? "," : "");
        output_place(out, seen[i].at.x, seen[i].at.y);
        output_format(out, "}");
        output_member(out, "layer", layers[seen[i].layer]);
        output_member(out, "state", seen[i].state == THORP_SITE ? "site" : "built");
        output_format(out, "}");
    }
    output_format(out, "]");
    free(seen);
}

// Two hexadecimal digits a cell.
static void write_terrain(const question *q, thorp_rect area, output *out)
{
    static const char digits[] = "0123456789abcdef";
    size_t count = (size_t)area.width * (size_t)area.height;
    output_format(out, ",\"terrain\":\"");
    char *text = output_extend(out, 2 * count);
    if (text) {
        uint8_t *cells = (uint8_t *)text + count; // the digits never overtake them
        thorp_world_copy_terrain(q->world, area, cells, count);
        for (size_t i = 0; i < count; i++) {
            uint8_t cell = cells[i];
            text[2 * i] = digits[cell / 16];
            text[2 * i + 1] = digits[cell % 16];
        }
    }
    output_format(out, "\"");
}

static bool answer_frame(const question *q, output *out)
{
    thorp_rect area = {(int32_t)http_number(q->request, "x", 0, FARTHEST_CELL),
                       (int32_t)http_number(q->request, "y", 0, FARTHEST_CELL),
                       (int32_t)http_number(q->request, "width", 1, WIDEST_VIEW),
                       (int32_t)http_number(q->request, "height", 1, WIDEST_VIEW)};
    thorp_town town;
    thorp_world_town(q->world, &town, sizeof town);
    area.y += (int32_t)http_number(q->request, "floor", 0, town.floors - 1) * THORP_FLOOR_ROWS;
    output_format(
        out,
        "{\"tick\":%lld,\"content\":\"%llx\",\"town\":{\"width\":%d,\"height\":%d,\"year\":%d,"
        "\"month\":%d,\"hour\":%d,\"floors\":%d}",
        (long long)thorp_world_tick(q->world),
        (unsigned long long)thorp_rules_fingerprint(q->rules), town.width, town.height, town.year,
        town.month, town.hour, town.floors);
    write_area(area, out);
    output_format(out, ",\"selected\":");
    write_entity_by_id(q, id_asked(q, "selected"), out);
    write_statuses(q, 0, out);
    write_terrain(q, area, out);
    write_view(q, area, out);
    write_structures(q, area, out);
    output_format(out, "}");
    return true;
}

static bool answer_entity(const question *q, output *out)
{
    write_entity_by_id(q, id_asked(q, "id"), out);
    return true;
}

static bool answer_content(const question *q, output *out)
{
    static const char *const sections[] = {"terrain", "statuses", "goals"};
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        output_format(out, "%s\"%s\":[", i ? "]," : "{", sections[i]);
        for (int32_t number = 1; number <= thorp_rules_count(q->rules, sections[i]); number++) {
            output_add(out, ",", number > 1);
            output_quote(out, thorp_rules_name(q->rules, sections[i], number));
        }
    }
    output_format(out, "]}");
    return true;
}

static bool answer_goal(const question *q, output *out)
{
    int32_t number = (int32_t)http_number(q->request, "number", 0, INT32_MAX);
    const thorp_json *goal = thorp_rules_json(q->rules, "goals", number);
    thorp_bytes json = {0};
    return goal && output_take(out, thorp_json_write(NULL, goal, &json, NULL), &json) == THORP_OK;
}

static bool answer_why(const question *q, output *out)
{
    thorp_bytes json = {0};
    thorp_result result = thorp_world_explain(q->world, id_asked(q, "id"), &json, NULL);
    if (output_take(out, result, &json) != THORP_OK) {
        output_format(out, "null");
    }
    return true;
}

// Counts all by their goal's number, and lists some of those that have the goal asked for.
static bool answer_creatures(const question *q, output *out)
{
    int32_t goals = thorp_rules_count(q->rules, "goals");
    int64_t wanted = http_number(q->request, "goal", -1, goals);
    int64_t skipped = http_number(q->request, "skip", 0, INT32_MAX);
    int32_t *counts = calloc((size_t)goals + 1, sizeof *counts);
    int64_t matching = 0;
    out->failed |= !counts;
    output_format(out, "{\"listed\":[");
    thorp_entity e = {0};
    while (counts && thorp_world_entity(q->world, thorp_world_next(q->world, THORP_CREATURE, e.id),
                                        &e, sizeof e)) {
        counts[e.goal]++;
        if ((wanted < 0 || wanted == e.goal) && ++matching > skipped &&
            matching <= skipped + MOST_LISTED) {
            output_add(out, ",", matching > skipped + 1);
            write_entity(q, &e, out);
        }
    }
    output_format(out, "],\"matching\":%lld,\"counts\":[", (long long)matching);
    for (int32_t goal = 0; counts && goal <= goals; goal++) {
        output_format(out, "%s%d", goal ? "," : "", counts[goal]);
    }
    output_format(out, "]}");
    free(counts);
    return true;
}

static bool answer_follies(const question *q, output *out)
{
    thorp_bytes json = {0};
    output_format(out, "{\"latest\":");
    folly_log_write(q->follies, out);
    output_format(out, ",\"overview\":");
    thorp_result result = output_take(out, thorp_world_overview(q->world, &json, NULL), &json);
    output_format(out, "}");
    return result == THORP_OK;
}

static const struct {
    const char *path, *type;
    const char *file;
    bool (*write)(const question *q, output *out); // false if there is no such thing
} routes[] = {
    {"/", "text/html", page_index_html, NULL},
    {"/bundle.js", "text/javascript", page_bundle_js, NULL},
    {"/style.css", "text/css", page_style_css, NULL},
    {"/frame", "application/json", NULL, answer_frame},
    {"/entity", "application/json", NULL, answer_entity},
    {"/content", "application/json", NULL, answer_content},
    {"/goal", "application/json", NULL, answer_goal},
    {"/why", "application/json", NULL, answer_why},
    {"/creatures", "application/json", NULL, answer_creatures},
    {"/follies", "application/json", NULL, answer_follies},
};

void answer_request(const request *r, const thorp_world *world, const folly_log *follies,
                    output *out)
{
    size_t count = sizeof routes / sizeof *routes;
    size_t i = 0;
    while (i < count && strcmp(routes[i].path, r->path) != 0) {
        i++;
    }
    if (i < count && routes[i].file) {
        http_answer(out, routes[i].type, routes[i].file, strlen(routes[i].file));
        return;
    }
    output body = {0};
    bool found = i < count &&
                 routes[i].write(&(question){r, world, thorp_world_rules(world), follies}, &body);
    if (found && !body.failed) {
        http_answer(out, routes[i].type, body.data, body.size);
    } else {
        http_refuse(out, body.failed ? HTTP_FAILED : HTTP_NOT_FOUND);
    }
    output_free(&body);
}
