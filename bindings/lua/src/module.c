// Opens thorp.raw, and holds the few of its functions that cannot be generated.
#include "raw.h"

#include "thorp/inspector.h"
#include "thorp/steward.h"

THORP_API int luaopen_thorp_raw(lua_State *L);

static thorp_result carry(void *world, const char *command, thorp_error *error)
{
    return thorp_world_command(world, command, NULL, error);
}

static int steward_play(lua_State *L)
{
    thorp_world *world = take_handle((given){L, 1, "world"}, "thorp_world");
    thorp_error error;
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_steward_play(world, carry, world, &error);
    frame_leave(&f);
    return frame_finish(&f, result ? error.message : NULL, 0);
}

// A buffer holds nothing but poses, so that LuaJIT reads them at its own address.
static int32_t pose_capacity(lua_State *L, int buffer)
{
#if LUA_VERSION_NUM >= 502
    return (int32_t)(lua_rawlen(L, buffer) / sizeof(thorp_pose));
#else
    return (int32_t)(lua_objlen(L, buffer) / sizeof(thorp_pose));
#endif
}

// Fills the buffer, or a new one if that is nil or too small. Returns the buffer and the count.
static int poses_read(lua_State *L)
{
    const thorp_world *world = take_handle((given){L, 1, "world"}, "thorp_world");
    lua_settop(L, 2);
    thorp_pose *poses = lua_isnil(L, 2) ? NULL : luaL_checkudata(L, 2, "thorp_poses");
    int32_t capacity = poses ? pose_capacity(L, 2) : 0;
    int32_t count = thorp_world_poses(world, poses, capacity, sizeof *poses);
    if (!poses || count > capacity) {
        poses = lua_newuserdata(L, (size_t)(count + count / 8 + 1) * sizeof *poses);
        luaL_getmetatable(L, "thorp_poses");
        lua_setmetatable(L, -2);
        (void)thorp_world_poses(world, poses, count, sizeof *poses);
    }
    push_integer(L, count);
    return 2;
}

static const thorp_pose *take_pose(lua_State *L)
{
    const thorp_pose *poses = luaL_checkudata(L, 1, "thorp_poses");
    return &poses[take_integer((given){L, 2, "index"}, 1, pose_capacity(L, 1)) - 1];
}

static int poses_get(lua_State *L)
{
    push_pose(L, take_pose(L));
    return 1;
}

static int poses_position(lua_State *L)
{
    const thorp_pose *p = take_pose(L);
    lua_pushnumber(L, p->at.x + (p->next.x - p->at.x) * p->stride / 256.0);
    int32_t row = p->at.y % THORP_FLOOR_ROWS;
    lua_pushnumber(L, row + (p->next.y % THORP_FLOOR_ROWS - row) * p->stride / 256.0);
    push_integer(L, (int64_t)p->id);
    push_integer(L, p->at.y / THORP_FLOOR_ROWS);
    return 4;
}

// Opens an inspector if the first argument is nil. Returns the inspector and its address.
static int inspector_serve(lua_State *L)
{
    const thorp_world *world = take_handle((given){L, 2, "world"}, "thorp_world");
    int32_t port = (int32_t)take_integer((given){L, 3, "port"}, 0, UINT16_MAX);
    if (lua_isnil(L, 1)) {
        (void)push_box(L, "thorp_inspector", NULL);
        lua_replace(L, 1);
    }
    box *owner = luaL_checkudata(L, 1, "thorp_inspector");
    thorp_inspector *inspector = owner->pointer;
    thorp_error error;
    frame f;
    frame_enter(&f, L);
    thorp_result result = thorp_inspector_serve(&inspector, world, port, &error);
    frame_leave(&f);
    owner->pointer = inspector;
    lua_pushvalue(L, 1);
    lua_pushstring(L, thorp_inspector_address(inspector));
    return frame_finish(&f, result ? error.message : NULL, 2);
}

static int inspector_destroy(lua_State *L)
{
    thorp_inspector_destroy(empty_box(L, "thorp_inspector"));
    return 0;
}

static int json_destroy(lua_State *L)
{
    thorp_json_destroy(empty_box(L, "thorp_json"));
    return 0;
}

// Each type's function TYPE_destroy, where it has one, is its finalizer.
static void register_types(lua_State *L)
{
    static const char *const types[] = {"rules",     "world",       "batch", "json",
                                        "inspector", "action_call", "poses"};
    int module = lua_gettop(L);
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        luaL_newmetatable(L, lua_pushfstring(L, "thorp_%s", types[i]));
        lua_getfield(L, module, lua_pushfstring(L, "%s_destroy", types[i]));
        lua_setfield(L, -3, "__gc");
        lua_settop(L, module);
    }
}

int luaopen_thorp_raw(lua_State *L)
{
    static const luaL_Reg own_functions[] = {
        {"steward_play", steward_play},
        {"poses_read", poses_read},
        {"poses_get", poses_get},
        {"poses_position", poses_position},
        {"inspector_serve", inspector_serve},
        {"inspector_destroy", inspector_destroy},
        {"json_destroy", json_destroy},
        {0},
    };
    lua_newtable(L);
    luaL_setfuncs(L, generated_functions, 0);
    luaL_setfuncs(L, callback_functions, 0);
    luaL_setfuncs(L, own_functions, 0);
    for (const constant *c = generated_constants; c->name; c++) {
        push_integer(L, c->value);
        lua_setfield(L, -2, c->name);
    }
    lua_pushstring(L, pose_declaration);
    lua_setfield(L, -2, "pose_declaration");
    register_types(L);
    return 1;
}
