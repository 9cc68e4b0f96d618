// The table `thorp`, by which a script reads and changes the town. bindings/scripts describes it.
#include "script.h"
#include "thorp/host.h"

#include <string.h>

enum {
    NEED_POINT = 1000
};

static const char *const kind_names[] = {"creature", "building", "pile", "job", "plant", NULL};

// Pays for a function that reads the town.
static call *reading(lua_State *lua, const char *name, uint64_t cost)
{
    call *c = call_of(lua);
    if (!c->world) {
        call_fail(c, REASON_WITH("called-too-early", CALL), name);
        raise_fault(lua);
    }
    charge(lua, cost);
    return c;
}

static call *changing(lua_State *lua, const char *name, uint64_t cost)
{
    call *c = reading(lua, name, cost);
    if (!c->changeable) {
        call_fail(c, REASON_WITH("called-in-condition", CALL), name);
        raise_fault(lua);
    }
    return c;
}

static lua_Integer integer_at(lua_State *lua, int index)
{
    luaL_checktype(lua, index, LUA_TNUMBER);
    return luaL_checkinteger(lua, index);
}

static int32_t small_at(lua_State *lua, int index)
{
    lua_Integer number = integer_at(lua, index);
    luaL_argcheck(lua, number >= INT32_MIN && number <= INT32_MAX, index, "out of range");
    return (int32_t)number;
}

static thorp_id id_at(lua_State *lua, int index)
{
    thorp_id id = checked_id(call_of(lua), (uint64_t)integer_at(lua, index));
    raise_any_fault(lua);
    return id;
}

static const char *name_at(lua_State *lua, int index)
{
    size_t length;
    const char *name = luaL_checklstring(lua, index, &length);
    luaL_argcheck(lua, length <= LONGEST_TEXT, index, "too long for a name");
    return name;
}

static const thorp_rules *rules_of(lua_State *lua)
{
    return thorp_world_rules(call_of(lua)->world);
}

// A definition, by its name or its number.
static int32_t definition_at(lua_State *lua, int index, const char *section)
{
    if (lua_type(lua, index) == LUA_TNUMBER) {
        return small_at(lua, index);
    }
    charge(lua, COST_OF_IMPORT);
    const char *name = name_at(lua, index);
    int32_t number = thorp_rules_find(rules_of(lua), section, name);
    if (number == 0) {
        raise_error(lua, "there is no \"%s\" in \"%s\"", name, section);
    }
    return number;
}

// lua_pushstring may reuse a string by its address, and then the fuel would differ.
static int push_string(lua_State *lua, const char *text)
{
    if (text) {
        lua_pushlstring(lua, text, fitting_length(text, LONGEST_STRING + 1));
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int push_number_or_nil(lua_State *lua, uint64_t number)
{
    if (number) {
        lua_pushinteger(lua, (lua_Integer)number);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static void set_string(lua_State *lua, const char *key, const char *text)
{
    push_string(lua, text);
    lua_setfield(lua, -2, key);
}

static void set_name(lua_State *lua, const char *key, const char *section, int32_t number)
{
    set_string(lua, key,
               number && section ? thorp_rules_name(rules_of(lua), section, number) : NULL);
}

static void set_id(lua_State *lua, const char *key, thorp_id id)
{
    push_number_or_nil(lua, visible_id(id));
    lua_setfield(lua, -2, key);
}

typedef struct named_number {
    const char *key;
    lua_Integer number;
} named_number;

static void set_numbers(lua_State *lua, const named_number *numbers)
{
    for (; numbers->key; numbers++) {
        lua_pushinteger(lua, numbers->number);
        lua_setfield(lua, -2, numbers->key);
    }
}

static void set_flag(lua_State *lua, const char *key, bool flag)
{
    lua_pushboolean(lua, flag);
    lua_setfield(lua, -2, key);
}

static void set_cell(lua_State *lua, thorp_cell at)
{
    set_numbers(lua, (named_number[]){{"x", at.x},
                                      {"y", at.y % THORP_FLOOR_ROWS},
                                      {"floor", at.y / THORP_FLOOR_ROWS},
                                      {NULL, 0}});
}

void push_event(lua_State *lua, const thorp_event *e)
{
    charge(lua, COST_OF_IMPORT);
    lua_createtable(lua, 0, 8);
    set_string(lua, "type", e->type);
    set_string(lua, "name", e->name);
    // A sentence may be reworded, and the fuel must not follow its length.
    int64_t fuel = script_of(lua)->turn->fuel;
    set_string(lua, "detail", e->detail);
    script_of(lua)->turn->fuel = fuel;
    set_id(lua, "subject", e->subject);
    set_id(lua, "other", e->other);
    set_cell(lua, e->at);
    own_record(lua);
}

static int read_town(lua_State *lua)
{
    const call *c = reading(lua, "thorp.town", COST_OF_IMPORT);
    const char *key = name_at(lua, 2);
    thorp_town t;
    thorp_world_town(c->world, &t, sizeof t);
    const named_number numbers[] = {{"hour", t.hour},
                                    {"tick", thorp_world_tick(c->world)},
                                    {"day", t.day},
                                    {"month", t.month},
                                    {"year", t.year},
                                    {"population", t.population},
                                    {"ticks_per_hour", t.ticks_per_hour},
                                    {"ticks_per_day", t.ticks_per_day},
                                    {"ticks_per_year", t.ticks_per_year},
                                    {"width", t.width},
                                    {"height", t.height},
                                    {"floors", t.floors}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        if (strcmp(numbers[i].key, key) == 0) {
            lua_pushinteger(lua, numbers[i].number);
            return 1;
        }
    }
    raise_error(lua, "thorp.town has no \"%s\"", key);
}

static int read_parameter(lua_State *lua)
{
    const call *c = reading(lua, "parameters", COST_OF_IMPORT);
    push_json(lua, thorp_json_get(c->parameters, name_at(lua, 2)));
    return 1;
}

static int read_entity(lua_State *lua)
{
    static const char *const sections[] = {"kinds", "buildings", NULL, "jobs", "plants"};
    static const char *const states[] = {"site", "built", "demolishing"};
    const call *c = reading(lua, "entity", COST_OF_LOOKUP);
    thorp_entity e;
    if (!thorp_world_entity(c->world, id_at(lua, 1), &e, sizeof e) || !visible_id(e.id)) {
        return push_string(lua, NULL);
    }
    int32_t kind = thorp_id_kind(e.id);
    lua_createtable(lua, 0, 20);
    set_string(lua, "kind", kind_names[kind - THORP_CREATURE]);
    set_name(lua, "type", sections[kind - THORP_CREATURE], e.type);
    set_name(lua, "stage", "stages", e.stage);
    set_name(lua, "profession", "professions", e.profession);
    set_name(lua, "goal", "goals", e.goal);
    set_string(lua, "state", kind == THORP_BUILDING ? states[e.state] : NULL);
    set_id(lua, "home", e.home);
    set_id(lua, "workplace", e.workplace);
    set_id(lua, "inside", e.inside);
    set_flag(lua, "paused", e.paused);
    set_flag(lua, "female", e.female);
    set_cell(lua, (thorp_cell){e.area.x, e.area.y});
    set_numbers(lua, (named_number[]){{"width", e.area.width},
                                      {"height", e.area.height},
                                      {"faction", e.faction},
                                      {"residents", e.residents},
                                      {"workers", e.workers},
                                      {"progress", e.progress},
                                      {"age", e.age},
                                      {NULL, 0}});
    own_record(lua);
    return 1;
}

static int next_entity(lua_State *lua)
{
    call *c = reading(lua, "next", COST_OF_IMPORT);
    int32_t kind = THORP_CREATURE + luaL_checkoption(lua, 1, NULL, kind_names);
    thorp_id next = call_next(c, kind, lua_isnoneornil(lua, 2) ? 0 : id_at(lua, 2));
    raise_any_fault(lua);
    return push_number_or_nil(lua, next);
}

static int each_entity(lua_State *lua)
{
    (void)luaL_checkoption(lua, 1, NULL, kind_names);
    lua_pushcfunction(lua, next_entity);
    lua_pushvalue(lua, 1);
    return 2;
}

static int find_label(lua_State *lua)
{
    const call *c = reading(lua, "find_label", COST_OF_LOOKUP);
    return push_number_or_nil(lua, visible_id(thorp_world_find(c->world, name_at(lua, 1))));
}

static int find_number(lua_State *lua)
{
    reading(lua, "find", COST_OF_LOOKUP);
    const char *section = name_at(lua, 1);
    return push_number_or_nil(lua,
                              (uint64_t)thorp_rules_find(rules_of(lua), section, name_at(lua, 2)));
}

static int find_name(lua_State *lua)
{
    reading(lua, "name", COST_OF_LOOKUP);
    const char *section = name_at(lua, 1);
    return push_string(lua, thorp_rules_name(rules_of(lua), section, small_at(lua, 2)));
}

static int read_stock(lua_State *lua)
{
    const call *c = reading(lua, "stock", COST_OF_IMPORT);
    thorp_id holder = id_at(lua, 1);
    lua_pushinteger(lua, thorp_world_stock(c->world, holder, definition_at(lua, 2, "items")));
    return 1;
}

static int read_attribute(lua_State *lua)
{
    const call *c = reading(lua, "attribute", COST_OF_IMPORT);
    thorp_id id = id_at(lua, 1);
    lua_pushinteger(lua, thorp_world_attribute(c->world, id, definition_at(lua, 2, "attributes")));
    return 1;
}

static int read_status(lua_State *lua)
{
    const call *c = reading(lua, "status", COST_OF_IMPORT);
    thorp_id id = id_at(lua, 1);
    lua_pushboolean(lua, thorp_world_status(c->world, id, definition_at(lua, 2, "statuses")));
    return 1;
}

static int read_need(lua_State *lua)
{
    const call *c = reading(lua, "need", COST_OF_IMPORT);
    thorp_id id = id_at(lua, 1);
    int32_t level = thorp_world_need(c->world, id, definition_at(lua, 2, "needs"));
    if (level < 0) {
        return push_string(lua, NULL);
    }
    lua_pushnumber(lua, (lua_Number)level / NEED_POINT);
    return 1;
}

static thorp_cell cell_at(lua_State *lua)
{
    int32_t x = small_at(lua, 1);
    int32_t y = small_at(lua, 2);
    int32_t floor = lua_isnoneornil(lua, 3) ? 0 : small_at(lua, 3);
    bool may_exist = y >= 0 && y < THORP_FLOOR_ROWS && floor >= 0 && floor < THORP_MAX_FLOORS;
    return (thorp_cell){x, may_exist ? y + floor * THORP_FLOOR_ROWS : -1};
}

static int read_terrain(lua_State *lua)
{
    const call *c = reading(lua, "terrain", COST_OF_IMPORT);
    int32_t terrain = thorp_world_terrain(c->world, cell_at(lua));
    return push_string(lua, terrain ? thorp_rules_name(rules_of(lua), "terrain", terrain) : NULL);
}

static int find_building(lua_State *lua)
{
    const call *c = reading(lua, "building_at", COST_OF_IMPORT);
    return push_number_or_nil(lua, thorp_world_building_at(c->world, cell_at(lua)));
}

static int log_line(lua_State *lua)
{
    call *c = reading(lua, "log", COST_OF_EVENT + (uint64_t)lua_gettop(lua) * COST_OF_ELEMENT);
    char line[LONGEST_TEXT + 1] = "";
    for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
        size_t length = strlen(line);
        if (i > 1 && length < LONGEST_TEXT) {
            line[length++] = ' ';
        }
        copy_printable(line + length, sizeof line - length, push_text(lua, i));
        lua_pop(lua, 1);
    }
    (void)call_log(c, line);
    return 0;
}

static lua_Integer draw_below(lua_State *lua, int32_t bound)
{
    int32_t number = call_draw(changing(lua, "random", COST_OF_IMPORT), bound);
    raise_any_fault(lua);
    return number;
}

static int draw(lua_State *lua)
{
    lua_pushinteger(lua, draw_below(lua, small_at(lua, 1)));
    return 1;
}

// math.random, from the same stream.
static int draw_as_lua_does(lua_State *lua)
{
    int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, (lua_Number)draw_below(lua, 1 << 30) / (1 << 30));
        return 1;
    }
    lua_Integer low = count > 1 ? small_at(lua, 1) : 1;
    lua_Integer choices = small_at(lua, count) - low + 1;
    luaL_argcheck(lua, choices > 0, count, "interval is empty");
    luaL_argcheck(lua, choices <= INT32_MAX, count, "interval is too large");
    lua_pushinteger(lua, low + draw_below(lua, (int32_t)choices));
    return 1;
}

// For thorp.commands, the upvalue is the command's name.
static int give_command(lua_State *lua)
{
    call *c = changing(lua, "command", COST_OF_COMMAND);
    const char *verb = lua_tostring(lua, lua_upvalueindex(1));
    char written[LONGEST_COMMAND + 1];
    const char *json = written;
    if (!verb && lua_type(lua, 1) == LUA_TSTRING) {
        json = lua_tostring(lua, 1);
    } else {
        if (verb && lua_isnone(lua, 1)) {
            lua_newtable(lua);
        }
        write_command(lua, 1, verb, written);
    }
    thorp_error error;
    bool accepted = call_command(c, json, &error);
    lua_pushboolean(lua, accepted);
    if (accepted) {
        return 1;
    }
    int64_t fuel = script_of(lua)->turn->fuel; // as for an event's detail
    push_string(lua, error.message);
    script_of(lua)->turn->fuel = fuel;
    return 2;
}

static int find_command(lua_State *lua)
{
    (void)name_at(lua, 2);
    lua_pushcclosure(lua, give_command, 1);
    return 1;
}

static int post_event(lua_State *lua)
{
    call *c = changing(lua, "post", COST_OF_EVENT);
    const char *type = luaL_checkstring(lua, 1);
    thorp_id subject = lua_isnoneornil(lua, 2) ? 0 : id_at(lua, 2);
    char name[LONGEST_TEXT + 1];
    copy_printable(name, sizeof name, luaL_optstring(lua, 3, ""));
    (void)call_post(c, type, subject, name);
    raise_any_fault(lua);
    return 0;
}

static int refuse_change(lua_State *lua)
{
    raise_error(lua, "\"%s\" can only be read; change the town with thorp.commands",
                push_text(lua, 2));
}

// An object whose fields are looked up when they are read.
static void push_view(lua_State *lua, lua_CFunction read)
{
    const luaL_Reg access[] = {{"__index", read}, {"__newindex", refuse_change}, {NULL, NULL}};
    (void)lua_newuserdatauv(lua, 0, 0);
    luaL_newlib(lua, access);
    lua_setmetatable(lua, -2);
}

void install_town(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"entity", read_entity},
                                         {"next", next_entity},
                                         {"each", each_entity},
                                         {"find_label", find_label},
                                         {"find", find_number},
                                         {"name", find_name},
                                         {"stock", read_stock},
                                         {"attribute", read_attribute},
                                         {"status", read_status},
                                         {"need", read_need},
                                         {"terrain", read_terrain},
                                         {"building_at", find_building},
                                         {"log", log_line},
                                         {"random", draw},
                                         {"command", give_command},
                                         {"post", post_event},
                                         {NULL, NULL}};
    luaL_newlib(lua, functions);
    install_definers(lua);
    set_numbers(
        lua, (named_number[]){
                 {"TOWN", 0}, {"PASS", THORP_ACTION_PASS}, {"FAIL", THORP_ACTION_FAIL}, {NULL, 0}});
    push_view(lua, read_town);
    lua_setfield(lua, -2, "town");
    push_view(lua, find_command);
    lua_setfield(lua, -2, "commands");
    own_record(lua);
    lua_setglobal(lua, "thorp");
    push_view(lua, read_parameter);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_PARAMETERS);
    lua_register(lua, "print", log_line);
    lua_getglobal(lua, "math");
    lua_pushcfunction(lua, draw_as_lua_does);
    lua_setfield(lua, -2, "random");
}
