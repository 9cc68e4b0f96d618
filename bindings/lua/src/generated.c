// Written by scripts/generate-bindings. Do not edit.
// clang-format off
#include "raw.h"

#include "thorp/base.h"
#include "thorp/batch.h"
#include "thorp/events.h"
#include "thorp/files.h"
#include "thorp/goods.h"
#include "thorp/host.h"
#include "thorp/layers.h"
#include "thorp/query.h"
#include "thorp/reasons.h"
#include "thorp/rules.h"
#include "thorp/save.h"
#include "thorp/steward.h"
#include "thorp/threads.h"
#include "thorp/world.h"

enum { FIRST_ROOM = 63 };

const char pose_declaration[] = "struct { uint64_t id; struct { int32_t x; int16_t y; int16_t floor; } at; struct { int32_t x; int16_t y; int16_t floor; } next; int32_t stride; int32_t facing; int32_t type; int32_t animation; int32_t indoors; int32_t faction; }";

static void push_tasks(lua_State *L, const thorp_tasks *value)
{
    lua_createtable(L, 0, 1);
    push_integer(L, (int64_t)value->workers); lua_setfield(L, -2, "workers");
}

static void push_cell(lua_State *L, const thorp_cell *value)
{
    lua_createtable(L, 0, 3);
    push_integer(L, (int64_t)value->x); lua_setfield(L, -2, "x");
    set_row_and_floor(L, value->y);
}

static void push_rect(lua_State *L, const thorp_rect *value)
{
    lua_createtable(L, 0, 5);
    push_integer(L, (int64_t)value->x); lua_setfield(L, -2, "x");
    set_row_and_floor(L, value->y);
    push_integer(L, (int64_t)value->width); lua_setfield(L, -2, "width");
    push_integer(L, (int64_t)value->height); lua_setfield(L, -2, "height");
}

static void push_diagnostic(lua_State *L, const thorp_diagnostic *value)
{
    lua_createtable(L, 0, 6);
    lua_pushstring(L, value->file); lua_setfield(L, -2, "file");
    lua_pushstring(L, value->code); lua_setfield(L, -2, "code");
    lua_pushstring(L, value->message); lua_setfield(L, -2, "message");
    push_integer(L, (int64_t)value->line); lua_setfield(L, -2, "line");
    push_integer(L, (int64_t)value->column); lua_setfield(L, -2, "column");
    push_integer(L, (int64_t)value->is_error); lua_setfield(L, -2, "is_error");
}

static void push_mod(lua_State *L, const thorp_mod *value)
{
    lua_createtable(L, 0, 3);
    lua_pushstring(L, value->name); lua_setfield(L, -2, "name");
    lua_pushstring(L, value->version); lua_setfield(L, -2, "version");
    push_wide(L, value->fingerprint); lua_setfield(L, -2, "fingerprint");
}

static void push_event(lua_State *L, const thorp_event *value)
{
    lua_createtable(L, 0, 15);
    push_integer(L, (int64_t)value->tick); lua_setfield(L, -2, "tick");
    lua_pushstring(L, value->type); lua_setfield(L, -2, "type");
    lua_pushstring(L, value->name); lua_setfield(L, -2, "name");
    lua_pushstring(L, value->action); lua_setfield(L, -2, "action");
    lua_pushstring(L, value->detail); lua_setfield(L, -2, "detail");
    push_integer(L, (int64_t)value->subject); lua_setfield(L, -2, "subject");
    push_integer(L, (int64_t)value->other); lua_setfield(L, -2, "other");
    push_cell(L, &value->at); lua_setfield(L, -2, "at");
    push_integer(L, (int64_t)value->player); lua_setfield(L, -2, "player");
    push_integer(L, (int64_t)value->sequence); lua_setfield(L, -2, "sequence");
    lua_pushstring(L, value->because); lua_setfield(L, -2, "because");
    push_integer(L, (int64_t)value->code); lua_setfield(L, -2, "code");
    push_integer(L, (int64_t)value->number); lua_setfield(L, -2, "number");
    push_integer(L, (int64_t)value->amount); lua_setfield(L, -2, "amount");
    push_rect(L, &value->area); lua_setfield(L, -2, "area");
}

static void push_batch_entry(lua_State *L, const thorp_batch_entry *value)
{
    lua_createtable(L, 0, 3);
    lua_pushstring(L, value->json); lua_setfield(L, -2, "json");
    lua_pushstring(L, value->refusal); lua_setfield(L, -2, "refusal");
    push_integer(L, (int64_t)value->made); lua_setfield(L, -2, "made");
}

static void push_zone_cell(lua_State *L, const thorp_zone_cell *value)
{
    lua_createtable(L, 0, 5);
    push_integer(L, (int64_t)value->zone); lua_setfield(L, -2, "zone");
    push_cell(L, &value->at); lua_setfield(L, -2, "at");
    push_integer(L, (int64_t)value->purpose); lua_setfield(L, -2, "purpose");
    push_integer(L, (int64_t)value->priority); lua_setfield(L, -2, "priority");
    push_integer(L, (int64_t)value->owner); lua_setfield(L, -2, "owner");
}

static void push_lot(lua_State *L, const thorp_lot *value)
{
    lua_createtable(L, 0, 9);
    push_integer(L, (int64_t)value->maker); lua_setfield(L, -2, "maker");
    push_integer(L, (int64_t)value->item); lua_setfield(L, -2, "item");
    push_integer(L, (int64_t)value->count); lua_setfield(L, -2, "count");
    push_integer(L, (int64_t)value->material); lua_setfield(L, -2, "material");
    push_integer(L, (int64_t)value->quality); lua_setfield(L, -2, "quality");
    push_integer(L, (int64_t)value->wear); lua_setfield(L, -2, "wear");
    push_integer(L, (int64_t)value->spoils_at); lua_setfield(L, -2, "spoils_at");
    push_integer(L, (int64_t)value->liquid); lua_setfield(L, -2, "liquid");
    push_integer(L, (int64_t)value->filled); lua_setfield(L, -2, "filled");
}

static void push_town(lua_State *L, const thorp_town *value)
{
    lua_createtable(L, 0, 11);
    push_integer(L, (int64_t)value->width); lua_setfield(L, -2, "width");
    push_integer(L, (int64_t)value->height); lua_setfield(L, -2, "height");
    push_integer(L, (int64_t)value->year); lua_setfield(L, -2, "year");
    push_integer(L, (int64_t)value->month); lua_setfield(L, -2, "month");
    push_integer(L, (int64_t)value->day); lua_setfield(L, -2, "day");
    push_integer(L, (int64_t)value->hour); lua_setfield(L, -2, "hour");
    push_integer(L, (int64_t)value->ticks_per_hour); lua_setfield(L, -2, "ticks_per_hour");
    push_integer(L, (int64_t)value->ticks_per_day); lua_setfield(L, -2, "ticks_per_day");
    push_integer(L, (int64_t)value->ticks_per_year); lua_setfield(L, -2, "ticks_per_year");
    push_integer(L, (int64_t)value->population); lua_setfield(L, -2, "population");
    push_integer(L, (int64_t)value->floors); lua_setfield(L, -2, "floors");
}

static void push_entity(lua_State *L, const thorp_entity *value)
{
    lua_createtable(L, 0, 45);
    push_integer(L, (int64_t)value->id); lua_setfield(L, -2, "id");
    push_integer(L, (int64_t)value->type); lua_setfield(L, -2, "type");
    push_rect(L, &value->area); lua_setfield(L, -2, "area");
    push_integer(L, (int64_t)value->facing); lua_setfield(L, -2, "facing");
    push_integer(L, (int64_t)value->faction); lua_setfield(L, -2, "faction");
    push_integer(L, (int64_t)value->host_value); lua_setfield(L, -2, "host_value");
    push_cell(L, &value->next); lua_setfield(L, -2, "next");
    push_integer(L, (int64_t)value->stride); lua_setfield(L, -2, "stride");
    push_integer(L, (int64_t)value->stage); lua_setfield(L, -2, "stage");
    push_integer(L, (int64_t)value->profession); lua_setfield(L, -2, "profession");
    push_integer(L, (int64_t)value->goal); lua_setfield(L, -2, "goal");
    push_integer(L, (int64_t)value->tool); lua_setfield(L, -2, "tool");
    push_integer(L, (int64_t)value->load); lua_setfield(L, -2, "load");
    lua_pushstring(L, value->animation); lua_setfield(L, -2, "animation");
    push_integer(L, (int64_t)value->home); lua_setfield(L, -2, "home");
    push_integer(L, (int64_t)value->workplace); lua_setfield(L, -2, "workplace");
    push_integer(L, (int64_t)value->inside); lua_setfield(L, -2, "inside");
    push_cell(L, &value->entrance); lua_setfield(L, -2, "entrance");
    push_integer(L, (int64_t)value->state); lua_setfield(L, -2, "state");
    push_integer(L, (int64_t)value->paused); lua_setfield(L, -2, "paused");
    push_integer(L, (int64_t)value->residents); lua_setfield(L, -2, "residents");
    push_integer(L, (int64_t)value->workers); lua_setfield(L, -2, "workers");
    push_integer(L, (int64_t)value->progress); lua_setfield(L, -2, "progress");
    push_integer(L, (int64_t)value->age); lua_setfield(L, -2, "age");
    push_integer(L, (int64_t)value->female); lua_setfield(L, -2, "female");
    lua_pushstring(L, value->name); lua_setfield(L, -2, "name");
    push_integer(L, (int64_t)value->staff); lua_setfield(L, -2, "staff");
    push_integer(L, (int64_t)value->prioritised); lua_setfield(L, -2, "prioritised");
    push_integer(L, (int64_t)value->job); lua_setfield(L, -2, "job");
    push_integer(L, (int64_t)value->sown); lua_setfield(L, -2, "sown");
    push_integer(L, (int64_t)value->reaped); lua_setfield(L, -2, "reaped");
    push_integer(L, (int64_t)value->regrowing); lua_setfield(L, -2, "regrowing");
    push_integer(L, (int64_t)value->animals); lua_setfield(L, -2, "animals");
    push_integer(L, (int64_t)value->graves); lua_setfield(L, -2, "graves");
    push_integer(L, (int64_t)value->choice); lua_setfield(L, -2, "choice");
    push_integer(L, (int64_t)value->deposit); lua_setfield(L, -2, "deposit");
    push_integer(L, (int64_t)value->steered); lua_setfield(L, -2, "steered");
    push_cell(L, &value->bound_for); lua_setfield(L, -2, "bound_for");
    push_integer(L, (int64_t)value->health); lua_setfield(L, -2, "health");
    push_integer(L, (int64_t)value->drafted); lua_setfield(L, -2, "drafted");
    push_integer(L, (int64_t)value->downed); lua_setfield(L, -2, "downed");
    push_integer(L, (int64_t)value->hostile); lua_setfield(L, -2, "hostile");
    push_integer(L, (int64_t)value->fighting); lua_setfield(L, -2, "fighting");
    push_integer(L, (int64_t)value->carried_by); lua_setfield(L, -2, "carried_by");
    push_integer(L, (int64_t)value->mood); lua_setfield(L, -2, "mood");
}

void push_pose(lua_State *L, const thorp_pose *value)
{
    lua_createtable(L, 0, 9);
    push_integer(L, (int64_t)value->id); lua_setfield(L, -2, "id");
    push_cell(L, &value->at); lua_setfield(L, -2, "at");
    push_cell(L, &value->next); lua_setfield(L, -2, "next");
    push_integer(L, (int64_t)value->stride); lua_setfield(L, -2, "stride");
    push_integer(L, (int64_t)value->facing); lua_setfield(L, -2, "facing");
    push_integer(L, (int64_t)value->type); lua_setfield(L, -2, "type");
    push_integer(L, (int64_t)value->animation); lua_setfield(L, -2, "animation");
    push_integer(L, (int64_t)value->indoors); lua_setfield(L, -2, "indoors");
    push_integer(L, (int64_t)value->faction); lua_setfield(L, -2, "faction");
}

static void push_holding(lua_State *L, const thorp_holding *value)
{
    lua_createtable(L, 0, 5);
    push_integer(L, (int64_t)value->count); lua_setfield(L, -2, "count");
    push_integer(L, (int64_t)value->item); lua_setfield(L, -2, "item");
    push_integer(L, (int64_t)value->claimed); lua_setfield(L, -2, "claimed");
    push_integer(L, (int64_t)value->incoming); lua_setfield(L, -2, "incoming");
    push_integer(L, (int64_t)value->wanted); lua_setfield(L, -2, "wanted");
}

static void push_job(lua_State *L, const thorp_job *value)
{
    lua_createtable(L, 0, 11);
    push_integer(L, (int64_t)value->id); lua_setfield(L, -2, "id");
    push_integer(L, (int64_t)value->target); lua_setfield(L, -2, "target");
    push_integer(L, (int64_t)value->workplace); lua_setfield(L, -2, "workplace");
    push_integer(L, (int64_t)value->worker); lua_setfield(L, -2, "worker");
    push_cell(L, &value->at); lua_setfield(L, -2, "at");
    push_integer(L, (int64_t)value->type); lua_setfield(L, -2, "type");
    push_integer(L, (int64_t)value->goods); lua_setfield(L, -2, "goods");
    push_integer(L, (int64_t)value->profession); lua_setfield(L, -2, "profession");
    push_integer(L, (int64_t)value->workers); lua_setfield(L, -2, "workers");
    push_integer(L, (int64_t)value->spots); lua_setfield(L, -2, "spots");
    push_integer(L, (int64_t)value->urgency); lua_setfield(L, -2, "urgency");
}

static void push_claim(lua_State *L, const thorp_claim *value)
{
    lua_createtable(L, 0, 6);
    push_integer(L, (int64_t)value->target); lua_setfield(L, -2, "target");
    push_integer(L, (int64_t)value->type); lua_setfield(L, -2, "type");
    push_integer(L, (int64_t)value->item); lua_setfield(L, -2, "item");
    push_integer(L, (int64_t)value->facility); lua_setfield(L, -2, "facility");
    push_integer(L, (int64_t)value->amount); lua_setfield(L, -2, "amount");
    push_cell(L, &value->at); lua_setfield(L, -2, "at");
}

static void push_structure(lua_State *L, const thorp_structure *value)
{
    lua_createtable(L, 0, 10);
    push_integer(L, (int64_t)value->job); lua_setfield(L, -2, "job");
    push_integer(L, (int64_t)value->building); lua_setfield(L, -2, "building");
    push_cell(L, &value->at); lua_setfield(L, -2, "at");
    push_integer(L, (int64_t)value->type); lua_setfield(L, -2, "type");
    push_integer(L, (int64_t)value->layer); lua_setfield(L, -2, "layer");
    push_integer(L, (int64_t)value->state); lua_setfield(L, -2, "state");
    push_integer(L, (int64_t)value->item); lua_setfield(L, -2, "item");
    push_integer(L, (int64_t)value->material); lua_setfield(L, -2, "material");
    push_integer(L, (int64_t)value->quality); lua_setfield(L, -2, "quality");
    push_integer(L, (int64_t)value->faction); lua_setfield(L, -2, "faction");
}

static void push_interior(lua_State *L, const thorp_interior *value)
{
    lua_createtable(L, 0, 7);
    push_integer(L, (int64_t)value->owner); lua_setfield(L, -2, "owner");
    push_cell(L, &value->at); lua_setfield(L, -2, "at");
    push_rect(L, &value->bounds); lua_setfield(L, -2, "bounds");
    push_integer(L, (int64_t)value->cells); lua_setfield(L, -2, "cells");
    push_integer(L, (int64_t)value->role); lua_setfield(L, -2, "role");
    push_integer(L, (int64_t)value->quality); lua_setfield(L, -2, "quality");
    push_integer(L, (int64_t)value->warmth); lua_setfield(L, -2, "warmth");
}

static void push_save_facts(lua_State *L, const thorp_save_facts *value)
{
    lua_createtable(L, 0, 3);
    push_wide(L, value->identity); lua_setfield(L, -2, "identity");
    push_wide(L, value->seed); lua_setfield(L, -2, "seed");
    push_integer(L, (int64_t)value->tick); lua_setfield(L, -2, "tick");
}

static thorp_cell take_cell(given table)
{
    thorp_cell out = {0};
    out.x = (int32_t)take_integer(take_field(table, "x", 1), -2147483648LL, 2147483647LL);
    out.y = take_row_and_floor(table, 3);
    return out;
}

static thorp_rect take_rect(given table)
{
    thorp_rect out = {0};
    out.x = (int32_t)take_integer(take_field(table, "x", 1), -2147483648LL, 2147483647LL);
    out.y = take_row_and_floor(table, 5);
    out.width = (int32_t)take_integer(take_field(table, "width", 3), -2147483648LL, 2147483647LL);
    out.height = (int32_t)take_integer(take_field(table, "height", 4), -2147483648LL, 2147483647LL);
    return out;
}

static thorp_world_def take_world_def(given table)
{
    thorp_world_def out = {0};
    given field;
    out.size = sizeof out;
    field = take_field(table, "rules", 0);
    if (is_given(field)) { out.rules = take_handle(field, "thorp_rules"); }
    field = take_field(table, "seed", 0);
    if (is_given(field)) { out.seed = take_wide(field); }
    field = take_field(table, "scenario", 0);
    if (is_given(field)) { out.scenario = take_blob(field); }
    out.scenario_size = out.scenario ? length_of(field) : 0;
    field = take_field(table, "scenario_path", 0);
    if (is_given(field)) { out.scenario_path = take_text(field); }
    field = take_field(table, "terrain", 0);
    if (is_given(field)) { out.terrain = take_blob(field); }
    field = take_field(table, "width", 0);
    if (is_given(field)) { out.width = (int32_t)take_integer(field, -2147483648LL, 2147483647LL); }
    field = take_field(table, "height", 0);
    if (is_given(field)) { out.height = (int32_t)take_integer(field, -2147483648LL, 2147483647LL); }
    field = take_field(table, "identity", 0);
    if (is_given(field)) { out.identity = take_wide(field); }
    return out;
}

static thorp_claim take_claim(given table)
{
    thorp_claim out = {0};
    given field;
    field = take_field(table, "target", 0);
    if (is_given(field)) { out.target = (thorp_id)take_integer(field, 0LL, 9007199254740991LL); }
    field = take_field(table, "type", 0);
    if (is_given(field)) { out.type = (int32_t)take_integer(field, -2147483648LL, 2147483647LL); }
    field = take_field(table, "item", 0);
    if (is_given(field)) { out.item = (int32_t)take_integer(field, -2147483648LL, 2147483647LL); }
    field = take_field(table, "facility", 0);
    if (is_given(field)) { out.facility = (int32_t)take_integer(field, -2147483648LL, 2147483647LL); }
    field = take_field(table, "amount", 0);
    if (is_given(field)) { out.amount = (int32_t)take_integer(field, -2147483648LL, 2147483647LL); }
    field = take_field(table, "at", 0);
    if (is_given(field)) { out.at = take_cell(field); }
    return out;
}

static thorp_telling_def take_telling_def(given table)
{
    thorp_telling_def out = {0};
    given field;
    out.size = sizeof out;
    field = take_field(table, "language", 0);
    if (is_given(field)) { out.language = take_text(field); }
    field = take_field(table, "about", 0);
    if (is_given(field)) { out.about = (int32_t)take_integer(field, -2147483648LL, 2147483647LL); }
    field = take_field(table, "texts", 0);
    if (is_given(field)) { out.texts = take_handle(field, "thorp_rules"); }
    return out;
}

static int raw_version(lua_State *L)
{
    lua_settop(L, 0);
    frame f;
    frame_enter(&f, L);
    const char * result = thorp_version();
    frame_leave(&f);
    lua_pushstring(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_rules_create(lua_State *L)
{
    lua_settop(L, 0);
    box *out_box = push_box(L, "thorp_rules", NULL);
    thorp_rules *out = NULL;
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_rules_create(NULL, &out, &error);
    frame_leave(&f);
    out_box->pointer = out;
    if (f.failure) { thorp_rules_destroy(out); out_box->pointer = NULL; }
    lua_pushvalue(L, out_box->index);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_rules_destroy(lua_State *L)
{
    thorp_rules_destroy(empty_box(L, "thorp_rules"));
    return 0;
}

static int raw_rules_begin_mod(lua_State *L)
{
    lua_settop(L, 2);
    thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * name = take_text((given){L, 2, "name"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_rules_begin_mod(rules, name, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_rules_add_file(lua_State *L)
{
    lua_settop(L, 3);
    thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * path = take_text((given){L, 2, "path"});
    const void * bytes = take_blob((given){L, 3, "bytes"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_rules_add_file(rules, path, bytes, length_of((given){L, 3, "bytes"}), &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_rules_finish(lua_State *L)
{
    lua_settop(L, 1);
    thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_rules_finish(rules, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_rules_check_scenario(lua_State *L)
{
    lua_settop(L, 3);
    thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * path = take_text((given){L, 2, "path"});
    const void * bytes = take_blob((given){L, 3, "bytes"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_rules_check_scenario(rules, path, bytes, length_of((given){L, 3, "bytes"}), &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_rules_diagnostic(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    int32_t index = (int32_t)take_integer((given){L, 2, "index"}, -2147483648LL, 2147483647LL);
    thorp_diagnostic out = {0};
    frame f;
    frame_enter(&f, L);
    bool result = thorp_rules_diagnostic(rules, index, &out, sizeof(thorp_diagnostic));
    frame_leave(&f);
    push_diagnostic(L, &out);
    if (!result) { lua_pushnil(L); }
    return frame_finish(&f, NULL, 1);
}

static int raw_rules_count(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * section = take_text((given){L, 2, "section"});
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_rules_count(rules, section);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_rules_find(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * section = take_text((given){L, 2, "section"});
    const char * name = take_text((given){L, 3, "name"});
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_rules_find(rules, section, name);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_rules_name(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * section = take_text((given){L, 2, "section"});
    int32_t index = (int32_t)take_integer((given){L, 3, "index"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    const char * result = thorp_rules_name(rules, section, index);
    frame_leave(&f);
    lua_pushstring(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_rules_json(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * section = take_text((given){L, 2, "section"});
    int32_t index = (int32_t)take_integer((given){L, 3, "index"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    const thorp_json * result = thorp_rules_json(rules, section, index);
    frame_leave(&f);
    push_json(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_rules_resolved(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * section = take_text((given){L, 2, "section"});
    int32_t index = (int32_t)take_integer((given){L, 3, "index"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    const thorp_json * result = thorp_rules_resolved(rules, section, index);
    frame_leave(&f);
    push_json(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_rules_fingerprint(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    frame f;
    frame_enter(&f, L);
    uint64_t result = thorp_rules_fingerprint(rules);
    frame_leave(&f);
    push_wide(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_rules_mod(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    int32_t index = (int32_t)take_integer((given){L, 2, "index"}, -2147483648LL, 2147483647LL);
    thorp_mod out = {0};
    frame f;
    frame_enter(&f, L);
    bool result = thorp_rules_mod(rules, index, &out, sizeof(thorp_mod));
    frame_leave(&f);
    push_mod(L, &out);
    if (!result) { lua_pushnil(L); }
    return frame_finish(&f, NULL, 1);
}

static int raw_rules_text(lua_State *L)
{
    lua_settop(L, 4);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * language = take_text((given){L, 2, "language"});
    const char * section = is_given((given){L, 3, "section"}) ? take_text((given){L, 3, "section"}) : NULL;
    const char * name = take_text((given){L, 4, "name"});
    frame f;
    frame_enter(&f, L);
    const char * result = thorp_rules_text(rules, language, section, name);
    frame_leave(&f);
    lua_pushstring(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_rules_schema(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * form = take_text((given){L, 2, "form"});
    thorp_bytes schema = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_rules_schema(rules, form, &schema, &error);
    frame_leave(&f);
    push_answer(L, &schema);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_id_kind(lua_State *L)
{
    lua_settop(L, 1);
    thorp_id id = (thorp_id)take_integer((given){L, 1, "id"}, 0LL, 9007199254740991LL);
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_id_kind(id);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_create(lua_State *L)
{
    lua_settop(L, 1);
    thorp_world_def def = take_world_def((given){L, 1, "def"});
    box *out_box = push_box(L, "thorp_world", NULL);
    thorp_world *out = NULL;
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_create(&def, &out, &error);
    frame_leave(&f);
    out_box->pointer = out;
    if (f.failure) { thorp_world_destroy(out); out_box->pointer = NULL; }
    lua_pushvalue(L, out_box->index);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_destroy(lua_State *L)
{
    thorp_world_destroy(empty_box(L, "thorp_world"));
    return 0;
}

static int raw_world_step(lua_State *L)
{
    lua_settop(L, 2);
    thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    int64_t ticks = (int64_t)take_integer((given){L, 2, "ticks"}, -9007199254740991LL, 9007199254740991LL);
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_step(world, ticks, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_world_tick(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    frame f;
    frame_enter(&f, L);
    int64_t result = thorp_world_tick(world);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_command(lua_State *L)
{
    lua_settop(L, 2);
    thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    const char * json = take_text((given){L, 2, "json"});
    thorp_id made = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_command(world, json, &made, &error);
    frame_leave(&f);
    push_integer(L, (int64_t)made);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_command_as(lua_State *L)
{
    lua_settop(L, 4);
    thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    int32_t player = (int32_t)take_integer((given){L, 2, "player"}, -2147483648LL, 2147483647LL);
    int32_t sequence = (int32_t)take_integer((given){L, 3, "sequence"}, -2147483648LL, 2147483647LL);
    const char * json = take_text((given){L, 4, "json"});
    thorp_id made = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_command_as(world, player, sequence, json, &made, &error);
    frame_leave(&f);
    push_integer(L, (int64_t)made);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_preview(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    const char * json = take_text((given){L, 2, "json"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_preview(world, json, &error);
    frame_leave(&f);
    if (result == THORP_ERROR_REFUSED) { lua_pushstring(L, error.message); return frame_finish(&f, NULL, 1); }
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_world_event(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    int32_t index = (int32_t)take_integer((given){L, 2, "index"}, -2147483648LL, 2147483647LL);
    thorp_event out = {0};
    frame f;
    frame_enter(&f, L);
    bool result = thorp_world_event(world, index, &out, sizeof(thorp_event));
    frame_leave(&f);
    push_event(L, &out);
    if (!result) { lua_pushnil(L); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_early_event(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    int32_t index = (int32_t)take_integer((given){L, 2, "index"}, -2147483648LL, 2147483647LL);
    thorp_event out = {0};
    frame f;
    frame_enter(&f, L);
    bool result = thorp_world_early_event(world, index, &out, sizeof(thorp_event));
    frame_leave(&f);
    push_event(L, &out);
    if (!result) { lua_pushnil(L); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_trace(lua_State *L)
{
    lua_settop(L, 2);
    thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    bool on = take_bool((given){L, 2, "on"});
    frame f;
    frame_enter(&f, L);
    thorp_world_trace(world, on);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_world_watch(lua_State *L)
{
    lua_settop(L, 2);
    thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    bool on = take_bool((given){L, 2, "on"});
    frame f;
    frame_enter(&f, L);
    thorp_world_watch(world, on);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_world_find(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    const char * label = take_text((given){L, 2, "label"});
    frame f;
    frame_enter(&f, L);
    thorp_id result = thorp_world_find(world, label);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_label(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id id = (thorp_id)take_integer((given){L, 2, "id"}, 0LL, 9007199254740991LL);
    frame f;
    frame_enter(&f, L);
    const char * result = thorp_world_label(world, id);
    frame_leave(&f);
    lua_pushstring(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_batch_create(lua_State *L)
{
    lua_settop(L, 0);
    box *out_box = push_box(L, "thorp_batch", NULL);
    thorp_batch *out = NULL;
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_batch_create(NULL, &out, &error);
    frame_leave(&f);
    out_box->pointer = out;
    if (f.failure) { thorp_batch_destroy(out); out_box->pointer = NULL; }
    lua_pushvalue(L, out_box->index);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_batch_destroy(lua_State *L)
{
    thorp_batch_destroy(empty_box(L, "thorp_batch"));
    return 0;
}

static int raw_batch_clear(lua_State *L)
{
    lua_settop(L, 1);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    frame f;
    frame_enter(&f, L);
    thorp_batch_clear(batch);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_count(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_batch_count(batch);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_batch_begin(lua_State *L)
{
    lua_settop(L, 2);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    const char * command = take_text((given){L, 2, "command"});
    frame f;
    frame_enter(&f, L);
    thorp_batch_begin(batch, command);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_end(lua_State *L)
{
    lua_settop(L, 1);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_batch_end(batch, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_batch_integer(lua_State *L)
{
    lua_settop(L, 3);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    const char * key = is_given((given){L, 2, "key"}) ? take_text((given){L, 2, "key"}) : NULL;
    int64_t value = (int64_t)take_integer((given){L, 3, "value"}, -9007199254740991LL, 9007199254740991LL);
    frame f;
    frame_enter(&f, L);
    thorp_batch_integer(batch, key, value);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_decimal(lua_State *L)
{
    lua_settop(L, 3);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    const char * key = is_given((given){L, 2, "key"}) ? take_text((given){L, 2, "key"}) : NULL;
    int64_t millionths = (int64_t)take_integer((given){L, 3, "millionths"}, -9007199254740991LL, 9007199254740991LL);
    frame f;
    frame_enter(&f, L);
    thorp_batch_decimal(batch, key, millionths);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_bool(lua_State *L)
{
    lua_settop(L, 3);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    const char * key = is_given((given){L, 2, "key"}) ? take_text((given){L, 2, "key"}) : NULL;
    bool value = take_bool((given){L, 3, "value"});
    frame f;
    frame_enter(&f, L);
    thorp_batch_bool(batch, key, value);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_text(lua_State *L)
{
    lua_settop(L, 3);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    const char * key = is_given((given){L, 2, "key"}) ? take_text((given){L, 2, "key"}) : NULL;
    const char * text = take_text((given){L, 3, "text"});
    frame f;
    frame_enter(&f, L);
    thorp_batch_text(batch, key, text);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_cell(lua_State *L)
{
    lua_settop(L, 3);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    const char * key = is_given((given){L, 2, "key"}) ? take_text((given){L, 2, "key"}) : NULL;
    thorp_cell cell = take_cell((given){L, 3, "cell"});
    frame f;
    frame_enter(&f, L);
    thorp_batch_cell(batch, key, cell);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_rect(lua_State *L)
{
    lua_settop(L, 3);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    const char * key = is_given((given){L, 2, "key"}) ? take_text((given){L, 2, "key"}) : NULL;
    thorp_rect rect = take_rect((given){L, 3, "rect"});
    frame f;
    frame_enter(&f, L);
    thorp_batch_rect(batch, key, rect);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_bytes(lua_State *L)
{
    lua_settop(L, 3);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    const char * key = is_given((given){L, 2, "key"}) ? take_text((given){L, 2, "key"}) : NULL;
    const void * bytes = take_blob((given){L, 3, "bytes"});
    frame f;
    frame_enter(&f, L);
    thorp_batch_bytes(batch, key, bytes, length_of((given){L, 3, "bytes"}));
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_open_list(lua_State *L)
{
    lua_settop(L, 2);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    const char * key = is_given((given){L, 2, "key"}) ? take_text((given){L, 2, "key"}) : NULL;
    frame f;
    frame_enter(&f, L);
    thorp_batch_open_list(batch, key);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_open_map(lua_State *L)
{
    lua_settop(L, 2);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    const char * key = is_given((given){L, 2, "key"}) ? take_text((given){L, 2, "key"}) : NULL;
    frame f;
    frame_enter(&f, L);
    thorp_batch_open_map(batch, key);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_batch_close(lua_State *L)
{
    lua_settop(L, 1);
    thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    frame f;
    frame_enter(&f, L);
    thorp_batch_close(batch);
    frame_leave(&f);
    return frame_finish(&f, NULL, 0);
}

static int raw_world_run_batch(lua_State *L)
{
    lua_settop(L, 2);
    thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_batch * batch = take_handle((given){L, 2, "batch"}, "thorp_batch");
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_run_batch(world, batch, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_batch_describe(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_batch * batch = take_handle((given){L, 1, "batch"}, "thorp_batch");
    int32_t index = (int32_t)take_integer((given){L, 2, "index"}, -2147483648LL, 2147483647LL);
    thorp_batch_entry out = {0};
    frame f;
    frame_enter(&f, L);
    bool result = thorp_batch_describe(batch, index, &out, sizeof(thorp_batch_entry));
    frame_leave(&f);
    push_batch_entry(L, &out);
    if (!result) { lua_pushnil(L); }
    return frame_finish(&f, NULL, 1);
}

static int raw_event_type(lua_State *L)
{
    lua_settop(L, 1);
    int32_t code = (int32_t)take_integer((given){L, 1, "code"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    const char * result = thorp_event_type(code);
    frame_leave(&f);
    lua_pushstring(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_file_read(lua_State *L)
{
    lua_settop(L, 2);
    const char * path = take_text((given){L, 1, "path"});
    size_t limit = (size_t)take_integer((given){L, 2, "limit"}, 0LL, 4294967295LL);
    thorp_bytes out = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_file_read(path, limit, &out, &error);
    frame_leave(&f);
    push_bytes(L, &out);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_file_write(lua_State *L)
{
    lua_settop(L, 2);
    const char * path = take_text((given){L, 1, "path"});
    const void * bytes = take_blob((given){L, 2, "bytes"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_file_write(path, bytes, length_of((given){L, 2, "bytes"}), &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_file_check_writable(lua_State *L)
{
    lua_settop(L, 1);
    const char * path = take_text((given){L, 1, "path"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_file_check_writable(path, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_file_check_kind(lua_State *L)
{
    lua_settop(L, 3);
    const char * path = take_text((given){L, 1, "path"});
    const char * kind = take_text((given){L, 2, "kind"});
    const char * pattern = take_text((given){L, 3, "pattern"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_file_check_kind(path, kind, pattern, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_file_same(lua_State *L)
{
    lua_settop(L, 2);
    const char * a = is_given((given){L, 1, "a"}) ? take_text((given){L, 1, "a"}) : NULL;
    const char * b = is_given((given){L, 2, "b"}) ? take_text((given){L, 2, "b"}) : NULL;
    frame f;
    frame_enter(&f, L);
    bool result = thorp_file_same(a, b);
    frame_leave(&f);
    lua_pushboolean(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_file_free_name(lua_State *L)
{
    lua_settop(L, 1);
    const char * path = take_text((given){L, 1, "path"});
    thorp_bytes name = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_file_free_name(path, &name, &error);
    frame_leave(&f);
    push_bytes(L, &name);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_save_write(lua_State *L)
{
    lua_settop(L, 3);
    const char * path = take_text((given){L, 1, "path"});
    const thorp_world * world = take_handle((given){L, 2, "world"}, "thorp_world");
    uint32_t flags = (uint32_t)take_integer((given){L, 3, "flags"}, 0LL, 4294967295LL);
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_save_write(path, world, flags, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_saving_begin(lua_State *L)
{
    lua_settop(L, 3);
    const char * path = take_text((given){L, 1, "path"});
    const thorp_world * world = take_handle((given){L, 2, "world"}, "thorp_world");
    uint32_t flags = (uint32_t)take_integer((given){L, 3, "flags"}, 0LL, 4294967295LL);
    box *out_box = push_box(L, "thorp_saving", NULL);
    thorp_saving *out = NULL;
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_saving_begin(path, world, flags, &out, &error);
    frame_leave(&f);
    out_box->pointer = out;
    if (f.failure) { thorp_saving_destroy(out); out_box->pointer = NULL; }
    lua_pushvalue(L, out_box->index);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_saving_is_done(lua_State *L)
{
    lua_settop(L, 1);
    thorp_saving * saving = take_handle((given){L, 1, "saving"}, "thorp_saving");
    frame f;
    frame_enter(&f, L);
    bool result = thorp_saving_is_done(saving);
    frame_leave(&f);
    lua_pushboolean(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_saving_end(lua_State *L)
{
    lua_settop(L, 1);
    thorp_saving * saving = take_handle((given){L, 1, "saving"}, "thorp_saving");
    thorp_bytes save = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_saving_end(saving, &save, &error);
    frame_leave(&f);
    push_bytes(L, &save);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_saving_destroy(lua_State *L)
{
    thorp_saving_destroy(empty_box(L, "thorp_saving"));
    return 0;
}

static int raw_save_check_path(lua_State *L)
{
    lua_settop(L, 3);
    const char * path = take_text((given){L, 1, "path"});
    const thorp_world * world = is_given((given){L, 2, "world"}) ? take_handle((given){L, 2, "world"}, "thorp_world") : NULL;
    int64_t tick = (int64_t)take_integer((given){L, 3, "tick"}, -9007199254740991LL, 9007199254740991LL);
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_save_check_path(path, world, tick, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_save_read(lua_State *L)
{
    lua_settop(L, 1);
    const char * path = take_text((given){L, 1, "path"});
    thorp_bytes save = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_save_read(path, &save, &error);
    frame_leave(&f);
    push_bytes(L, &save);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_save_compress(lua_State *L)
{
    lua_settop(L, 1);
    thorp_bytes save = take_in_out_bytes((given){L, 1, "save"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_save_compress(&save, &error);
    frame_leave(&f);
    push_bytes(L, &save);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_save_decompress(lua_State *L)
{
    lua_settop(L, 1);
    thorp_bytes save = take_in_out_bytes((given){L, 1, "save"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_save_decompress(&save, &error);
    frame_leave(&f);
    push_bytes(L, &save);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_folder_list(lua_State *L)
{
    lua_settop(L, 2);
    const char * folder = take_text((given){L, 1, "folder"});
    const char * ending = take_text((given){L, 2, "ending"});
    thorp_bytes paths = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_folder_list(folder, ending, &paths, &error);
    frame_leave(&f);
    push_bytes(L, &paths);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_rules_add_path(lua_State *L)
{
    lua_settop(L, 2);
    thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const char * path = take_text((given){L, 2, "path"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_rules_add_path(rules, path, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_stock_content(lua_State *L)
{
    lua_settop(L, 1);
    const char * program = is_given((given){L, 1, "program"}) ? take_text((given){L, 1, "program"}) : NULL;
    thorp_bytes folder = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_stock_content(program, &folder, &error);
    frame_leave(&f);
    push_bytes(L, &folder);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_data_path(lua_State *L)
{
    lua_settop(L, 1);
    const char * name = take_text((given){L, 1, "name"});
    thorp_bytes path = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_data_path(name, &path, &error);
    frame_leave(&f);
    push_bytes(L, &path);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_folder_create(lua_State *L)
{
    lua_settop(L, 1);
    const char * path = take_text((given){L, 1, "path"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_folder_create(path, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_world_zone_cells(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_rect area = take_rect((given){L, 2, "area"});
    thorp_zone_cell *out = NULL;
    frame f;
    int32_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_zone_cells(world, area, out, room, sizeof(thorp_zone_cell));
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_createtable(L, result, 0);
    for (int32_t i = 0; i < result; i++) { push_zone_cell(L, &out[i]); lua_rawseti(L, -2, i + 1); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_lots(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id holder = (thorp_id)take_integer((given){L, 2, "holder"}, 0LL, 9007199254740991LL);
    thorp_lot *out = NULL;
    frame f;
    int32_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_lots(world, holder, out, room, sizeof(thorp_lot));
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_createtable(L, result, 0);
    for (int32_t i = 0; i < result; i++) { push_lot(L, &out[i]); lua_rawseti(L, -2, i + 1); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_town(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_town out = {0};
    frame f;
    frame_enter(&f, L);
    thorp_world_town(world, &out, sizeof(thorp_town));
    frame_leave(&f);
    push_town(L, &out);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_entity(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id id = (thorp_id)take_integer((given){L, 2, "id"}, 0LL, 9007199254740991LL);
    thorp_entity out = {0};
    frame f;
    frame_enter(&f, L);
    bool result = thorp_world_entity(world, id, &out, sizeof(thorp_entity));
    frame_leave(&f);
    push_entity(L, &out);
    if (!result) { lua_pushnil(L); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_next(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    int32_t kind = (int32_t)take_integer((given){L, 2, "kind"}, -2147483648LL, 2147483647LL);
    thorp_id after = (thorp_id)take_integer((given){L, 3, "after"}, 0LL, 9007199254740991LL);
    frame f;
    frame_enter(&f, L);
    thorp_id result = thorp_world_next(world, kind, after);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_view(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_rect area = take_rect((given){L, 2, "area"});
    thorp_entity *out = NULL;
    frame f;
    int32_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_view(world, area, out, room, sizeof(thorp_entity));
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_createtable(L, result, 0);
    for (int32_t i = 0; i < result; i++) { push_entity(L, &out[i]); lua_rawseti(L, -2, i + 1); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_orders(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_rect area = take_rect((given){L, 2, "area"});
    thorp_entity *out = NULL;
    frame f;
    int32_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_orders(world, area, out, room, sizeof(thorp_entity));
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_createtable(L, result, 0);
    for (int32_t i = 0; i < result; i++) { push_entity(L, &out[i]); lua_rawseti(L, -2, i + 1); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_poses(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_pose *out = NULL;
    frame f;
    int32_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_poses(world, out, room, sizeof(thorp_pose));
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_createtable(L, result, 0);
    for (int32_t i = 0; i < result; i++) { push_pose(L, &out[i]); lua_rawseti(L, -2, i + 1); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_name(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id creature = (thorp_id)take_integer((given){L, 2, "creature"}, 0LL, 9007199254740991LL);
    char *buffer = NULL;
    frame f;
    size_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        buffer = lua_newuserdata(L, (size_t)room * sizeof *buffer);
        frame_enter(&f, L);
        result = thorp_world_name(world, creature, buffer, room);
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_pushlstring(L, (const char *)buffer, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_route(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id creature = (thorp_id)take_integer((given){L, 2, "creature"}, 0LL, 9007199254740991LL);
    thorp_cell *out = NULL;
    frame f;
    int32_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_route(world, creature, out, room);
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_createtable(L, result, 0);
    for (int32_t i = 0; i < result; i++) { push_cell(L, &out[i]); lua_rawseti(L, -2, i + 1); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_terrain(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_cell at = take_cell((given){L, 2, "at"});
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_world_terrain(world, at);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_copy_terrain(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_rect area = take_rect((given){L, 2, "area"});
    uint8_t *out = NULL;
    frame f;
    size_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_copy_terrain(world, area, out, room);
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_pushlstring(L, (const char *)out, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_building_at(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_cell at = take_cell((given){L, 2, "at"});
    frame f;
    frame_enter(&f, L);
    thorp_id result = thorp_world_building_at(world, at);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_connected(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_cell from = take_cell((given){L, 2, "from"});
    thorp_cell to = take_cell((given){L, 3, "to"});
    frame f;
    frame_enter(&f, L);
    bool result = thorp_world_connected(world, from, to);
    frame_leave(&f);
    lua_pushboolean(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_line_is_open(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_cell from = take_cell((given){L, 2, "from"});
    thorp_cell to = take_cell((given){L, 3, "to"});
    frame f;
    frame_enter(&f, L);
    bool result = thorp_world_line_is_open(world, from, to);
    frame_leave(&f);
    lua_pushboolean(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_random(lua_State *L)
{
    lua_settop(L, 5);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id id = (thorp_id)take_integer((given){L, 2, "id"}, 0LL, 9007199254740991LL);
    const char * purpose = take_text((given){L, 3, "purpose"});
    int32_t draw = (int32_t)take_integer((given){L, 4, "draw"}, -2147483648LL, 2147483647LL);
    int32_t bound = (int32_t)take_integer((given){L, 5, "bound"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_world_random(world, id, purpose, draw, bound);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_stock(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id holder = (thorp_id)take_integer((given){L, 2, "holder"}, 0LL, 9007199254740991LL);
    int32_t item = (int32_t)take_integer((given){L, 3, "item"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    int64_t result = thorp_world_stock(world, holder, item);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_attribute(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id id = (thorp_id)take_integer((given){L, 2, "id"}, 0LL, 9007199254740991LL);
    int32_t attribute = (int32_t)take_integer((given){L, 3, "attribute"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_world_attribute(world, id, attribute);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_status(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id id = (thorp_id)take_integer((given){L, 2, "id"}, 0LL, 9007199254740991LL);
    int32_t status = (int32_t)take_integer((given){L, 3, "status"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    bool result = thorp_world_status(world, id, status);
    frame_leave(&f);
    lua_pushboolean(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_status_left(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id id = (thorp_id)take_integer((given){L, 2, "id"}, 0LL, 9007199254740991LL);
    int32_t status = (int32_t)take_integer((given){L, 3, "status"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_world_status_left(world, id, status);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_inventory(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id holder = (thorp_id)take_integer((given){L, 2, "holder"}, 0LL, 9007199254740991LL);
    thorp_holding *out = NULL;
    frame f;
    int32_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_inventory(world, holder, out, room, sizeof(thorp_holding));
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_createtable(L, result, 0);
    for (int32_t i = 0; i < result; i++) { push_holding(L, &out[i]); lua_rawseti(L, -2, i + 1); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_need(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id creature = (thorp_id)take_integer((given){L, 2, "creature"}, 0LL, 9007199254740991LL);
    int32_t need = (int32_t)take_integer((given){L, 3, "need"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_world_need(world, creature, need);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_job(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id job = (thorp_id)take_integer((given){L, 2, "job"}, 0LL, 9007199254740991LL);
    thorp_job out = {0};
    frame f;
    frame_enter(&f, L);
    bool result = thorp_world_job(world, job, &out, sizeof(thorp_job));
    frame_leave(&f);
    push_job(L, &out);
    if (!result) { lua_pushnil(L); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_workers(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id job = (thorp_id)take_integer((given){L, 2, "job"}, 0LL, 9007199254740991LL);
    thorp_id *out = NULL;
    frame f;
    int32_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_workers(world, job, out, room);
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_createtable(L, result, 0);
    for (int32_t i = 0; i < result; i++) { push_integer(L, (int64_t)out[i]); lua_rawseti(L, -2, i + 1); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_job_of(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id creature = (thorp_id)take_integer((given){L, 2, "creature"}, 0LL, 9007199254740991LL);
    frame f;
    frame_enter(&f, L);
    thorp_id result = thorp_world_job_of(world, creature);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_slot(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id creature = (thorp_id)take_integer((given){L, 2, "creature"}, 0LL, 9007199254740991LL);
    const char * slot = take_text((given){L, 3, "slot"});
    thorp_claim out = {0};
    frame f;
    frame_enter(&f, L);
    bool result = thorp_world_slot(world, creature, slot, &out, sizeof(thorp_claim));
    frame_leave(&f);
    push_claim(L, &out);
    if (!result) { lua_pushnil(L); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_summary(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_summary(world, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_overview(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_overview(world, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_survey(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_survey(world, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_census(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_census(world, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_labelled(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    const char * label = is_given((given){L, 2, "label"}) ? take_text((given){L, 2, "label"}) : NULL;
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_labelled(world, label, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_describe(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id id = (thorp_id)take_integer((given){L, 2, "id"}, 0LL, 9007199254740991LL);
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_describe(world, id, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_chronicle(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_chronicle(world, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_report(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_report(world, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_explain(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_id id = (thorp_id)take_integer((given){L, 2, "id"}, 0LL, 9007199254740991LL);
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_explain(world, id, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_action_claim(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_action_call * call = take_handle((given){L, 1, "call"}, "thorp_action_call");
    const char * slot = take_text((given){L, 2, "slot"});
    thorp_claim claim = is_given((given){L, 3, "claim"}) ? take_claim((given){L, 3, "claim"}) : (thorp_claim){0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_action_claim(call, slot, is_given((given){L, 3, "claim"}) ? &claim : NULL, sizeof(thorp_claim), &error);
    frame_leave(&f);
    if (result == THORP_ERROR_REFUSED) { lua_pushstring(L, error.message); return frame_finish(&f, NULL, 1); }
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_action_walk(lua_State *L)
{
    lua_settop(L, 4);
    const thorp_action_call * call = take_handle((given){L, 1, "call"}, "thorp_action_call");
    thorp_id target = (thorp_id)take_integer((given){L, 2, "target"}, 0LL, 9007199254740991LL);
    thorp_cell to = take_cell((given){L, 3, "to"});
    int32_t within = (int32_t)take_integer((given){L, 4, "within"}, -2147483648LL, 2147483647LL);
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_action_walk(call, target, to, within);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_command_write(lua_State *L)
{
    lua_settop(L, 2);
    const char * name = take_text((given){L, 1, "name"});
    const void * payload = take_blob((given){L, 2, "payload"});
    char *buffer = NULL;
    frame f;
    size_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        buffer = lua_newuserdata(L, (size_t)room * sizeof *buffer);
        frame_enter(&f, L);
        result = thorp_command_write(name, payload, length_of((given){L, 2, "payload"}), buffer, room);
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_pushlstring(L, (const char *)buffer, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_set_chunk(lua_State *L)
{
    lua_settop(L, 3);
    thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    const char * name = take_text((given){L, 2, "name"});
    const void * bytes = take_blob((given){L, 3, "bytes"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_set_chunk(world, name, bytes, length_of((given){L, 3, "bytes"}), &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_world_chunk(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    const char * name = take_text((given){L, 2, "name"});
    size_t size = {0};
    frame f;
    frame_enter(&f, L);
    const void * result = thorp_world_chunk(world, name, &size);
    frame_leave(&f);
    push_blob(L, result, size);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_structures(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_rect area = take_rect((given){L, 2, "area"});
    thorp_structure *out = NULL;
    frame f;
    int32_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_structures(world, area, out, room, sizeof(thorp_structure));
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_createtable(L, result, 0);
    for (int32_t i = 0; i < result; i++) { push_structure(L, &out[i]); lua_rawseti(L, -2, i + 1); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_room_at(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_cell at = take_cell((given){L, 2, "at"});
    thorp_interior out = {0};
    frame f;
    frame_enter(&f, L);
    bool result = thorp_world_room_at(world, at, &out, sizeof(thorp_interior));
    frame_leave(&f);
    push_interior(L, &out);
    if (!result) { lua_pushnil(L); }
    return frame_finish(&f, NULL, 1);
}

static int raw_world_rooms(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_rect area = take_rect((given){L, 2, "area"});
    thorp_interior *out = NULL;
    frame f;
    int32_t result = FIRST_ROOM, room = 0;
    while (result >= room) {
        room = result + 1;
        out = lua_newuserdata(L, (size_t)room * sizeof *out);
        frame_enter(&f, L);
        result = thorp_world_rooms(world, area, out, room, sizeof(thorp_interior));
        frame_leave(&f);
        (void)frame_finish(&f, NULL, 0);
    }
    lua_createtable(L, result, 0);
    for (int32_t i = 0; i < result; i++) { push_interior(L, &out[i]); lua_rawseti(L, -2, i + 1); }
    return frame_finish(&f, NULL, 1);
}

static int raw_simulation_version(lua_State *L)
{
    lua_settop(L, 0);
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_simulation_version();
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_digest(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    frame f;
    frame_enter(&f, L);
    uint64_t result = thorp_world_digest(world);
    frame_leave(&f);
    push_wide(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_digest_slice(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    uint64_t turn = take_wide((given){L, 2, "turn"});
    frame f;
    frame_enter(&f, L);
    uint64_t result = thorp_world_digest_slice(world, turn);
    frame_leave(&f);
    push_wide(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_identity(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    frame f;
    frame_enter(&f, L);
    uint64_t result = thorp_world_identity(world);
    frame_leave(&f);
    push_wide(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_world_save(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_bytes out = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_save(world, &out, &error);
    frame_leave(&f);
    push_bytes(L, &out);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_rules_add_save(lua_State *L)
{
    lua_settop(L, 2);
    thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    const void * save = take_blob((given){L, 2, "save"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_rules_add_save(rules, save, length_of((given){L, 2, "save"}), &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_world_load(lua_State *L)
{
    lua_settop(L, 2);
    thorp_world_def def = take_world_def((given){L, 1, "def"});
    const void * save = take_blob((given){L, 2, "save"});
    box *out_box = push_box(L, "thorp_world", NULL);
    thorp_world *out = NULL;
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_load(&def, save, length_of((given){L, 2, "save"}), &out, &error);
    frame_leave(&f);
    out_box->pointer = out;
    if (f.failure) { thorp_world_destroy(out); out_box->pointer = NULL; }
    lua_pushvalue(L, out_box->index);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_load_dropping(lua_State *L)
{
    lua_settop(L, 2);
    thorp_world_def def = take_world_def((given){L, 1, "def"});
    const void * save = take_blob((given){L, 2, "save"});
    box *out_box = push_box(L, "thorp_world", NULL);
    thorp_world *out = NULL;
    thorp_bytes dropped = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_load_dropping(&def, save, length_of((given){L, 2, "save"}), &out, &dropped, &error);
    frame_leave(&f);
    out_box->pointer = out;
    if (f.failure) { thorp_world_destroy(out); out_box->pointer = NULL; }
    lua_pushvalue(L, out_box->index);
    push_bytes(L, &dropped);
    return frame_finish(&f, result ? error.message : NULL, 2);
}

static int raw_world_reload(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    const thorp_rules * rules = take_handle((given){L, 2, "rules"}, "thorp_rules");
    box *out_box = push_box(L, "thorp_world", NULL);
    thorp_world *out = NULL;
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_reload(world, rules, &out, &error);
    frame_leave(&f);
    out_box->pointer = out;
    if (f.failure) { thorp_world_destroy(out); out_box->pointer = NULL; }
    lua_pushvalue(L, out_box->index);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_save_describe(lua_State *L)
{
    lua_settop(L, 1);
    const void * save = take_blob((given){L, 1, "save"});
    thorp_save_facts out = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_save_describe(NULL, save, length_of((given){L, 1, "save"}), &out, sizeof(thorp_save_facts), &error);
    frame_leave(&f);
    push_save_facts(L, &out);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_save_chunk(lua_State *L)
{
    lua_settop(L, 2);
    const void * save = take_blob((given){L, 1, "save"});
    const char * name = take_text((given){L, 2, "name"});
    thorp_bytes out = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_save_chunk(NULL, save, length_of((given){L, 1, "save"}), name, &out, &error);
    frame_leave(&f);
    push_bytes(L, &out);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_save_dump(lua_State *L)
{
    lua_settop(L, 1);
    const void * save = take_blob((given){L, 1, "save"});
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_save_dump(NULL, save, length_of((given){L, 1, "save"}), &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_save_diff(lua_State *L)
{
    lua_settop(L, 3);
    const void * a = take_blob((given){L, 1, "a"});
    const void * b = take_blob((given){L, 2, "b"});
    int32_t max_lines = (int32_t)take_integer((given){L, 3, "max_lines"}, -2147483648LL, 2147483647LL);
    thorp_bytes lines = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_save_diff(NULL, a, length_of((given){L, 1, "a"}), b, length_of((given){L, 2, "b"}), max_lines, &lines, &error);
    frame_leave(&f);
    push_bytes(L, &lines);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_audit(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_audit(world, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_world_compare(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * a = take_handle((given){L, 1, "a"}, "thorp_world");
    const thorp_world * b = take_handle((given){L, 2, "b"}, "thorp_world");
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_compare(a, b, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_reason_say(lua_State *L)
{
    lua_settop(L, 3);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    const thorp_json *because = take_json((given){L, 2, "because"});
    thorp_telling_def def = is_given((given){L, 3, "def"}) ? take_telling_def((given){L, 3, "def"}) : (thorp_telling_def){0};
    thorp_bytes sentences = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_reason_say(world, because, is_given((given){L, 3, "def"}) ? &def : NULL, &sentences, &error);
    frame_leave(&f);
    push_bytes(L, &sentences);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_reason_catalogue(lua_State *L)
{
    lua_settop(L, 0);
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_reason_catalogue(NULL, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_world_explain_command(lua_State *L)
{
    lua_settop(L, 2);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    const char * command = take_text((given){L, 2, "command"});
    thorp_bytes json = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_world_explain_command(world, command, &json, &error);
    frame_leave(&f);
    push_answer(L, &json);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_steward_next_turn(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    frame f;
    frame_enter(&f, L);
    int64_t result = thorp_steward_next_turn(world);
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_steward_appoint(lua_State *L)
{
    lua_settop(L, 2);
    thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    bool appointed = take_bool((given){L, 2, "appointed"});
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_steward_appoint(world, appointed, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_steward_is_appointed(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_world * world = take_handle((given){L, 1, "world"}, "thorp_world");
    frame f;
    frame_enter(&f, L);
    bool result = thorp_steward_is_appointed(world);
    frame_leave(&f);
    lua_pushboolean(L, result);
    return frame_finish(&f, NULL, 1);
}

static int raw_steward_check(lua_State *L)
{
    lua_settop(L, 1);
    const thorp_rules * rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_steward_check(rules, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

static int raw_threads_available(lua_State *L)
{
    lua_settop(L, 0);
    frame f;
    frame_enter(&f, L);
    int32_t result = thorp_threads_available();
    frame_leave(&f);
    push_integer(L, (int64_t)result);
    return frame_finish(&f, NULL, 1);
}

static int raw_threads_start(lua_State *L)
{
    lua_settop(L, 1);
    int32_t count = (int32_t)take_integer((given){L, 1, "count"}, -2147483648LL, 2147483647LL);
    thorp_tasks out = {0};
    thorp_error error = {0};
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_threads_start(count, &out, &error);
    frame_leave(&f);
    push_tasks(L, &out);
    return frame_finish(&f, result ? error.message : NULL, 1);
}

static int raw_threads_stop(lua_State *L)
{
    lua_settop(L, 0);
    thorp_tasks tasks = {0};
    frame f;
    frame_enter(&f, L);
    thorp_threads_stop(&tasks);
    frame_leave(&f);
    push_tasks(L, &tasks);
    return frame_finish(&f, NULL, 1);
}

const luaL_Reg generated_functions[] = {
    {"version", raw_version},
    {"rules_create", raw_rules_create},
    {"rules_destroy", raw_rules_destroy},
    {"rules_begin_mod", raw_rules_begin_mod},
    {"rules_add_file", raw_rules_add_file},
    {"rules_finish", raw_rules_finish},
    {"rules_check_scenario", raw_rules_check_scenario},
    {"rules_diagnostic", raw_rules_diagnostic},
    {"rules_count", raw_rules_count},
    {"rules_find", raw_rules_find},
    {"rules_name", raw_rules_name},
    {"rules_json", raw_rules_json},
    {"rules_resolved", raw_rules_resolved},
    {"rules_fingerprint", raw_rules_fingerprint},
    {"rules_mod", raw_rules_mod},
    {"rules_text", raw_rules_text},
    {"rules_schema", raw_rules_schema},
    {"id_kind", raw_id_kind},
    {"world_create", raw_world_create},
    {"world_destroy", raw_world_destroy},
    {"world_step", raw_world_step},
    {"world_tick", raw_world_tick},
    {"world_command", raw_world_command},
    {"world_command_as", raw_world_command_as},
    {"world_preview", raw_world_preview},
    {"world_event", raw_world_event},
    {"world_early_event", raw_world_early_event},
    {"world_trace", raw_world_trace},
    {"world_watch", raw_world_watch},
    {"world_find", raw_world_find},
    {"world_label", raw_world_label},
    {"batch_create", raw_batch_create},
    {"batch_destroy", raw_batch_destroy},
    {"batch_clear", raw_batch_clear},
    {"batch_count", raw_batch_count},
    {"batch_begin", raw_batch_begin},
    {"batch_end", raw_batch_end},
    {"batch_integer", raw_batch_integer},
    {"batch_decimal", raw_batch_decimal},
    {"batch_bool", raw_batch_bool},
    {"batch_text", raw_batch_text},
    {"batch_cell", raw_batch_cell},
    {"batch_rect", raw_batch_rect},
    {"batch_bytes", raw_batch_bytes},
    {"batch_open_list", raw_batch_open_list},
    {"batch_open_map", raw_batch_open_map},
    {"batch_close", raw_batch_close},
    {"world_run_batch", raw_world_run_batch},
    {"batch_describe", raw_batch_describe},
    {"event_type", raw_event_type},
    {"file_read", raw_file_read},
    {"file_write", raw_file_write},
    {"file_check_writable", raw_file_check_writable},
    {"file_check_kind", raw_file_check_kind},
    {"file_same", raw_file_same},
    {"file_free_name", raw_file_free_name},
    {"save_write", raw_save_write},
    {"saving_begin", raw_saving_begin},
    {"saving_is_done", raw_saving_is_done},
    {"saving_end", raw_saving_end},
    {"saving_destroy", raw_saving_destroy},
    {"save_check_path", raw_save_check_path},
    {"save_read", raw_save_read},
    {"save_compress", raw_save_compress},
    {"save_decompress", raw_save_decompress},
    {"folder_list", raw_folder_list},
    {"rules_add_path", raw_rules_add_path},
    {"stock_content", raw_stock_content},
    {"data_path", raw_data_path},
    {"folder_create", raw_folder_create},
    {"world_zone_cells", raw_world_zone_cells},
    {"world_lots", raw_world_lots},
    {"world_town", raw_world_town},
    {"world_entity", raw_world_entity},
    {"world_next", raw_world_next},
    {"world_view", raw_world_view},
    {"world_orders", raw_world_orders},
    {"world_poses", raw_world_poses},
    {"world_name", raw_world_name},
    {"world_route", raw_world_route},
    {"world_terrain", raw_world_terrain},
    {"world_copy_terrain", raw_world_copy_terrain},
    {"world_building_at", raw_world_building_at},
    {"world_connected", raw_world_connected},
    {"world_line_is_open", raw_world_line_is_open},
    {"world_random", raw_world_random},
    {"world_stock", raw_world_stock},
    {"world_attribute", raw_world_attribute},
    {"world_status", raw_world_status},
    {"world_status_left", raw_world_status_left},
    {"world_inventory", raw_world_inventory},
    {"world_need", raw_world_need},
    {"world_job", raw_world_job},
    {"world_workers", raw_world_workers},
    {"world_job_of", raw_world_job_of},
    {"world_slot", raw_world_slot},
    {"world_summary", raw_world_summary},
    {"world_overview", raw_world_overview},
    {"world_survey", raw_world_survey},
    {"world_census", raw_world_census},
    {"world_labelled", raw_world_labelled},
    {"world_describe", raw_world_describe},
    {"world_chronicle", raw_world_chronicle},
    {"world_report", raw_world_report},
    {"world_explain", raw_world_explain},
    {"action_claim", raw_action_claim},
    {"action_walk", raw_action_walk},
    {"command_write", raw_command_write},
    {"world_set_chunk", raw_world_set_chunk},
    {"world_chunk", raw_world_chunk},
    {"world_structures", raw_world_structures},
    {"world_room_at", raw_world_room_at},
    {"world_rooms", raw_world_rooms},
    {"simulation_version", raw_simulation_version},
    {"world_digest", raw_world_digest},
    {"world_digest_slice", raw_world_digest_slice},
    {"world_identity", raw_world_identity},
    {"world_save", raw_world_save},
    {"rules_add_save", raw_rules_add_save},
    {"world_load", raw_world_load},
    {"world_load_dropping", raw_world_load_dropping},
    {"world_reload", raw_world_reload},
    {"save_describe", raw_save_describe},
    {"save_chunk", raw_save_chunk},
    {"save_dump", raw_save_dump},
    {"save_diff", raw_save_diff},
    {"world_audit", raw_world_audit},
    {"world_compare", raw_world_compare},
    {"reason_say", raw_reason_say},
    {"reason_catalogue", raw_reason_catalogue},
    {"world_explain_command", raw_world_explain_command},
    {"steward_next_turn", raw_steward_next_turn},
    {"steward_appoint", raw_steward_appoint},
    {"steward_is_appointed", raw_steward_is_appointed},
    {"steward_check", raw_steward_check},
    {"threads_available", raw_threads_available},
    {"threads_start", raw_threads_start},
    {"threads_stop", raw_threads_stop},
    {0},
};

const constant generated_constants[] = {
    {"OK", THORP_OK},
    {"ERROR_MEMORY", THORP_ERROR_MEMORY},
    {"ERROR_ARGUMENT", THORP_ERROR_ARGUMENT},
    {"ERROR_CONTENT", THORP_ERROR_CONTENT},
    {"ERROR_DAMAGED", THORP_ERROR_DAMAGED},
    {"ERROR_VERSION", THORP_ERROR_VERSION},
    {"ERROR_REFUSED", THORP_ERROR_REFUSED},
    {"ERROR_NOT_FOUND", THORP_ERROR_NOT_FOUND},
    {"ERROR_FILE", THORP_ERROR_FILE},
    {"ERROR_CHECK", THORP_ERROR_CHECK},
    {"ERROR_OCCUPIED", THORP_ERROR_OCCUPIED},
    {"MAX_FLOORS", THORP_MAX_FLOORS},
    {"FLOOR_ROWS", THORP_FLOOR_ROWS},
    {"CREATURE", THORP_CREATURE},
    {"BUILDING", THORP_BUILDING},
    {"PILE", THORP_PILE},
    {"JOB", THORP_JOB},
    {"PLANT", THORP_PLANT},
    {"EVENT_OTHER", THORP_EVENT_OTHER},
    {"EVENT_ACCIDENT", THORP_EVENT_ACCIDENT},
    {"EVENT_ACHIEVEMENT", THORP_EVENT_ACHIEVEMENT},
    {"EVENT_ACTION_START", THORP_EVENT_ACTION_START},
    {"EVENT_ACTION_END", THORP_EVENT_ACTION_END},
    {"EVENT_GOAL_START", THORP_EVENT_GOAL_START},
    {"EVENT_GOAL_END", THORP_EVENT_GOAL_END},
    {"EVENT_STEP", THORP_EVENT_STEP},
    {"EVENT_BORN", THORP_EVENT_BORN},
    {"EVENT_CAME_OF_AGE", THORP_EVENT_CAME_OF_AGE},
    {"EVENT_GRADUATED", THORP_EVENT_GRADUATED},
    {"EVENT_LEFT_HOME", THORP_EVENT_LEFT_HOME},
    {"EVENT_MARRIED", THORP_EVENT_MARRIED},
    {"EVENT_BURIED", THORP_EVENT_BURIED},
    {"EVENT_BUILT", THORP_EVENT_BUILT},
    {"EVENT_DEMOLISHED", THORP_EVENT_DEMOLISHED},
    {"EVENT_BURNT_DOWN", THORP_EVENT_BURNT_DOWN},
    {"EVENT_FIRE", THORP_EVENT_FIRE},
    {"EVENT_FIRE_OUT", THORP_EVENT_FIRE_OUT},
    {"EVENT_EXHAUSTED", THORP_EVENT_EXHAUSTED},
    {"EVENT_COMMAND", THORP_EVENT_COMMAND},
    {"EVENT_REFUSED", THORP_EVENT_REFUSED},
    {"EVENT_HOST_COMMAND", THORP_EVENT_HOST_COMMAND},
    {"EVENT_CROP_LOST", THORP_EVENT_CROP_LOST},
    {"EVENT_DEATH", THORP_EVENT_DEATH},
    {"EVENT_FELL_ILL", THORP_EVENT_FELL_ILL},
    {"EVENT_TREATED", THORP_EVENT_TREATED},
    {"EVENT_RECOVERED", THORP_EVENT_RECOVERED},
    {"EVENT_OUTBREAK", THORP_EVENT_OUTBREAK},
    {"EVENT_JOB_DONE", THORP_EVENT_JOB_DONE},
    {"EVENT_MERCHANT_ARRIVED", THORP_EVENT_MERCHANT_ARRIVED},
    {"EVENT_MERCHANT_LEFT", THORP_EVENT_MERCHANT_LEFT},
    {"EVENT_TRADED", THORP_EVENT_TRADED},
    {"EVENT_NOMADS_ARRIVED", THORP_EVENT_NOMADS_ARRIVED},
    {"EVENT_NOMADS_ACCEPTED", THORP_EVENT_NOMADS_ACCEPTED},
    {"EVENT_NOMADS_REFUSED", THORP_EVENT_NOMADS_REFUSED},
    {"EVENT_NOMADS_LEFT", THORP_EVENT_NOMADS_LEFT},
    {"EVENT_PLUGIN_DISABLED", THORP_EVENT_PLUGIN_DISABLED},
    {"EVENT_PLUGIN_LOG", THORP_EVENT_PLUGIN_LOG},
    {"EVENT_REQUEST", THORP_EVENT_REQUEST},
    {"EVENT_REQUEST_CLOSED", THORP_EVENT_REQUEST_CLOSED},
    {"EVENT_SPIN", THORP_EVENT_SPIN},
    {"EVENT_WARNING", THORP_EVENT_WARNING},
    {"EVENT_WARNING_LIFTED", THORP_EVENT_WARNING_LIFTED},
    {"EVENT_CRAFTED", THORP_EVENT_CRAFTED},
    {"EVENT_PAVED", THORP_EVENT_PAVED},
    {"EVENT_TERRAIN_CHANGED", THORP_EVENT_TERRAIN_CHANGED},
    {"EVENT_WALK_REQUEST", THORP_EVENT_WALK_REQUEST},
    {"EVENT_WALK_CLOSED", THORP_EVENT_WALK_CLOSED},
    {"EVENT_FOLLY", THORP_EVENT_FOLLY},
    {"EVENT_CUT_OFF", THORP_EVENT_CUT_OFF},
    {"EVENT_DUG", THORP_EVENT_DUG},
    {"EVENT_DIG_CUT_OFF", THORP_EVENT_DIG_CUT_OFF},
    {"EVENT_STRUCTURE_BUILT", THORP_EVENT_STRUCTURE_BUILT},
    {"EVENT_STRUCTURE_DEMOLISHED", THORP_EVENT_STRUCTURE_DEMOLISHED},
    {"EVENT_STRUCTURES_CHANGED", THORP_EVENT_STRUCTURES_CHANGED},
    {"EVENT_BILL_DONE", THORP_EVENT_BILL_DONE},
    {"EVENT_SPOILED", THORP_EVENT_SPOILED},
    {"EVENT_HIT", THORP_EVENT_HIT},
    {"EVENT_MISSED", THORP_EVENT_MISSED},
    {"EVENT_DOWNED", THORP_EVENT_DOWNED},
    {"EVENT_GOT_UP", THORP_EVENT_GOT_UP},
    {"EVENT_RESCUED", THORP_EVENT_RESCUED},
    {"EVENT_TENDED", THORP_EVENT_TENDED},
    {"EVENT_CAUGHT_FIRE", THORP_EVENT_CAUGHT_FIRE},
    {"EVENT_LEFT_MAP", THORP_EVENT_LEFT_MAP},
    {"EVENT_RAID_COMING", THORP_EVENT_RAID_COMING},
    {"EVENT_RAID_ARRIVED", THORP_EVENT_RAID_ARRIVED},
    {"EVENT_RAID_RETREATS", THORP_EVENT_RAID_RETREATS},
    {"EVENT_RAID_OVER", THORP_EVENT_RAID_OVER},
    {"EVENT_SKILL_GAINED", THORP_EVENT_SKILL_GAINED},
    {"EVENT_MENTAL_BREAK", THORP_EVENT_MENTAL_BREAK},
    {"EVENT_INCIDENT_COMING", THORP_EVENT_INCIDENT_COMING},
    {"EVENT_INCIDENT", THORP_EVENT_INCIDENT},
    {"EVENT_INCIDENT_OVER", THORP_EVENT_INCIDENT_OVER},
    {"EVENT_ENDING", THORP_EVENT_ENDING},
    {"EVENT_SOIL_WORN", THORP_EVENT_SOIL_WORN},
    {"MAX_CONTENT_FILE", THORP_MAX_CONTENT_FILE},
    {"MAX_SCENARIO_FILE", THORP_MAX_SCENARIO_FILE},
    {"MAX_PIPED_SAVE", THORP_MAX_PIPED_SAVE},
    {"SAVE_UNCOMPRESSED", THORP_SAVE_UNCOMPRESSED},
    {"SAVE_REPLACE", THORP_SAVE_REPLACE},
    {"STOCKPILE", THORP_STOCKPILE},
    {"GROWING", THORP_GROWING},
    {"AREA", THORP_AREA},
    {"NORTH", THORP_NORTH},
    {"NORTH_EAST", THORP_NORTH_EAST},
    {"EAST", THORP_EAST},
    {"SOUTH_EAST", THORP_SOUTH_EAST},
    {"SOUTH", THORP_SOUTH},
    {"SOUTH_WEST", THORP_SOUTH_WEST},
    {"WEST", THORP_WEST},
    {"NORTH_WEST", THORP_NORTH_WEST},
    {"SITE", THORP_SITE},
    {"BUILT", THORP_BUILT},
    {"DEMOLISHING", THORP_DEMOLISHING},
    {"FOREVER", THORP_FOREVER},
    {"CLAIM_NONE", THORP_CLAIM_NONE},
    {"CLAIM_GOODS", THORP_CLAIM_GOODS},
    {"CLAIM_ROOM", THORP_CLAIM_ROOM},
    {"CLAIM_PLACE", THORP_CLAIM_PLACE},
    {"CLAIM_JOB", THORP_CLAIM_JOB},
    {"CLAIM_SOLE", THORP_CLAIM_SOLE},
    {"CLAIM_TARGET", THORP_CLAIM_TARGET},
    {"CLAIM_POINT", THORP_CLAIM_POINT},
    {"ACTION_WALKING", THORP_ACTION_WALKING},
    {"ACTION_FAIL", THORP_ACTION_FAIL},
    {"ACTION_PASS", THORP_ACTION_PASS},
    {"ACTION_MAX_STATE", THORP_ACTION_MAX_STATE},
    {"ACTION_MAX_RANGE", THORP_ACTION_MAX_RANGE},
    {"CHUNK_MAX_SIZE", THORP_CHUNK_MAX_SIZE},
    {"COMMAND_MAX_PAYLOAD", THORP_COMMAND_MAX_PAYLOAD},
    {"SCORE_MAX", THORP_SCORE_MAX},
    {"SCORE_NEVER", THORP_SCORE_NEVER},
    {"LAYER_FLOOR", THORP_LAYER_FLOOR},
    {"LAYER_WALL", THORP_LAYER_WALL},
    {"LAYER_DOOR", THORP_LAYER_DOOR},
    {"LAYER_FURNITURE", THORP_LAYER_FURNITURE},
    {"SAVE_MAX_SIZE", THORP_SAVE_MAX_SIZE},
    {"ABOUT_IT", THORP_ABOUT_IT},
    {"ABOUT_HIM", THORP_ABOUT_HIM},
    {"ABOUT_HER", THORP_ABOUT_HER},
    {"MAX_THREADS", THORP_MAX_THREADS},
    {0},
};
