// The imports of "thorp_v1", and the helpers that stand in for memory instructions.
#include "imports.h"

#include "thorp/query.h"

#include <string.h>

enum {
    WIDEST_STORE = 8,
    EVENT_TYPE_SIZE = 192,
    EVENT_NAME_SIZE = 128,
    EVENT_DETAIL_SIZE = 256,
    LARGEST_RECORD = 24 + EVENT_TYPE_SIZE + EVENT_NAME_SIZE + EVENT_DETAIL_SIZE,
};

static uint64_t keep_memory(call *c, const uint64_t *given)
{
    call_keep(c, given[0] + given[1], WIDEST_STORE);
    return 0;
}

static uint64_t grow_memory(call *c, const uint64_t *given)
{
    instance *in = instance_of(c);
    size_t size;
    (void)machine_memory(in->machine, &size);
    uint64_t pages = size / PAGE_BYTES;
    if (c->world && !c->changeable) {
        return call_fail(c, REASON("grew-in-condition"));
    }
    if (pages + given[0] > MOST_PAGES) {
        return call_fail(c, REASON_WITH("too-much-memory", VALUE), MOST_PAGES * PAGE_BYTES >> 20);
    }
    if (pages + given[0] > in->plugin->module.most_pages) {
        return UINT32_MAX;
    }
    if (call_charge(c, given[0] * COST_OF_PAGE) && !machine_grow(in->machine, (uint32_t)given[0])) {
        in->guest.starved = true;
        return call_fail(c, REASON("out-of-memory"));
    }
    return pages;
}

static uint64_t copy_memory(call *c, const uint64_t *given)
{
    const uint8_t *from = call_read(c, given[1], given[2]);
    uint8_t *to = call_write(c, given[0], given[2]);
    if (from && to) {
        memmove(to, from, (size_t)given[2]);
    }
    return 0;
}

static uint64_t fill_memory(call *c, const uint64_t *given)
{
    uint8_t *to = call_write(c, given[0], given[2]);
    if (to) {
        memset(to, (uint8_t)given[1], (size_t)given[2]);
    }
    return 0;
}

// A struct as wasm32 lays it out.
typedef struct record {
    uint8_t bytes[LARGEST_RECORD];
    size_t size;
} record;

static void put_id(record *r, thorp_id id)
{
    little_endian_put(r->bytes + r->size, sizeof id, visible_id(id));
    r->size += sizeof id;
}

static void put_numbers(record *r, const int32_t *numbers, size_t size)
{
    for (size_t i = 0; i < size / sizeof *numbers; i++, r->size += sizeof *numbers) {
        little_endian_put(r->bytes + r->size, sizeof *numbers, (uint32_t)numbers[i]);
    }
}

static void put_text(record *r, const char *text, size_t capacity)
{
    if (text) {
        memcpy(r->bytes + r->size, text, fitting_length(text, capacity));
    }
    r->size += capacity;
}

// A plugin that was built for a longer or shorter struct gets what both know.
static void give_record(call *c, const record *r, uint64_t address, uint64_t size)
{
    uint8_t *to = call_write(c, address, size);
    if (to) {
        memset(to, 0, (size_t)size);
        memcpy(to, r->bytes, size < r->size ? (size_t)size : r->size);
    }
}

static uint64_t give_text(call *c, const char *text, uint64_t address, uint64_t capacity)
{
    uint8_t *to = call_write(c, address, capacity);
    if (to && capacity > 0) {
        size_t length = text ? fitting_length(text, (size_t)capacity) : 0;
        memcpy(to, text ? text : "", length);
        to[length] = 0;
    }
    return text != NULL;
}

static uint64_t read_town(call *c, const uint64_t *given)
{
    thorp_town t;
    thorp_world_town(c->world, &t, sizeof t);
    int32_t tick = (int32_t)thorp_world_tick(c->world);
    const int32_t numbers[] = {tick,         t.year,           t.month,         t.day,
                               t.hour,       t.ticks_per_hour, t.ticks_per_day, t.ticks_per_year,
                               t.population, t.width,          t.height};
    record r = {0};
    put_numbers(&r, numbers, sizeof numbers);
    give_record(c, &r, given[0], given[1]);
    return 0;
}

static uint64_t read_entity(call *c, const uint64_t *given)
{
    thorp_entity e;
    bool exists = thorp_world_entity(c->world, checked_id(c, given[0]), &e, sizeof e);
    const int32_t numbers[] = {
        thorp_id_kind(e.id), e.type,    e.area.x,     e.area.y, e.area.width, e.area.height,
        e.faction,           e.stage,   e.profession, e.goal,   e.state,      e.paused,
        e.residents,         e.workers, e.progress,   e.age,    e.female};
    record r = {0};
    put_id(&r, e.home);
    put_id(&r, e.workplace);
    put_id(&r, e.inside);
    put_numbers(&r, numbers, sizeof numbers);
    give_record(c, &r, given[1], given[2]);
    return exists;
}

static uint64_t read_event(call *c, const uint64_t *given)
{
    const thorp_event *e = c->event;
    if (!e) {
        return call_fail(c, REASON("no-event-to-read"));
    }
    const int32_t place[] = {e->at.x, e->at.y};
    record r = {0};
    put_id(&r, e->subject);
    put_id(&r, e->other);
    put_numbers(&r, place, sizeof place);
    put_text(&r, e->type, EVENT_TYPE_SIZE);
    put_text(&r, e->name, EVENT_NAME_SIZE);
    put_text(&r, e->detail, EVENT_DETAIL_SIZE);
    give_record(c, &r, given[0], given[1]);
    return 0;
}

static uint64_t next_entity(call *c, const uint64_t *given)
{
    return call_next(c, (int32_t)given[0], given[1]);
}

static uint64_t find_label(call *c, const uint64_t *given)
{
    char label[LONGEST_TEXT + 1];
    return call_read_string(c, given[0], label, sizeof label)
               ? visible_id(thorp_world_find(c->world, label))
               : 0;
}

static uint64_t find_name(call *c, const uint64_t *given)
{
    char section[LONGEST_TEXT + 1];
    char name[LONGEST_TEXT + 1];
    return call_read_string(c, given[0], section, sizeof section) &&
                   call_read_string(c, given[1], name, sizeof name)
               ? (uint64_t)thorp_rules_find(thorp_world_rules(c->world), section, name)
               : 0;
}

static uint64_t read_name(call *c, const uint64_t *given)
{
    char section[LONGEST_TEXT + 1];
    if (!call_read_string(c, given[0], section, sizeof section)) {
        return 0;
    }
    const char *name = thorp_rules_name(thorp_world_rules(c->world), section, (int32_t)given[1]);
    return give_text(c, name, given[2], given[3]);
}

static uint64_t read_stock(call *c, const uint64_t *given)
{
    return (uint64_t)thorp_world_stock(c->world, checked_id(c, given[0]), (int32_t)given[1]);
}

static uint64_t read_attribute(call *c, const uint64_t *given)
{
    return (uint64_t)thorp_world_attribute(c->world, checked_id(c, given[0]), (int32_t)given[1]);
}

static uint64_t read_status(call *c, const uint64_t *given)
{
    return thorp_world_status(c->world, checked_id(c, given[0]), (int32_t)given[1]);
}

static uint64_t read_need(call *c, const uint64_t *given)
{
    return (uint64_t)thorp_world_need(c->world, checked_id(c, given[0]), (int32_t)given[1]);
}

static uint64_t read_terrain(call *c, const uint64_t *given)
{
    thorp_cell at = {(int32_t)given[0], (int32_t)given[1]};
    return (uint64_t)thorp_world_terrain(c->world, at);
}

static uint64_t find_building(call *c, const uint64_t *given)
{
    return thorp_world_building_at(c->world, (thorp_cell){(int32_t)given[0], (int32_t)given[1]});
}

static const thorp_json *parameter_at(call *c, uint64_t address)
{
    char key[LONGEST_TEXT + 1];
    return call_read_string(c, address, key, sizeof key) ? thorp_json_get(c->parameters, key)
                                                         : NULL;
}

static uint64_t read_parameter(call *c, const uint64_t *given)
{
    const thorp_json *value = parameter_at(c, given[0]);
    int32_t type = thorp_json_type(value);
    int32_t scale = (int32_t)given[1];
    if (scale < 1) {
        return call_fail(c, REASON_WITH("bad-scale", VALUE), scale);
    }
    if (type == THORP_JSON_TRUE || type == THORP_JSON_FALSE) {
        return type == THORP_JSON_TRUE;
    }
    return (uint64_t)thorp_json_scaled(value, scale, (int64_t)given[2]);
}

static uint64_t read_parameter_text(call *c, const uint64_t *given)
{
    return give_text(c, thorp_json_text(parameter_at(c, given[0])), given[1], given[2]);
}

static uint64_t explain(call *c, const uint64_t *given)
{
    return call_read_text(c, given[0], c->explanation);
}

static uint64_t draw(call *c, const uint64_t *given)
{
    return (uint64_t)call_draw(c, (int32_t)given[0]);
}

static uint64_t give_command(call *c, const uint64_t *given)
{
    char json[LONGEST_COMMAND + 1];
    return call_read_string(c, given[0], json, sizeof json) && call_command(c, json, NULL);
}

static uint64_t post_event(call *c, const uint64_t *given)
{
    char own_type[LONGEST_TEXT + 1];
    char name[LONGEST_TEXT + 1];
    thorp_id subject = checked_id(c, given[1]);
    return call_read_text(c, given[0], own_type) && call_read_text(c, given[2], name) &&
           call_post(c, own_type, subject, name);
}

static uint64_t log_line(call *c, const uint64_t *given)
{
    char line[LONGEST_TEXT + 1];
    return call_read_text(c, given[0], line) && call_log(c, line);
}

static const import imports[] = {
    [HELPER_KEEP] = {"", "ii:", keep_memory, COST_OF_CALL, NEEDS_NOTHING},
    [HELPER_GROW] = {"", "i:i", grow_memory, COST_OF_IMPORT, NEEDS_NOTHING},
    [HELPER_COPY] = {"", "iii:", copy_memory, COST_OF_IMPORT, NEEDS_NOTHING},
    [HELPER_FILL] = {"", "iii:", fill_memory, COST_OF_IMPORT, NEEDS_NOTHING},
    {"read_town", "ii:", read_town, COST_OF_IMPORT, NEEDS_WORLD},
    {"read_entity", "Iii:i", read_entity, COST_OF_LOOKUP, NEEDS_WORLD},
    {"read_event", "ii:", read_event, COST_OF_IMPORT, NEEDS_WORLD},
    {"next", "iI:I", next_entity, COST_OF_IMPORT, NEEDS_WORLD},
    {"find_label", "i:I", find_label, COST_OF_LOOKUP, NEEDS_WORLD},
    {"find", "ii:i", find_name, COST_OF_LOOKUP, NEEDS_WORLD},
    {"name", "iiii:i", read_name, COST_OF_LOOKUP, NEEDS_WORLD},
    {"stock", "Ii:I", read_stock, COST_OF_IMPORT, NEEDS_WORLD},
    {"attribute", "Ii:i", read_attribute, COST_OF_IMPORT, NEEDS_WORLD},
    {"status", "Ii:i", read_status, COST_OF_IMPORT, NEEDS_WORLD},
    {"need", "Ii:i", read_need, COST_OF_IMPORT, NEEDS_WORLD},
    {"terrain", "ii:i", read_terrain, COST_OF_IMPORT, NEEDS_WORLD},
    {"building_at", "ii:I", find_building, COST_OF_IMPORT, NEEDS_WORLD},
    {"parameter", "iiI:I", read_parameter, COST_OF_LOOKUP, NEEDS_WORLD},
    {"parameter_text", "iii:i", read_parameter_text, COST_OF_LOOKUP, NEEDS_WORLD},
    {"explain", "i:", explain, COST_OF_IMPORT, NEEDS_WORLD},
    {"log", "i:", log_line, COST_OF_EVENT, NEEDS_WORLD},
    {"random", "i:i", draw, COST_OF_IMPORT, NEEDS_CHANGE},
    {"command", "i:i", give_command, COST_OF_COMMAND, NEEDS_CHANGE},
    {"post", "iIi:", post_event, COST_OF_EVENT, NEEDS_CHANGE},
};

const import *import_at(uint32_t number)
{
    return number < sizeof imports / sizeof *imports ? &imports[number] : NULL;
}

bool import_call(call *c, uint8_t number, const uint64_t *arguments, uint64_t *result)
{
    const import *called = &imports[number];
    if (called->needs != NEEDS_NOTHING && !c->world) {
        return call_fail(c, REASON_WITH("called-too-early", CALL), called->name);
    }
    if (called->needs == NEEDS_CHANGE && !c->changeable) {
        return call_fail(c, REASON_WITH("called-in-condition", CALL), called->name);
    }
    *result = call_charge(c, called->cost) ? called->serve(c, arguments) : 0;
    return !c->fault[0];
}
