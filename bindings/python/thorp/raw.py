"""The C API through ctypes, without the prefix and without checks.

Written by scripts/generate-bindings. Do not edit.
"""
from __future__ import annotations

import ctypes as c
from collections.abc import Callable
from enum import IntEnum
from typing import Any

from ._library import Struct, bind

VERSION = "0.1.0"
OK = 0
ERROR_MEMORY = 1
ERROR_ARGUMENT = 2
ERROR_CONTENT = 3
ERROR_DAMAGED = 4
ERROR_VERSION = 5
ERROR_REFUSED = 6
ERROR_NOT_FOUND = 7
ERROR_FILE = 8
ERROR_CHECK = 9
ERROR_OCCUPIED = 10
MAX_FLOORS = 64
FLOOR_ROWS = 65536
JSON_MISSING = 0
JSON_NULL = 1
JSON_FALSE = 2
JSON_TRUE = 3
JSON_NUMBER = 4
JSON_STRING = 5
JSON_ARRAY = 6
JSON_OBJECT = 7
CREATURE = 3
BUILDING = 4
PILE = 5
JOB = 6
PLANT = 7
EVENT_OTHER = 0
EVENT_ACCIDENT = 1
EVENT_ACHIEVEMENT = 2
EVENT_ACTION_START = 3
EVENT_ACTION_END = 4
EVENT_GOAL_START = 5
EVENT_GOAL_END = 6
EVENT_STEP = 7
EVENT_BORN = 8
EVENT_CAME_OF_AGE = 9
EVENT_GRADUATED = 10
EVENT_LEFT_HOME = 11
EVENT_MARRIED = 12
EVENT_BURIED = 13
EVENT_BUILT = 14
EVENT_DEMOLISHED = 15
EVENT_BURNT_DOWN = 16
EVENT_FIRE = 17
EVENT_FIRE_OUT = 18
EVENT_EXHAUSTED = 19
EVENT_COMMAND = 20
EVENT_REFUSED = 21
EVENT_HOST_COMMAND = 22
EVENT_CROP_LOST = 23
EVENT_DEATH = 24
EVENT_FELL_ILL = 25
EVENT_TREATED = 26
EVENT_RECOVERED = 27
EVENT_OUTBREAK = 28
EVENT_JOB_DONE = 29
EVENT_MERCHANT_ARRIVED = 30
EVENT_MERCHANT_LEFT = 31
EVENT_TRADED = 32
EVENT_NOMADS_ARRIVED = 33
EVENT_NOMADS_ACCEPTED = 34
EVENT_NOMADS_REFUSED = 35
EVENT_NOMADS_LEFT = 36
EVENT_PLUGIN_DISABLED = 37
EVENT_PLUGIN_LOG = 38
EVENT_REQUEST = 39
EVENT_REQUEST_CLOSED = 40
EVENT_SPIN = 41
EVENT_WARNING = 42
EVENT_WARNING_LIFTED = 43
EVENT_CRAFTED = 44
EVENT_PAVED = 45
EVENT_TERRAIN_CHANGED = 46
EVENT_WALK_REQUEST = 47
EVENT_WALK_CLOSED = 48
EVENT_FOLLY = 49
EVENT_CUT_OFF = 50
EVENT_DUG = 51
EVENT_DIG_CUT_OFF = 52
EVENT_STRUCTURE_BUILT = 53
EVENT_STRUCTURE_DEMOLISHED = 54
EVENT_STRUCTURES_CHANGED = 55
EVENT_BILL_DONE = 56
EVENT_SPOILED = 57
EVENT_HIT = 58
EVENT_MISSED = 59
EVENT_DOWNED = 60
EVENT_GOT_UP = 61
EVENT_RESCUED = 62
EVENT_TENDED = 63
EVENT_CAUGHT_FIRE = 64
EVENT_LEFT_MAP = 65
EVENT_RAID_COMING = 66
EVENT_RAID_ARRIVED = 67
EVENT_RAID_RETREATS = 68
EVENT_RAID_OVER = 69
EVENT_SKILL_GAINED = 70
EVENT_MENTAL_BREAK = 71
EVENT_INCIDENT_COMING = 72
EVENT_INCIDENT = 73
EVENT_INCIDENT_OVER = 74
EVENT_ENDING = 75
EVENT_SOIL_WORN = 76
MAX_CONTENT_FILE = 33554432
MAX_SCENARIO_FILE = 268435456
MAX_PIPED_SAVE = 201326592
SAVE_UNCOMPRESSED = 1
SAVE_REPLACE = 2
STOCKPILE = 0
GROWING = 1
AREA = 2
MAX_PLUGINS = 32
PLUGIN_MAX_CODE = 1048576
PLUGIN_FUEL_RESERVE = 50000000
PLUGIN_FUEL_PER_TICK = 20000
PLUGIN_FUEL_PER_CITIZEN = 2
HOOK_START = 0
HOOK_EVENT = 1
HOOK_HOUR = 2
HOOK_TICK = 3
NORTH = 0
NORTH_EAST = 1
EAST = 2
SOUTH_EAST = 3
SOUTH = 4
SOUTH_WEST = 5
WEST = 6
NORTH_WEST = 7
SITE = 0
BUILT = 1
DEMOLISHING = 2
FOREVER = 2147483647
CLAIM_NONE = 0
CLAIM_GOODS = 1
CLAIM_ROOM = 2
CLAIM_PLACE = 3
CLAIM_JOB = 4
CLAIM_SOLE = 5
CLAIM_TARGET = 6
CLAIM_POINT = 7
ACTION_WALKING = -2
ACTION_FAIL = -1
ACTION_PASS = 0
ACTION_MAX_STATE = 4096
ACTION_MAX_RANGE = 64
CHUNK_MAX_SIZE = 268435456
COMMAND_MAX_PAYLOAD = 65536
SCORE_MAX = 100000
SCORE_NEVER = -2147483648
LAYER_FLOOR = 0
LAYER_WALL = 1
LAYER_DOOR = 2
LAYER_FURNITURE = 3
SAVE_MAX_SIZE = 1073741824
NAV_BLOCKED = 0
NAV_MAX_COST = 16
NAV_MAX_SIDE = 16384
NAV_NO_PATH = -1
ABOUT_IT = 0
ABOUT_HIM = 1
ABOUT_HER = 2
MAX_THREADS = 256


class ResultCode(IntEnum):
    OK = 0
    ERROR_MEMORY = 1
    ERROR_ARGUMENT = 2
    ERROR_CONTENT = 3
    ERROR_DAMAGED = 4
    ERROR_VERSION = 5
    ERROR_REFUSED = 6
    ERROR_NOT_FOUND = 7
    ERROR_FILE = 8
    ERROR_CHECK = 9
    ERROR_OCCUPIED = 10


class FloorLimit(IntEnum):
    MAX_FLOORS = 64
    FLOOR_ROWS = 65536


class JsonKind(IntEnum):
    MISSING = 0
    NULL = 1
    FALSE = 2
    TRUE = 3
    NUMBER = 4
    STRING = 5
    ARRAY = 6
    OBJECT = 7


class EntityKind(IntEnum):
    """
    The kinds of entity. Later versions may add more.
    """
    CREATURE = 3
    BUILDING = 4
    PILE = 5
    JOB = 6
    PLANT = 7


class EventCode(IntEnum):
    """
    An event's `code`. The numbers last, and later versions may add more.
    """
    OTHER = 0
    ACCIDENT = 1
    ACHIEVEMENT = 2
    ACTION_START = 3
    ACTION_END = 4
    GOAL_START = 5
    GOAL_END = 6
    STEP = 7
    BORN = 8
    CAME_OF_AGE = 9
    GRADUATED = 10
    LEFT_HOME = 11
    MARRIED = 12
    BURIED = 13
    BUILT = 14
    DEMOLISHED = 15
    BURNT_DOWN = 16
    FIRE = 17
    FIRE_OUT = 18
    EXHAUSTED = 19
    COMMAND = 20
    REFUSED = 21
    HOST_COMMAND = 22
    CROP_LOST = 23
    DEATH = 24
    FELL_ILL = 25
    TREATED = 26
    RECOVERED = 27
    OUTBREAK = 28
    JOB_DONE = 29
    MERCHANT_ARRIVED = 30
    MERCHANT_LEFT = 31
    TRADED = 32
    NOMADS_ARRIVED = 33
    NOMADS_ACCEPTED = 34
    NOMADS_REFUSED = 35
    NOMADS_LEFT = 36
    PLUGIN_DISABLED = 37
    PLUGIN_LOG = 38
    REQUEST = 39
    REQUEST_CLOSED = 40
    SPIN = 41
    WARNING = 42
    WARNING_LIFTED = 43
    CRAFTED = 44
    PAVED = 45
    TERRAIN_CHANGED = 46
    WALK_REQUEST = 47
    WALK_CLOSED = 48
    FOLLY = 49
    CUT_OFF = 50
    DUG = 51
    DIG_CUT_OFF = 52
    STRUCTURE_BUILT = 53
    STRUCTURE_DEMOLISHED = 54
    STRUCTURES_CHANGED = 55
    BILL_DONE = 56
    SPOILED = 57
    HIT = 58
    MISSED = 59
    DOWNED = 60
    GOT_UP = 61
    RESCUED = 62
    TENDED = 63
    CAUGHT_FIRE = 64
    LEFT_MAP = 65
    RAID_COMING = 66
    RAID_ARRIVED = 67
    RAID_RETREATS = 68
    RAID_OVER = 69
    SKILL_GAINED = 70
    MENTAL_BREAK = 71
    INCIDENT_COMING = 72
    INCIDENT = 73
    INCIDENT_OVER = 74
    ENDING = 75
    SOIL_WORN = 76


class ZonePurpose(IntEnum):
    STOCKPILE = 0
    GROWING = 1
    AREA = 2


class Direction(IntEnum):
    NORTH = 0
    NORTH_EAST = 1
    EAST = 2
    SOUTH_EAST = 3
    SOUTH = 4
    SOUTH_WEST = 5
    WEST = 6
    NORTH_WEST = 7


class BuildingState(IntEnum):
    SITE = 0
    BUILT = 1
    DEMOLISHING = 2


class ClaimType(IntEnum):
    NONE = 0
    GOODS = 1
    ROOM = 2
    PLACE = 3
    JOB = 4
    SOLE = 5
    TARGET = 6
    POINT = 7


class Layer(IntEnum):
    FLOOR = 0
    WALL = 1
    DOOR = 2
    FURNITURE = 3


class About(IntEnum):
    IT = 0
    HIM = 1
    HER = 2


class Error(Struct):
    """
    Filled on failure. Every call accepts NULL in its place.
    """
    code: int
    # a full sentence in UTF-8
    message: bytes


class Allocator(Struct):
    """
    Works like realloc; a size of 0 frees. All zero means the C library's. Thorp calls it only from the thread that
    called Thorp. Defs hold it by value, so it never gains a member.
    """
    resize: Any
    context: Any


class Tasks(Struct):
    """
    The host's threads. `run` calls `task` once for each index below `count`, in any order, and returns when all are
    done; calls that overlap in time have different `worker` numbers. All zero means one thread. No result depends on
    it. Like the allocator, it never gains a member.
    """
    run: Any
    context: Any
    workers: int


class Cell(Struct):
    """
    y and floor are the halves of C's y.
    """
    x: int
    y: int
    floor: int


class Rect(Struct):
    """
    y and floor are the halves of C's y.
    """
    x: int
    y: int
    width: int
    height: int
    floor: int


class Bytes(Struct):
    """
    Bytes that Thorp allocated for the caller. A zero byte follows them, so text is a C string.
    """
    data: Any
    size: int
    allocator: Allocator


class Diagnostic(Struct):
    """
    The strings live as long as the rules.
    """
    file: bytes | None
    # such as "syntax" or "unknown-name"
    code: bytes | None
    message: bytes | None
    # from 1
    line: int
    # from 1
    column: int
    # 0 for a warning
    is_error: int


class Mod(Struct):
    """
    The strings live as long as the rules.
    """
    name: bytes | None
    # or NULL
    version: bytes | None
    # The same kind of hash, of what this mod alone says, to tell which of them differs. 0 for a mod that came out of a
    # save.
    fingerprint: int


class WorldDef(Struct):
    """
    Start from thorp_world_def_init, which lets this struct grow in later versions.
    """
    size: int
    rules: Any
    seed: int
    # JSON text that gives the map and what stands on it. NULL gives the content's own start.
    scenario: Any
    scenario_size: int
    # names it in messages
    scenario_path: bytes | None
    allocator: Allocator
    tasks: Tasks
    # Optional, for the phase times of thorp_world_report. No result depends on it.
    nanoseconds: Any
    clock_context: Any
    # Optional: the host's own map, copied row by row. Each byte is a number in "terrain". The scenario then gives no
    # size, and a NULL one leaves the map empty.
    terrain: Any
    width: int
    height: int
    # Optional: the new town's thorp_world_identity. A game gives a random number, so that two towns of one seed are
    # told apart.
    identity: int


class Event(Struct):
    """
    Strings are NULL where they do not apply, and live until the next step. thorp_world_events gives copies that last.
    """
    tick: int
    # such as "death" or "built"; docs/reference.md lists them
    type_address: int
    # the cause, goal or type that it is about
    name_address: int
    # for action_start and action_end
    action_address: int
    # an action's result or a refusal's reason
    detail_address: int
    subject: int
    other: int
    at: Cell
    # for a command
    player: int
    # for a command
    sequence: int
    # a refusal's reason in JSON; see thorp/reasons.h
    because_address: int
    # `type` as a THORP_EVENT_ of thorp/events.h
    code: int
    # of `name` in its section of the content, or 0
    number: int
    # how many were crafted
    amount: int
    # where the terrain changed
    area: Rect


class BatchEntry(Struct):
    """
    The strings live until the batch is cleared or run again.
    """
    # the command, for a session or thorp_world_preview
    json: bytes | None
    # why its last run was refused, or NULL
    refusal: bytes | None
    # what its last run created, or 0
    made: int


class ZoneCell(Struct):
    # thorp_world_describe and thorp_world_explain take it
    zone: int
    at: Cell
    # a thorp_zone_purpose
    purpose: int
    priority: int
    # for whom "allow" made this area, or 0
    owner: int


class Lot(Struct):
    """
    Units of one item that are alike.
    """
    # 0 if unknown; it may have died
    maker: int
    item: int
    count: int
    # in "materials", or 0
    material: int
    # from 0, ordinary, to 5
    quality: int
    # in thousandths
    wear: int
    # a tick; 0 for never
    spoils_at: int
    # the item that each of these vessels holds, or 0
    liquid: int
    # units of that
    filled: int


class PluginState(Struct):
    """
    All that a plugin remembers, in two parts of at most THORP_CHUNK_MAX_SIZE bytes. It never gains a member.
    """
    memory: Any
    globals: Any
    memory_size: int
    globals_size: int


class RuntimeDef(Struct):
    """
    Start from thorp_runtime_def_init. Every callback is required. A failure's message is a clause in lower case, which
    Thorp puts after the names of the plugin and its mod.
    """
    size: int
    context: Any
    # Prepares a plugin during thorp_rules_finish, and may register actions and conditions. `name` is "MOD/FILE" and
    # lives as long as the rules. The worlds of those rules share `plugin`. A script's `code` is "--[[lua]]" and then
    # its text.
    load: Any
    unload: Any
    # Makes one world's instance: afresh if `saved` is NULL, or else from bytes that may be damaged. A script is also
    # offered what other code of its name has saved, and may refuse it.
    create: Any
    destroy: Any
    # Asked only for a save or a digest. The bytes are not copied, and are read before any call.
    state: Any
    # `event` is NULL but for THORP_HOOK_EVENT. The only failure is THORP_ERROR_MEMORY: a plugin's own goes to
    # thorp_world_charge_plugin.
    call: Any


class Town(Struct):
    width: int
    height: int
    # each from 0; `day` counts within the year
    year: int
    # each from 0; `day` counts within the year
    month: int
    # each from 0; `day` counts within the year
    day: int
    # each from 0; `day` counts within the year
    hour: int
    ticks_per_hour: int
    ticks_per_day: int
    ticks_per_year: int
    population: int
    floors: int


class Entity(Struct):
    """
    Members that do not apply to an entity's kind are 0 or NULL.
    """
    id: int
    # in "kinds", "buildings", "jobs" or "plants"
    type: int
    # the cells that it covers
    area: Rect
    # a creature's, or the side of a building's entrance
    facing: int
    faction: int
    host_value: int
    # the cell that it is stepping into, or its own
    next: Cell
    # how far that step has come, from 0 to 255
    stride: int
    stage: int
    profession: int
    goal: int
    # the item that it shows
    tool: int
    # the first item that it carries, or that a pile holds
    load: int
    # lives as long as the rules
    animation_address: int
    home: int
    workplace: int
    inside: int
    # Buildings.
    entrance: Cell
    # THORP_SITE, THORP_BUILT or THORP_DEMOLISHING
    state: int
    paused: int
    residents: int
    workers: int
    # Thousandths: of a site's work, or of a plant's growth.
    progress: int
    # in whole years
    age: int
    female: int
    # lives until the next step or command; thorp_world_name copies it
    name_address: int
    # The most that a workplace employs at present.
    staff: int
    # Nonzero for a building or job that `prioritise` has put first.
    prioritised: int
    # A field's crop or a pasture's herd, as the type in "jobs" that keeps it. A crop's growth is in `progress`, and its
    # first yield in `load`.
    job: int
    # plots, counted row by row
    sown: int
    # plots, counted row by row
    reaped: int
    # nonzero for a perennial that has borne before
    regrowing: int
    animals: int
    # those that are filled
    graves: int
    # the type in "jobs" that a workplace has been set to
    choice: int
    # the batches left, for a building that has a deposit
    deposit: int
    # Creatures that the host moves; see the command `steer`.
    steered: int
    # where the host is to take it, or else its own cell
    bound_for: Cell
    # thousandths of its full health, and at least 1
    health: int
    drafted: int
    downed: int
    # nonzero if it means harm to townsfolk of faction 0
    hostile: int
    # whom it is attacking
    fighting: int
    carried_by: int
    # from 1 to 100, for a kind that has moods
    mood: int


class Pose(Struct):
    """
    What it takes to draw a creature. The members are those of thorp_entity.
    """
    id: int
    at: Cell
    next: Cell
    stride: int
    facing: int
    # in "kinds"
    type: int
    # in "animations"
    animation: int
    # nonzero while it is inside a building
    indoors: int
    faction: int


class Holding(Struct):
    """
    One item of an inventory.
    """
    count: int
    item: int
    # of `count`, promised to someone
    claimed: int
    # on their way here
    incoming: int
    # the level that haulers keep it at
    wanted: int


class Job(Struct):
    id: int
    # what it is done at or for, or 0 for work on a cell
    target: int
    # if set, only that building's workers take it
    workplace: int
    # the first of thorp_world_workers, or 0
    worker: int
    at: Cell
    # in "jobs"; thorp_rules_resolved has a recipe's inputs and outputs
    type: int
    # the item or tag that it moves or needs, or 0
    goods: int
    # 0 for general labour
    profession: int
    workers: int
    spots: int
    urgency: int


class Claim(Struct):
    """
    What is promised to a creature's running goal, and ends with it.
    """
    target: int
    # a THORP_CLAIM_
    type: int
    item: int
    facility: int
    amount: int
    at: Cell


class ActionCall(Struct):
    """
    What an action's callbacks receive. It is good for one call.
    """
    context: Any
    # may be read, and given commands and chunks
    world: Any
    creature: int
    # the one that the creature holds, or 0
    job: int
    # the action as content wrote it
    parameters: Any
    # Zeroed at the start and saved with the world, byte for byte. Aligned for any integer.
    state: Any
    # an order's "on", or else what the job is at, or 0
    target: int


class ActionDef(Struct):
    """
    Start from thorp_action_def_init.
    """
    size: int
    name: bytes | None
    context: Any
    state_size: int
    # A save made in the middle of the action opens only under the same version and size.
    state_version: int
    # Each returns THORP_ACTION_PASS, THORP_ACTION_FAIL, the ticks until `wake` is due, or what thorp_action_walk
    # returned. Without `wake`, the action passes after that wait.
    start: Any
    wake: Any
    # Optional: the action was cut short by an interrupt, a lost target or the creature's end.
    cancel: Any


class ConditionDef(Struct):
    """
    Start from thorp_condition_def_init.
    """
    size: int
    name: bytes | None
    context: Any
    # May run on several threads at once, and any number of times.
    holds: Any
    # Optional: the same answer, with why as a clause in lower case. A death keeps such reasons.
    explain: Any


class ScoreDef(Struct):
    """
    Start from thorp_score_def_init.
    """
    size: int
    name: bytes | None
    context: Any
    # How many cells farther the creature would walk for this job, or THORP_SCORE_NEVER. May run on several threads at
    # once, and any number of times.
    score: Any


class CommandCall(Struct):
    """
    What a command's callbacks receive. It is good for one call.
    """
    context: Any
    player: int
    # its "target", which is alive, or 0
    target: int
    # its "payload", decoded; a zero byte follows
    payload: Any
    payload_size: int
    # the whole command, with any other keys
    parameters: Any


class CommandDef(Struct):
    """
    Start from thorp_command_def_init. With no callbacks, the command's only effect is a "host_command" event.
    """
    size: int
    name: bytes | None
    context: Any
    # Optional: NULL to let it run, or else why not, as a clause that Thorp copies.
    check: Any
    # Optional. Chunks that it sets change at once; commands that it gives run on the next tick.
    run: Any


class Structure(Struct):
    """
    A cell has at most a floor, and upon it a wall, a door or a piece of furniture.
    """
    # that builds or demolishes it, or 0
    job: int
    # through which furniture is used, or 0
    building: int
    at: Cell
    # in "structures"
    type: int
    # a THORP_LAYER_
    layer: int
    # THORP_SITE while it is only ordered, THORP_BUILT or THORP_DEMOLISHING
    state: int
    # that it is made of
    item: int
    # of that item, if it has them
    material: int
    # of that item, if it has them
    quality: int
    faction: int


class Interior(Struct):
    """
    A room: a space that walls, doors and rock enclose.
    """
    # a creature, or 0
    owner: int
    # its first cell, row by row, which tells it from others
    at: Cell
    # holds all its cells
    bounds: Rect
    cells: int
    # in "room_roles"
    role: int
    # from 0 to 100
    quality: int
    # in the unit of the town's temperature
    warmth: int


class SaveFacts(Struct):
    # as thorp_world_identity gives it after a load
    identity: int
    seed: int
    tick: int


class NavDef(Struct):
    """
    Start from thorp_nav_def_init.
    """
    size: int
    width: int
    height: int
    # width x height, row by row; copied
    costs: Any
    allocator: Allocator
    # used while creating and committing
    tasks: Tasks
    # nonzero avoids wide vector instructions; the answers are the same
    portable: int


class TellingDef(Struct):
    size: int
    # such as "pt-BR"; NULL means English
    language: bytes | None
    # THORP_ABOUT_*: what {he} and {his} become
    about: int
    # finished rules that hold the translations; NULL for the world's
    texts: Any


AllocatorResize = c.CFUNCTYPE(
    c.c_void_p, c.c_void_p, c.c_void_p, c.c_size_t)
Task = c.CFUNCTYPE(
    None, c.c_void_p, c.c_int32, c.c_int32)
TasksRun = c.CFUNCTYPE(
    None, c.c_void_p, Task, c.c_void_p, c.c_int32)
WorldDefNanoseconds = c.CFUNCTYPE(
    c.c_int64, c.c_void_p)
RuntimeDefLoad = c.CFUNCTYPE(
    c.c_int32, c.c_void_p, c.c_void_p, c.c_char_p, c.c_void_p, c.c_size_t, c.POINTER(c.c_void_p), c.POINTER(Error))
RuntimeDefUnload = c.CFUNCTYPE(
    None, c.c_void_p)
RuntimeDefCreate = c.CFUNCTYPE(
    c.c_int32, c.c_void_p, c.c_uint64, c.POINTER(PluginState), c.POINTER(c.c_void_p), c.POINTER(Error))
RuntimeDefDestroy = c.CFUNCTYPE(
    None, c.c_void_p)
RuntimeDefState = c.CFUNCTYPE(
    None, c.c_void_p, c.POINTER(PluginState))
RuntimeDefCall = c.CFUNCTYPE(
    c.c_int32, c.c_void_p, c.c_void_p, c.c_int32, c.POINTER(Event))
ActionDefStart = c.CFUNCTYPE(
    c.c_int32, c.POINTER(ActionCall))
ActionDefWake = c.CFUNCTYPE(
    c.c_int32, c.POINTER(ActionCall))
ActionDefCancel = c.CFUNCTYPE(
    None, c.POINTER(ActionCall))
ConditionDefHolds = c.CFUNCTYPE(
    c.c_bool, c.c_void_p, c.c_void_p, c.c_uint64, c.c_void_p)
ConditionDefExplain = c.CFUNCTYPE(
    c.c_bool, c.c_void_p, c.c_void_p, c.c_uint64, c.c_void_p, c.c_void_p, c.c_size_t)
ScoreDefScore = c.CFUNCTYPE(
    c.c_int32, c.c_void_p, c.c_void_p, c.c_uint64, c.c_uint64)
CommandDefCheck = c.CFUNCTYPE(
    c.c_char_p, c.c_void_p, c.POINTER(CommandCall))
CommandDefRun = c.CFUNCTYPE(
    None, c.c_void_p, c.POINTER(CommandCall))
StewardCourier = c.CFUNCTYPE(
    c.c_int32, c.c_void_p, c.c_char_p, c.POINTER(Error))

Error._fields_ = [
    ("code", c.c_int32), ("message", c.c_char * 508)]
Allocator._fields_ = [
    ("resize", AllocatorResize), ("context", c.c_void_p)]
Tasks._fields_ = [
    ("run", TasksRun), ("context", c.c_void_p), ("workers", c.c_int32), ("_after_workers", c.c_uint8 * 4)]
Cell._fields_ = [
    ("x", c.c_int32), ("y", c.c_int16), ("floor", c.c_int16)]
Rect._fields_ = [
    ("x", c.c_int32), ("y", c.c_int16), ("floor", c.c_int16), ("width", c.c_int32), ("height", c.c_int32)]
Bytes._fields_ = [
    ("data", c.c_void_p), ("size", c.c_size_t), ("allocator", Allocator)]
Diagnostic._fields_ = [
    ("file", c.c_char_p), ("code", c.c_char_p), ("message", c.c_char_p), ("line", c.c_int32), ("column", c.c_int32),
    ("is_error", c.c_int32), ("_after_is_error", c.c_uint8 * 4)]
Mod._fields_ = [
    ("name", c.c_char_p), ("version", c.c_char_p), ("fingerprint", c.c_uint64)]
WorldDef._fields_ = [
    ("size", c.c_uint32), ("_after_size", c.c_uint8 * 4), ("rules", c.c_void_p), ("seed", c.c_uint64),
    ("scenario", c.c_void_p), ("scenario_size", c.c_size_t), ("scenario_path", c.c_char_p), ("allocator", Allocator),
    ("tasks", Tasks), ("nanoseconds", WorldDefNanoseconds), ("clock_context", c.c_void_p),
    ("terrain", c.POINTER(c.c_uint8)), ("width", c.c_int32), ("height", c.c_int32), ("identity", c.c_uint64)]
Event._fields_ = [
    ("tick", c.c_int64), ("type_address", c.c_size_t), ("name_address", c.c_size_t), ("action_address", c.c_size_t),
    ("detail_address", c.c_size_t), ("subject", c.c_uint64), ("other", c.c_uint64), ("at", Cell), ("player", c.c_int32),
    ("sequence", c.c_int32), ("because_address", c.c_size_t), ("code", c.c_int32), ("number", c.c_int32),
    ("amount", c.c_int32), ("area", Rect), ("_after_area", c.c_uint8 * 4)]
BatchEntry._fields_ = [
    ("json", c.c_char_p), ("refusal", c.c_char_p), ("made", c.c_uint64)]
ZoneCell._fields_ = [
    ("zone", c.c_uint64), ("at", Cell), ("purpose", c.c_int32), ("priority", c.c_int32), ("owner", c.c_uint64)]
Lot._fields_ = [
    ("maker", c.c_uint64), ("item", c.c_int32), ("count", c.c_int32), ("material", c.c_int32), ("quality", c.c_int32),
    ("wear", c.c_int32), ("spoils_at", c.c_int32), ("liquid", c.c_int32), ("filled", c.c_int32)]
PluginState._fields_ = [
    ("memory", c.c_void_p), ("globals", c.c_void_p), ("memory_size", c.c_size_t), ("globals_size", c.c_size_t)]
RuntimeDef._fields_ = [
    ("size", c.c_uint32), ("_after_size", c.c_uint8 * 4), ("context", c.c_void_p), ("load", RuntimeDefLoad),
    ("unload", RuntimeDefUnload), ("create", RuntimeDefCreate), ("destroy", RuntimeDefDestroy),
    ("state", RuntimeDefState), ("call", RuntimeDefCall)]
Town._fields_ = [
    ("width", c.c_int32), ("height", c.c_int32), ("year", c.c_int32), ("month", c.c_int32), ("day", c.c_int32),
    ("hour", c.c_int32), ("ticks_per_hour", c.c_int32), ("ticks_per_day", c.c_int32), ("ticks_per_year", c.c_int32),
    ("population", c.c_int32), ("floors", c.c_int32)]
Entity._fields_ = [
    ("id", c.c_uint64), ("type", c.c_int32), ("area", Rect), ("facing", c.c_int32), ("faction", c.c_int32),
    ("_after_faction", c.c_uint8 * 4), ("host_value", c.c_int64), ("next", Cell), ("stride", c.c_int32),
    ("stage", c.c_int32), ("profession", c.c_int32), ("goal", c.c_int32), ("tool", c.c_int32), ("load", c.c_int32),
    ("animation_address", c.c_size_t), ("home", c.c_uint64), ("workplace", c.c_uint64), ("inside", c.c_uint64),
    ("entrance", Cell), ("state", c.c_int32), ("paused", c.c_int32), ("residents", c.c_int32), ("workers", c.c_int32),
    ("progress", c.c_int32), ("age", c.c_int32), ("female", c.c_int32), ("_after_female", c.c_uint8 * 4),
    ("name_address", c.c_size_t), ("staff", c.c_int32), ("prioritised", c.c_int32), ("job", c.c_int32),
    ("sown", c.c_int32), ("reaped", c.c_int32), ("regrowing", c.c_int32), ("animals", c.c_int32), ("graves", c.c_int32),
    ("choice", c.c_int32), ("deposit", c.c_int32), ("steered", c.c_int32), ("bound_for", Cell), ("health", c.c_int32),
    ("drafted", c.c_int32), ("downed", c.c_int32), ("hostile", c.c_int32), ("_after_hostile", c.c_uint8 * 4),
    ("fighting", c.c_uint64), ("carried_by", c.c_uint64), ("mood", c.c_int32), ("_after_mood", c.c_uint8 * 4)]
Pose._fields_ = [
    ("id", c.c_uint64), ("at", Cell), ("next", Cell), ("stride", c.c_int32), ("facing", c.c_int32), ("type", c.c_int32),
    ("animation", c.c_int32), ("indoors", c.c_int32), ("faction", c.c_int32)]
Holding._fields_ = [
    ("count", c.c_int64), ("item", c.c_int32), ("claimed", c.c_int32), ("incoming", c.c_int32), ("wanted", c.c_int32)]
Job._fields_ = [
    ("id", c.c_uint64), ("target", c.c_uint64), ("workplace", c.c_uint64), ("worker", c.c_uint64), ("at", Cell),
    ("type", c.c_int32), ("goods", c.c_int32), ("profession", c.c_int32), ("workers", c.c_int32), ("spots", c.c_int32),
    ("urgency", c.c_int32)]
Claim._fields_ = [
    ("target", c.c_uint64), ("type", c.c_int32), ("item", c.c_int32), ("facility", c.c_int32), ("amount", c.c_int32),
    ("at", Cell)]
ActionCall._fields_ = [
    ("context", c.c_void_p), ("world", c.c_void_p), ("creature", c.c_uint64), ("job", c.c_uint64),
    ("parameters", c.c_void_p), ("state", c.c_void_p), ("target", c.c_uint64)]
ActionDef._fields_ = [
    ("size", c.c_uint32), ("_after_size", c.c_uint8 * 4), ("name", c.c_char_p), ("context", c.c_void_p),
    ("state_size", c.c_uint32), ("state_version", c.c_int32), ("start", ActionDefStart), ("wake", ActionDefWake),
    ("cancel", ActionDefCancel)]
ConditionDef._fields_ = [
    ("size", c.c_uint32), ("_after_size", c.c_uint8 * 4), ("name", c.c_char_p), ("context", c.c_void_p),
    ("holds", ConditionDefHolds), ("explain", ConditionDefExplain)]
ScoreDef._fields_ = [
    ("size", c.c_uint32), ("_after_size", c.c_uint8 * 4), ("name", c.c_char_p), ("context", c.c_void_p),
    ("score", ScoreDefScore)]
CommandCall._fields_ = [
    ("context", c.c_void_p), ("player", c.c_int32), ("_after_player", c.c_uint8 * 4), ("target", c.c_uint64),
    ("payload", c.POINTER(c.c_uint8)), ("payload_size", c.c_size_t), ("parameters", c.c_void_p)]
CommandDef._fields_ = [
    ("size", c.c_uint32), ("_after_size", c.c_uint8 * 4), ("name", c.c_char_p), ("context", c.c_void_p),
    ("check", CommandDefCheck), ("run", CommandDefRun)]
Structure._fields_ = [
    ("job", c.c_uint64), ("building", c.c_uint64), ("at", Cell), ("type", c.c_int32), ("layer", c.c_int32),
    ("state", c.c_int32), ("item", c.c_int32), ("material", c.c_int32), ("quality", c.c_int32), ("faction", c.c_int32),
    ("_after_faction", c.c_uint8 * 4)]
Interior._fields_ = [
    ("owner", c.c_uint64), ("at", Cell), ("bounds", Rect), ("cells", c.c_int32), ("role", c.c_int32),
    ("quality", c.c_int32), ("warmth", c.c_int32)]
SaveFacts._fields_ = [
    ("identity", c.c_uint64), ("seed", c.c_uint64), ("tick", c.c_int64)]
NavDef._fields_ = [
    ("size", c.c_uint32), ("width", c.c_int32), ("height", c.c_int32), ("_after_height", c.c_uint8 * 4),
    ("costs", c.POINTER(c.c_uint8)), ("allocator", Allocator), ("tasks", Tasks), ("portable", c.c_int32),
    ("_after_portable", c.c_uint8 * 4)]
TellingDef._fields_ = [
    ("size", c.c_uint32), ("_after_size", c.c_uint8 * 4), ("language", c.c_char_p), ("about", c.c_int32),
    ("_after_about", c.c_uint8 * 4), ("texts", c.c_void_p)]

# (bytes) Frees the bytes and zeroes the struct. Safe on a zeroed one.
bytes_free: Callable[..., None] = bind(
    "thorp_bytes_free", None, c.POINTER(Bytes))

# () "major.minor.patch".
version: Callable[..., bytes | None] = bind(
    "thorp_version", c.c_char_p)

# (allocator, file, bytes, size, out, error) Reads text under the limits for a mod's file, such as 32 MiB. `file` names
# it in messages. `allocator` may be NULL.
json_parse: Callable[..., int] = bind(
    "thorp_json_parse", c.c_int32, c.POINTER(Allocator), c.c_char_p, c.c_void_p, c.c_size_t, c.POINTER(c.c_void_p),
    c.POINTER(Error))

# (allocator, file, bytes, size, out, error) The same under the wider limits with which thorp_world_create reads a
# scenario.
json_parse_scenario: Callable[..., int] = bind(
    "thorp_json_parse_scenario", c.c_int32, c.POINTER(Allocator), c.c_char_p, c.c_void_p, c.c_size_t,
    c.POINTER(c.c_void_p), c.POINTER(Error))

# (answer, out, error) Reads an answer of Thorp's own, such as a summary or a dump, however large it is. It uses the
# answer's allocator, and frees the answer even on failure. It is not for text from elsewhere.
json_take: Callable[..., int] = bind(
    "thorp_json_take", c.c_int32, c.POINTER(Bytes), c.POINTER(c.c_void_p), c.POINTER(Error))

# (root) Frees a value that one of these three returned, and all below it.
json_destroy: Callable[..., None] = bind(
    "thorp_json_destroy", None, c.c_void_p)

# (value)
json_type: Callable[..., int] = bind(
    "thorp_json_type", c.c_int32, c.c_void_p)

# (value) The elements of an array or the members of an object.
json_count: Callable[..., int] = bind(
    "thorp_json_count", c.c_int32, c.c_void_p)

# (value, index)
json_at: Callable[..., Any] = bind(
    "thorp_json_at", c.c_void_p, c.c_void_p, c.c_int32)

# (object, key)
json_get: Callable[..., Any] = bind(
    "thorp_json_get", c.c_void_p, c.c_void_p, c.c_char_p)

# (member) The key of an object's member, or NULL.
json_key: Callable[..., bytes | None] = bind(
    "thorp_json_key", c.c_char_p, c.c_void_p)

# (value) A string's text or a number's spelling; otherwise NULL.
json_text: Callable[..., bytes | None] = bind(
    "thorp_json_text", c.c_char_p, c.c_void_p)

# (value, scale, fallback) A number times `scale`, rounded to the nearest integer; `fallback` if it is none or too
# large.
json_scaled: Callable[..., int] = bind(
    "thorp_json_scaled", c.c_int64, c.c_void_p, c.c_int64, c.c_int64)

# (value) Where the value starts, counted from 1; the column counts characters.
json_file: Callable[..., bytes | None] = bind(
    "thorp_json_file", c.c_char_p, c.c_void_p)

# (value)
json_line: Callable[..., int] = bind(
    "thorp_json_line", c.c_int32, c.c_void_p)

# (value)
json_column: Callable[..., int] = bind(
    "thorp_json_column", c.c_int32, c.c_void_p)

# (allocator, value, out, error) Writes a value as compact JSON, with numbers spelled as they were read. NULL is written
# as null. `allocator` may be NULL.
json_write: Callable[..., int] = bind(
    "thorp_json_write", c.c_int32, c.POINTER(Allocator), c.c_void_p, c.POINTER(Bytes), c.POINTER(Error))

# (string, buffer, capacity) Writes `string` as JSON, quotes included. Works like snprintf.
json_quote: Callable[..., int] = bind(
    "thorp_json_quote", c.c_size_t, c.c_char_p, c.c_void_p, c.c_size_t)

# (string, buffer, capacity) Writes `string` so that it cannot steer a terminal: control characters as JSON escapes
# them, and bytes that are not UTF-8 as U+FFFD. Works like snprintf.
text_escape: Callable[..., int] = bind(
    "thorp_text_escape", c.c_size_t, c.c_char_p, c.c_void_p, c.c_size_t)

# (a, b) For "did you mean": the letters to add, drop, change or swap with a neighbour to turn one name into the other.
# Letter case is free, and only the first 64 bytes count.
text_distance: Callable[..., int] = bind(
    "thorp_text_distance", c.c_int32, c.c_char_p, c.c_char_p)

# (allocator, out, error) `allocator` may be NULL.
rules_create: Callable[..., int] = bind(
    "thorp_rules_create", c.c_int32, c.POINTER(Allocator), c.POINTER(c.c_void_p), c.POINTER(Error))

# (rules)
rules_destroy: Callable[..., None] = bind(
    "thorp_rules_destroy", None, c.c_void_p)

# (rules, name, error) The files added from now on belong to a new mod.
rules_begin_mod: Callable[..., int] = bind(
    "thorp_rules_begin_mod", c.c_int32, c.c_void_p, c.c_char_p, c.POINTER(Error))

# (rules, path, bytes, size, error) Merges one file; `path` names it in diagnostics. Mistakes in the file do not fail
# this call: thorp_rules_finish reports them all. A `path` that ends in ".lua" or ".wasm" is a plugin.
rules_add_file: Callable[..., int] = bind(
    "thorp_rules_add_file", c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p, c.c_size_t, c.POINTER(Error))

# (rules, error) On THORP_ERROR_CONTENT the message is the first error, and the diagnostics hold them all.
rules_finish: Callable[..., int] = bind(
    "thorp_rules_finish", c.c_int32, c.c_void_p, c.POINTER(Error))

# (rules, path, bytes, size, error) Checks a scenario against finished rules and adds what is wrong to the diagnostics.
# Call it before other threads use the rules.
rules_check_scenario: Callable[..., int] = bind(
    "thorp_rules_check_scenario", c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p, c.c_size_t, c.POINTER(Error))

# (rules, index, out, size) False when `index`, counted from 0, is past the last one. `size` is sizeof *out.
rules_diagnostic: Callable[..., bool] = bind(
    "thorp_rules_diagnostic", c.c_bool, c.c_void_p, c.c_int32, c.POINTER(Diagnostic), c.c_size_t)

# (rules, section) The definitions of a section, such as "items", are numbered from 1; 0 stands for none. The items'
# tags have the numbers after the last item. The count of "goods" includes them.
rules_count: Callable[..., int] = bind(
    "thorp_rules_count", c.c_int32, c.c_void_p, c.c_char_p)

# (rules, section, name)
rules_find: Callable[..., int] = bind(
    "thorp_rules_find", c.c_int32, c.c_void_p, c.c_char_p, c.c_char_p)

# (rules, section, index)
rules_name: Callable[..., bytes | None] = bind(
    "thorp_rules_name", c.c_char_p, c.c_void_p, c.c_char_p, c.c_int32)

# (rules, section, index) A definition as the mods left it, with its "x-" keys. Unknown keys are gone, except in
# "steward" and "interface". A section that is one object, such as "calendar", has only definition 1.
rules_json: Callable[..., Any] = bind(
    "thorp_rules_json", c.c_void_p, c.c_void_p, c.c_char_p, c.c_int32)

# (rules, section, index) The same as the engine understood it: every default is filled in, a list is always a list, a
# span is always [low, high], and names have no mod's prefix. A name, list or object that is absent stays so. These are
# as they were written: actions, objects that map names to amounts, lists of plain texts or numbers, a schedule's hours,
# "parties" and "new_town".
rules_resolved: Callable[..., Any] = bind(
    "thorp_rules_resolved", c.c_void_p, c.c_void_p, c.c_char_p, c.c_int32)

# (rules) A hash of the merged content, plugins included; 0 for unfinished rules. Machines can play together only if
# theirs are equal. Translations, art, and how the files are laid out and spelt do not count.
rules_fingerprint: Callable[..., int] = bind(
    "thorp_rules_fingerprint", c.c_uint64, c.c_void_p)

# (rules, index, out, size) The mods that have a part in the content, in order. False when `index`, counted from 0, is
# past the last one. `size` is sizeof *out.
rules_mod: Callable[..., bool] = bind(
    "thorp_rules_mod", c.c_bool, c.c_void_p, c.c_int32, c.POINTER(Mod), c.c_size_t)

# (rules, language, section, name) What to show a player for a definition: its translation into `language`, such as
# "pt-BR", else into "pt", else into "en", else its name. With a NULL `section`, `name` is a key of the game's own. NULL
# if there is no such definition or key.
rules_text: Callable[..., bytes | None] = bind(
    "thorp_rules_text", c.c_char_p, c.c_void_p, c.c_char_p, c.c_char_p, c.c_char_p)

# (rules, form, schema, error) A JSON Schema for editors, which offers the names in these finished rules. `form` is
# "content", "manifest", "scenario", or a section such as "goals" for a file of its bare definitions.
rules_schema: Callable[..., int] = bind(
    "thorp_rules_schema", c.c_int32, c.c_void_p, c.c_char_p, c.POINTER(Bytes), c.POINTER(Error))

# (id)
id_kind: Callable[..., int] = bind(
    "thorp_id_kind", c.c_int32, c.c_uint64)

# (def, size) `size` is sizeof *def.
world_def_init: Callable[..., None] = bind(
    "thorp_world_def_init", None, c.POINTER(WorldDef), c.c_size_t)

# (def, out, error)
world_create: Callable[..., int] = bind(
    "thorp_world_create", c.c_int32, c.POINTER(WorldDef), c.POINTER(c.c_void_p), c.POINTER(Error))

# (world)
world_destroy: Callable[..., None] = bind(
    "thorp_world_destroy", None, c.c_void_p)

# (world, ticks, error) After THORP_ERROR_MEMORY from any call that changes it, a world can only be destroyed.
world_step: Callable[..., int] = bind(
    "thorp_world_step", c.c_int32, c.c_void_p, c.c_int64, c.POINTER(Error))

# (world)
world_tick: Callable[..., int] = bind(
    "thorp_world_tick", c.c_int64, c.c_void_p)

# (world)
world_rules: Callable[..., Any] = bind(
    "thorp_world_rules", c.c_void_p, c.c_void_p)

# (world, json, made, error) Runs a command, such as {"do":"build","type":"barn","at":[4,4]}, at once; `made`, unless
# NULL, receives the entity that it created, or 0. A refused command changes nothing. One given from a callback runs at
# the start of the next tick instead, unless it is set_need, set_attribute, add_attribute, set_status or set_host_value.
world_command: Callable[..., int] = bind(
    "thorp_world_command", c.c_int32, c.c_void_p, c.c_char_p, c.POINTER(c.c_uint64), c.POINTER(Error))

# (world, player, sequence, json, made, error) The same, with a "command" or "refused" event that echoes `player` and
# `sequence`.
world_command_as: Callable[..., int] = bind(
    "thorp_world_command_as", c.c_int32, c.c_void_p, c.c_int32, c.c_int32, c.c_char_p, c.POINTER(c.c_uint64),
    c.POINTER(Error))

# (world, json, error) Whether a command would run now, and if not, why.
world_preview: Callable[..., int] = bind(
    "thorp_world_preview", c.c_int32, c.c_void_p, c.c_char_p, c.POINTER(Error))

# (world, index, out, size) The events of the last step and of the commands given before it. False when `index`, counted
# from 0, is past the last one. `size` is sizeof *out. Only a step changes this list, so commands may be given while it
# is read.
world_event: Callable[..., bool] = bind(
    "thorp_world_event", c.c_bool, c.c_void_p, c.c_int32, c.POINTER(Event), c.c_size_t)

# (world, index, out, size) The events since the last step, with which the next step's list will begin.
world_early_event: Callable[..., bool] = bind(
    "thorp_world_early_event", c.c_bool, c.c_void_p, c.c_int32, c.POINTER(Event), c.c_size_t)

# (world, on) Adds goal_start, goal_end, action_start, action_end and step events for creatures with a label. It changes
# no digest.
world_trace: Callable[..., None] = bind(
    "thorp_world_trace", None, c.c_void_p, c.c_bool)

# (world, on) Compares what townsfolk do with a slow exact oracle, on one thread. Adds "folly" events, and their counts
# to the summary. It changes no digest, and the counts are not saved.
world_watch: Callable[..., None] = bind(
    "thorp_world_watch", None, c.c_void_p, c.c_bool)

# (world, label) A label is the "id" that a scenario or command gave an entity. It outlives the entity.
world_find: Callable[..., int] = bind(
    "thorp_world_find", c.c_uint64, c.c_void_p, c.c_char_p)

# (world, id)
world_label: Callable[..., bytes | None] = bind(
    "thorp_world_label", c.c_char_p, c.c_void_p, c.c_uint64)

# (allocator, out, error) `allocator` may be NULL.
batch_create: Callable[..., int] = bind(
    "thorp_batch_create", c.c_int32, c.POINTER(Allocator), c.POINTER(c.c_void_p), c.POINTER(Error))

# (batch)
batch_destroy: Callable[..., None] = bind(
    "thorp_batch_destroy", None, c.c_void_p)

# (batch) Forgets its commands and their outcomes.
batch_clear: Callable[..., None] = bind(
    "thorp_batch_clear", None, c.c_void_p)

# (batch)
batch_count: Callable[..., int] = bind(
    "thorp_batch_count", c.c_int32, c.c_void_p)

# (batch, command) Starts a command of the engine or the host, and drops one that was not ended.
batch_begin: Callable[..., None] = bind(
    "thorp_batch_begin", None, c.c_void_p, c.c_char_p)

# (batch, error) Adds the command to the batch. If the calls since thorp_batch_begin made no sense, it says so and adds
# nothing. Names and ranges are checked when the command runs.
batch_end: Callable[..., int] = bind(
    "thorp_batch_end", c.c_int32, c.c_void_p, c.POINTER(Error))

# (batch, key, value) A whole number, or an entity's id. In this call and the rest, `key` is NULL inside a list.
batch_integer: Callable[..., None] = bind(
    "thorp_batch_integer", None, c.c_void_p, c.c_char_p, c.c_int64)

# (batch, key, millionths) A number that may have a fraction. `key` is NULL inside a list.
batch_decimal: Callable[..., None] = bind(
    "thorp_batch_decimal", None, c.c_void_p, c.c_char_p, c.c_int64)

# (batch, key, value) `key` is NULL inside a list.
batch_bool: Callable[..., None] = bind(
    "thorp_batch_bool", None, c.c_void_p, c.c_char_p, c.c_bool)

# (batch, key, text) A name, a label, one of the engine's words or any text. `key` is NULL inside a list.
batch_text: Callable[..., None] = bind(
    "thorp_batch_text", None, c.c_void_p, c.c_char_p, c.c_char_p)

# (batch, key, cell) A cell or a size. `key` is NULL inside a list.
batch_cell: Callable[..., None] = bind(
    "thorp_batch_cell", None, c.c_void_p, c.c_char_p, Cell)

# (batch, key, rect) `key` is NULL inside a list.
batch_rect: Callable[..., None] = bind(
    "thorp_batch_rect", None, c.c_void_p, c.c_char_p, Rect)

# (batch, key, bytes, size) For the "payload" of a host's command. `key` is NULL inside a list.
batch_bytes: Callable[..., None] = bind(
    "thorp_batch_bytes", None, c.c_void_p, c.c_char_p, c.c_void_p, c.c_size_t)

# (batch, key) The values up to thorp_batch_close form a list. `key` is NULL inside a list.
batch_open_list: Callable[..., None] = bind(
    "thorp_batch_open_list", None, c.c_void_p, c.c_char_p)

# (batch, key) Likewise for a map, whose keys are names, as in "stock". `key` is NULL inside a list.
batch_open_map: Callable[..., None] = bind(
    "thorp_batch_open_map", None, c.c_void_p, c.c_char_p)

# (batch)
batch_close: Callable[..., None] = bind(
    "thorp_batch_close", None, c.c_void_p)

# (world, batch, error) Gives each command in turn, as thorp_world_command would. One that is refused does not stop the
# rest; the result and message are those of the first. A run of `paint` and `place` shares one rebuilding of the paths.
# The batch keeps its commands.
world_run_batch: Callable[..., int] = bind(
    "thorp_world_run_batch", c.c_int32, c.c_void_p, c.c_void_p, c.POINTER(Error))

# (batch, index, out, size) False when `index`, counted from 0, is past the last command. `size` is sizeof *out.
batch_describe: Callable[..., bool] = bind(
    "thorp_batch_describe", c.c_bool, c.c_void_p, c.c_int32, c.POINTER(BatchEntry), c.c_size_t)

# (code) The `type` of events with this code, which lives for ever; NULL for any other number.
event_type: Callable[..., bytes | None] = bind(
    "thorp_event_type", c.c_char_p, c.c_int32)

# (world, out, capacity, size, count, texts, error) The list of thorp_world_event at once. `count` receives how many
# there are, and the first `capacity` are written. `texts`, unless NULL, receives copies of their strings, which then
# live until it is freed, whatever becomes of the world. `size` is sizeof *out.
world_events: Callable[..., int] = bind(
    "thorp_world_events", c.c_int32, c.c_void_p, c.POINTER(Event), c.c_int32, c.c_size_t, c.POINTER(c.c_int32),
    c.POINTER(Bytes), c.POINTER(Error))

# (path, limit, out, error) Reads a file or pipe to its end. One of more than `limit` bytes is refused.
file_read: Callable[..., int] = bind(
    "thorp_file_read", c.c_int32, c.c_char_p, c.c_size_t, c.POINTER(Bytes), c.POINTER(Error))

# (path, bytes, size, error) Replaces a file whole or not at all, even if the power fails. It keeps the file's
# permissions and writes through a symbolic link. A pipe, a device, or a file that the program's output is redirected
# to, as by /dev/stdout, is written where it stands.
file_write: Callable[..., int] = bind(
    "thorp_file_write", c.c_int32, c.c_char_p, c.c_void_p, c.c_size_t, c.POINTER(Error))

# (path, descriptor, error) The same for a file that is written bit by bit: puts an empty one in place, and gives a
# descriptor to close. Whoever is reading the former file, or has another hard link to it, keeps it whole. On Windows
# the descriptor belongs to the C runtime that Thorp was built with.
file_create: Callable[..., int] = bind(
    "thorp_file_create", c.c_int32, c.c_char_p, c.POINTER(c.c_int), c.POINTER(Error))

# (path, error) Whether thorp_file_write could start now. It changes nothing at `path`.
file_check_writable: Callable[..., int] = bind(
    "thorp_file_check_writable", c.c_int32, c.c_char_p, c.POINTER(Error))

# (path, kind, pattern, error) The same, and THORP_ERROR_OCCUPIED if it would replace a file of another kind: one that
# is not empty, and whose first 511 bytes, unpacked and up to any zero, do not match the fnmatch `pattern`. `kind`, such
# as "a trace", is for the message.
file_check_kind: Callable[..., int] = bind(
    "thorp_file_check_kind", c.c_int32, c.c_char_p, c.c_char_p, c.c_char_p, c.POINTER(Error))

# (a, b) Whether both lead to one file, folder or pipe, or would once it is made. False if either is NULL, and for a
# terminal or /dev/null, which outputs can share.
file_same: Callable[..., bool] = bind(
    "thorp_file_same", c.c_bool, c.c_char_p, c.c_char_p)

# (path, name, error) `path` if nothing has that name, or else the first free one like "town-2.thorp".
file_free_name: Callable[..., int] = bind(
    "thorp_file_free_name", c.c_int32, c.c_char_p, c.POINTER(Bytes), c.POINTER(Error))

# (path, world, flags, error) Saves a world as thorp_file_write would. It replaces only a save of the same town that is
# no further on; anything else is left, with THORP_ERROR_OCCUPIED.
save_write: Callable[..., int] = bind(
    "thorp_save_write", c.c_int32, c.c_char_p, c.c_void_p, c.c_uint32, c.POINTER(Error))

# (path, world, flags, out, error) Begins thorp_save_write, for the world as it is now. With a NULL path it writes no
# file, and thorp_saving_end gives the bytes. The path cannot name a descriptor, such as /dev/fd/3.
saving_begin: Callable[..., int] = bind(
    "thorp_saving_begin", c.c_int32, c.c_char_p, c.c_void_p, c.c_uint32, c.POINTER(c.c_void_p), c.POINTER(Error))

# (saving)
saving_is_done: Callable[..., bool] = bind(
    "thorp_saving_is_done", c.c_bool, c.c_void_p)

# (saving, save, error) Waits for it and gives its result, and the bytes once. Any thread may call it.
saving_end: Callable[..., int] = bind(
    "thorp_saving_end", c.c_int32, c.c_void_p, c.POINTER(Bytes), c.POINTER(Error))

# (saving) Waits for a file to be whole. A saving without a path is given up at once.
saving_destroy: Callable[..., None] = bind(
    "thorp_saving_destroy", None, c.c_void_p)

# (path, world, tick, error) Whether thorp_save_write could be done once `world` has reached `tick`. A NULL one may
# replace any save.
save_check_path: Callable[..., int] = bind(
    "thorp_save_check_path", c.c_int32, c.c_char_p, c.c_void_p, c.c_int64, c.POINTER(Error))

# (path, save, error) Reads a save, compressed or not, and gives it uncompressed. A pipe or device may give at most
# THORP_MAX_PIPED_SAVE bytes.
save_read: Callable[..., int] = bind(
    "thorp_save_read", c.c_int32, c.c_char_p, c.POINTER(Bytes), c.POINTER(Error))

# (save, error) These replace a save by its other form, or leave it alone if it has that form or on failure. A save also
# stays uncompressed in a build without zstd. zstd itself uses the C library's memory.
save_compress: Callable[..., int] = bind(
    "thorp_save_compress", c.c_int32, c.POINTER(Bytes), c.POINTER(Error))

# (save, error)
save_decompress: Callable[..., int] = bind(
    "thorp_save_decompress", c.c_int32, c.POINTER(Bytes), c.POINTER(Error))

# (folder, ending, paths, error) The files in and below `folder` whose names end in `ending`, in any letter case,
# leaving out hidden ones and editors' backups. `paths` receives them in byte order, each starting with `folder` and
# followed by a zero byte; an empty one ends the list.
folder_list: Callable[..., int] = bind(
    "thorp_folder_list", c.c_int32, c.c_char_p, c.c_char_p, c.POINTER(Bytes), c.POINTER(Error))

# (rules, path, error) Adds one JSON file, or a folder's JSON files in the order above, as a new mod. The folder's
# scenarios/ is left out, and the .lua and .wasm files in its hooks/ are added as plugins.
rules_add_path: Callable[..., int] = bind(
    "thorp_rules_add_path", c.c_int32, c.c_void_p, c.c_char_p, c.POINTER(Error))

# (program, folder, error) The folder of the stock mod: "base" in $THORP_CONTENT if that is set, or else in the nearest
# content/ or share/thorp/content/ above the program, or else in thorp/content/ in one of $XDG_DATA_DIRS, such as
# /usr/share. `program` is argv[0], or NULL on Linux and Windows.
stock_content: Callable[..., int] = bind(
    "thorp_stock_content", c.c_int32, c.c_char_p, c.POINTER(Bytes), c.POINTER(Error))

# (name, path, error) Where Thorp keeps a user's files: thorp/ in $XDG_DATA_HOME, or else in ~/.local/share; on Windows,
# in %LOCALAPPDATA%. It gives the path of `name` in that folder, and makes nothing. It fails for a user who has no home.
data_path: Callable[..., int] = bind(
    "thorp_data_path", c.c_int32, c.c_char_p, c.POINTER(Bytes), c.POINTER(Error))

# (path, error) Makes a folder that only its user can open, and any above it. It may be there already.
folder_create: Callable[..., int] = bind(
    "thorp_folder_create", c.c_int32, c.c_char_p, c.POINTER(Error))

# (world, area, out, capacity, size) The zones' cells within `area`. Areas overlap other zones, so a cell can come more
# than once. Returns how many there are and writes the first `capacity`.
world_zone_cells: Callable[..., int] = bind(
    "thorp_world_zone_cells", c.c_int32, c.c_void_p, Rect, c.POINTER(ZoneCell), c.c_int32, c.c_size_t)

# (world, holder, out, capacity, size) All that a creature, building or pile holds, plain units too, by item. Returns
# how many lots there are and writes the first `capacity`.
world_lots: Callable[..., int] = bind(
    "thorp_world_lots", c.c_int32, c.c_void_p, c.c_uint64, c.POINTER(Lot), c.c_int32, c.c_size_t)

# (def, size) `size` is sizeof *def.
runtime_def_init: Callable[..., None] = bind(
    "thorp_runtime_def_init", None, c.POINTER(RuntimeDef), c.c_size_t)

# (rules, def, error) Call it before thorp_rules_finish, which refuses content with plugins if there is no runtime. The
# def is copied.
rules_set_runtime: Callable[..., int] = bind(
    "thorp_rules_set_runtime", c.c_int32, c.c_void_p, c.POINTER(RuntimeDef), c.POINTER(Error))

# (rules) Passes over the plugin files that are added from now on. A save's plugins are not files.
rules_skip_plugins: Callable[..., None] = bind(
    "thorp_rules_skip_plugins", None, c.c_void_p)

# (world, name) The instance of a plugin in this world; NULL before its start hook, or if it is disabled or absent.
world_plugin: Callable[..., Any] = bind(
    "thorp_world_plugin", c.c_void_p, c.c_void_p, c.c_char_p)

# (world, name, fuel, fault) Reports a call into a plugin, and returns whether it may still run. Ask with a `fuel` of 0
# before an action or a condition. A `fault`, unless it is NULL, stops the plugin, and so does an empty reserve. It is
# then disabled within that tick or command. What is reported outside of those, as for an explanation, does not count.
# One thread at a time for each plugin. A fault is a clause in lower case, or better a "because" in JSON (see
# thorp/reasons.h), which keeps prose out of saves. So are the explanations of a runtime's conditions, and its plugins'
# failures to start.
world_charge_plugin: Callable[..., bool] = bind(
    "thorp_world_charge_plugin", c.c_bool, c.c_void_p, c.c_char_p, c.c_int32, c.c_char_p)

# (world, event, size, error) From a callback: adds a copy of an event at this tick. Its type must contain a colon, as
# the engine's never do, or be "plugin_log", which only the host hears. `size` is sizeof *event.
world_post_event: Callable[..., int] = bind(
    "thorp_world_post_event", c.c_int32, c.c_void_p, c.POINTER(Event), c.c_size_t, c.POINTER(Error))

# (world, out, size)
world_town: Callable[..., None] = bind(
    "thorp_world_town", None, c.c_void_p, c.POINTER(Town), c.c_size_t)

# (world, id, out, size) False if the entity is gone.
world_entity: Callable[..., bool] = bind(
    "thorp_world_entity", c.c_bool, c.c_void_p, c.c_uint64, c.POINTER(Entity), c.c_size_t)

# (world, kind, after) The entity of `kind` that follows `after` (0 for the first), or 0 at the end.
world_next: Callable[..., int] = bind(
    "thorp_world_next", c.c_uint64, c.c_void_p, c.c_int32, c.c_uint64)

# (world, area, out, capacity, size) Everything to draw in `area`: creatures, buildings, piles and plants, in no
# promised order. It costs in proportion to the area. Returns how many there are and writes the first `capacity`.
world_view: Callable[..., int] = bind(
    "thorp_world_view", c.c_int32, c.c_void_p, Rect, c.POINTER(Entity), c.c_int32, c.c_size_t)

# (world, area, out, capacity, size) The same for the jobs there that `clear`, `build_road` or `post_job` gave, or that
# clear a site.
world_orders: Callable[..., int] = bind(
    "thorp_world_orders", c.c_int32, c.c_void_p, Rect, c.POINTER(Entity), c.c_int32, c.c_size_t)

# (world, out, capacity, size) Every creature, in the order of thorp_world_next, for a fraction of the cost of a view.
# Returns how many there are and writes the first `capacity`.
world_poses: Callable[..., int] = bind(
    "thorp_world_poses", c.c_int32, c.c_void_p, c.POINTER(Pose), c.c_int32, c.c_size_t)

# (world, creature, buffer, capacity) A creature's name, or "" if it has none. Works like snprintf.
world_name: Callable[..., int] = bind(
    "thorp_world_name", c.c_size_t, c.c_void_p, c.c_uint64, c.c_void_p, c.c_size_t)

# (world, creature, out, capacity) The cells that a walker has yet to enter, up to 256; a longer way is planned in
# parts. Returns how many there are and writes the first `capacity`.
world_route: Callable[..., int] = bind(
    "thorp_world_route", c.c_int32, c.c_void_p, c.c_uint64, c.POINTER(Cell), c.c_int32)

# (world, at) In "terrain"; 0 off the map.
world_terrain: Callable[..., int] = bind(
    "thorp_world_terrain", c.c_int32, c.c_void_p, Cell)

# (world, area, out, capacity) The same for all of `area`, a byte a cell and row by row. Returns how many cells it has,
# and writes nothing unless `capacity` holds them all.
world_copy_terrain: Callable[..., int] = bind(
    "thorp_world_copy_terrain", c.c_size_t, c.c_void_p, Rect, c.POINTER(c.c_uint8), c.c_size_t)

# (world, known, known_size, out, capacity) Brings `known`, the caller's copy of the whole map's terrain, up to date.
# Returns how many cells differed, and updates and writes the first `capacity` of them; -1 if `known_size` is not the
# map's. It compares every cell, so call it after a "terrain_changed" event or a load.
world_terrain_changes: Callable[..., int] = bind(
    "thorp_world_terrain_changes", c.c_int32, c.c_void_p, c.POINTER(c.c_uint8), c.c_size_t, c.POINTER(Cell), c.c_int32)

# (world, at)
world_building_at: Callable[..., int] = bind(
    "thorp_world_building_at", c.c_uint64, c.c_void_p, Cell)

# (world, from, to) Whether someone could walk from one cell to the other.
world_connected: Callable[..., bool] = bind(
    "thorp_world_connected", c.c_bool, c.c_void_p, Cell, Cell)

# (world, from, to) The line of sight of hunters: whether one could walk straight there, past nothing that blocks.
world_line_is_open: Callable[..., bool] = bind(
    "thorp_world_line_is_open", c.c_bool, c.c_void_p, Cell, Cell)

# (world, id, purpose, draw, bound) A number from 0 to `bound` - 1 that depends only on the seed, the tick and the other
# arguments, so callbacks may use it. Count `draw` up for more in one tick. 0 if `bound` is below 1.
world_random: Callable[..., int] = bind(
    "thorp_world_random", c.c_int32, c.c_void_p, c.c_uint64, c.c_char_p, c.c_int32, c.c_int32)

# (world, holder, item) In the next five, 0 for the entity means the whole town. A tag counts all items that have it.
world_stock: Callable[..., int] = bind(
    "thorp_world_stock", c.c_int64, c.c_void_p, c.c_uint64, c.c_int32)

# (world, id, attribute)
world_attribute: Callable[..., int] = bind(
    "thorp_world_attribute", c.c_int32, c.c_void_p, c.c_uint64, c.c_int32)

# (world, id, status)
world_status: Callable[..., bool] = bind(
    "thorp_world_status", c.c_bool, c.c_void_p, c.c_uint64, c.c_int32)

# (world, id, status) The ticks until the status runs out, THORP_FOREVER, or 0 if it does not hold.
world_status_left: Callable[..., int] = bind(
    "thorp_world_status_left", c.c_int32, c.c_void_p, c.c_uint64, c.c_int32)

# (world, holder, out, capacity, size) The items that it holds, expects or wants, by number. Returns how many there are
# and writes the first `capacity`.
world_inventory: Callable[..., int] = bind(
    "thorp_world_inventory", c.c_int32, c.c_void_p, c.c_uint64, c.POINTER(Holding), c.c_int32, c.c_size_t)

# (world, creature, need) In thousandths of a point, from 0 to 100,000; -1 if the creature lacks the need.
world_need: Callable[..., int] = bind(
    "thorp_world_need", c.c_int32, c.c_void_p, c.c_uint64, c.c_int32)

# (world, job, out, size) False if the job is gone.
world_job: Callable[..., bool] = bind(
    "thorp_world_job", c.c_bool, c.c_void_p, c.c_uint64, c.POINTER(Job), c.c_size_t)

# (world, job, out, capacity) Those who have taken a job on. Returns how many there are and writes the first `capacity`.
world_workers: Callable[..., int] = bind(
    "thorp_world_workers", c.c_int32, c.c_void_p, c.c_uint64, c.POINTER(c.c_uint64), c.c_int32)

# (world, creature) The job that a creature has taken on, or 0.
world_job_of: Callable[..., int] = bind(
    "thorp_world_job_of", c.c_uint64, c.c_void_p, c.c_uint64)

# (world, creature, slot, out, size) What a creature holds in a slot, such as "source", "target" or one that content
# names. False if that is empty.
world_slot: Callable[..., bool] = bind(
    "thorp_world_slot", c.c_bool, c.c_void_p, c.c_uint64, c.c_char_p, c.POINTER(Claim), c.c_size_t)

# (world, json, error) The town's summary as one JSON object: what `thorp run --json` prints. It visits every creature.
world_summary: Callable[..., int] = bind(
    "thorp_world_summary", c.c_int32, c.c_void_p, c.POINTER(Bytes), c.POINTER(Error))

# (world, json, error) The members of the summary that cost the same in a town of any size, for a game to ask often.
world_overview: Callable[..., int] = bind(
    "thorp_world_overview", c.c_int32, c.c_void_p, c.POINTER(Bytes), c.POINTER(Error))

# (world, json, error) The summary's other totals, except the digest. It visits every creature.
world_survey: Callable[..., int] = bind(
    "thorp_world_survey", c.c_int32, c.c_void_p, c.POINTER(Bytes), c.POINTER(Error))

# (world, json, error) The survey's counts of people by age and of households, for a fraction of its cost.
world_census: Callable[..., int] = bind(
    "thorp_world_census", c.c_int32, c.c_void_p, c.POINTER(Bytes), c.POINTER(Error))

# (world, label, json, error) The summary's "creatures", "buildings" and "jobs", with only what has this label in them.
# With NULL they hold every label, and of each only its "id".
world_labelled: Callable[..., int] = bind(
    "thorp_world_labelled", c.c_int32, c.c_void_p, c.c_char_p, c.POINTER(Bytes), c.POINTER(Error))

# (world, id, json, error) What the summary would say of one live entity: its facts, without the cost of explaining
# them.
world_describe: Callable[..., int] = bind(
    "thorp_world_describe", c.c_int32, c.c_void_p, c.c_uint64, c.POINTER(Bytes), c.POINTER(Error))

# (world, json, error) One JSON object. "events" each have "tick", "year", "month", "type", "name", "text", "count",
# "subject" and "at". By name, "statistics" have a value for each of "sample_ticks"; "warnings" have "raised", "text", a
# date and "hours_left"; "achievements" have "earned", "aim", "text" and a date or "reason"; and "incidents" have
# "stage" and "hours_left". "locked" has "buildings" and "jobs", each with its "reason". "ending" is null, or has a
# "kind" and a date.
world_chronicle: Callable[..., int] = bind(
    "thorp_world_chronicle", c.c_int32, c.c_void_p, c.POINTER(Bytes), c.POINTER(Error))

# (world, json, error) The summary without its labelled entities, and with the work counted and the time per phase since
# the world was created or loaded, as one JSON object.
world_report: Callable[..., int] = bind(
    "thorp_world_report", c.c_int32, c.c_void_p, c.POINTER(Bytes), c.POINTER(Error))

# (world, id, json, error) Why a creature, building or job is as it is, or why a creature died, as one JSON object.
world_explain: Callable[..., int] = bind(
    "thorp_world_explain", c.c_int32, c.c_void_p, c.c_uint64, c.POINTER(Bytes), c.POINTER(Error))

# (call, slot, claim, size, error) Puts a claim into one of the creature's eight slots, where later actions find it, in
# place of what was there. THORP_ERROR_REFUSED, with the slot left empty, if it cannot be promised. A NULL `claim` only
# empties the slot. `size` is sizeof *claim.
action_claim: Callable[..., int] = bind(
    "thorp_action_claim", c.c_int32, c.POINTER(ActionCall), c.c_char_p, c.POINTER(Claim), c.c_size_t, c.POINTER(Error))

# (call, target, to, within) Sets off for `target`, or with 0 for the cell `to`, and stops `within` that many cells of
# it, up to THORP_ACTION_MAX_RANGE. It takes a slot. Return its answer from the callback: `wake` is then called on
# arrival, or `cancel` if the way is lost. THORP_ACTION_FAIL if there is no way.
action_walk: Callable[..., int] = bind(
    "thorp_action_walk", c.c_int32, c.POINTER(ActionCall), c.c_uint64, Cell, c.c_int32)

# (def, size) `size` is sizeof *def.
action_def_init: Callable[..., None] = bind(
    "thorp_action_def_init", None, c.POINTER(ActionDef), c.c_size_t)

# (def, size) `size` is sizeof *def.
condition_def_init: Callable[..., None] = bind(
    "thorp_condition_def_init", None, c.POINTER(ConditionDef), c.c_size_t)

# (def, size) `size` is sizeof *def.
score_def_init: Callable[..., None] = bind(
    "thorp_score_def_init", None, c.POINTER(ScoreDef), c.c_size_t)

# (def, size) `size` is sizeof *def.
command_def_init: Callable[..., None] = bind(
    "thorp_command_def_init", None, c.POINTER(CommandDef), c.c_size_t)

# (rules, def, error) Call these before thorp_rules_finish. The defs are copied. Names match in any letter case, and
# hide those of the engine, so that no later version of Thorp can take one away.
rules_add_action: Callable[..., int] = bind(
    "thorp_rules_add_action", c.c_int32, c.c_void_p, c.POINTER(ActionDef), c.POINTER(Error))

# (rules, def, error)
rules_add_condition: Callable[..., int] = bind(
    "thorp_rules_add_condition", c.c_int32, c.c_void_p, c.POINTER(ConditionDef), c.POINTER(Error))

# (rules, def, error)
rules_add_score: Callable[..., int] = bind(
    "thorp_rules_add_score", c.c_int32, c.c_void_p, c.POINTER(ScoreDef), c.POINTER(Error))

# (rules, def, error)
rules_add_command: Callable[..., int] = bind(
    "thorp_rules_add_command", c.c_int32, c.c_void_p, c.POINTER(CommandDef), c.POINTER(Error))

# (name, payload, size, buffer, capacity) Writes {"do":NAME,"payload":HEX}, to give to a world or a session. Works like
# snprintf.
command_write: Callable[..., int] = bind(
    "thorp_command_write", c.c_size_t, c.c_char_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t)

# (world, name, bytes, size, error) Named bytes that Thorp saves and digests without reading them. A size of 0 removes
# the chunk. Names that start with "thorp." are reserved for Thorp's own libraries and programs.
world_set_chunk: Callable[..., int] = bind(
    "thorp_world_set_chunk", c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p, c.c_size_t, c.POINTER(Error))

# (world, name, size) NULL if there is none. The bytes live until the chunk is set again.
world_chunk: Callable[..., Any] = bind(
    "thorp_world_chunk", c.c_void_p, c.c_void_p, c.c_char_p, c.POINTER(c.c_size_t))

# (inspector, world, port, error) Answers the browser's waiting requests, without waiting for any. Call it after each
# step, and every frame while paused; the world may be another each time. Start with *inspector zeroed: the first call
# opens `port`, which is from 1024 to 65535, or 0 for any that is free.
inspector_serve: Callable[..., int] = bind(
    "thorp_inspector_serve", c.c_int32, c.POINTER(c.c_void_p), c.c_void_p, c.c_int32, c.POINTER(Error))

# (inspector) Such as "http://127.0.0.1:8468/". It lives as long as the inspector.
inspector_address: Callable[..., bytes | None] = bind(
    "thorp_inspector_address", c.c_char_p, c.c_void_p)

# (inspector)
inspector_destroy: Callable[..., None] = bind(
    "thorp_inspector_destroy", None, c.c_void_p)

# (world, area, out, capacity, size) What is built or ordered in `area`, row by row, with a cell's floor first. Returns
# how many there are and writes the first `capacity`.
world_structures: Callable[..., int] = bind(
    "thorp_world_structures", c.c_int32, c.c_void_p, Rect, c.POINTER(Structure), c.c_int32, c.c_size_t)

# (world, at, out, size) False if the cell is in no room.
world_room_at: Callable[..., bool] = bind(
    "thorp_world_room_at", c.c_bool, c.c_void_p, Cell, c.POINTER(Interior), c.c_size_t)

# (world, area, out, capacity, size) The rooms that have a cell in `area`, in the order in which its rows meet them.
# Returns how many there are and writes the first `capacity`; -1 if memory ran out.
world_rooms: Callable[..., int] = bind(
    "thorp_world_rooms", c.c_int32, c.c_void_p, Rect, c.POINTER(Interior), c.c_int32, c.c_size_t)

# () It rises whenever the same state and commands can lead to a different state.
simulation_version: Callable[..., int] = bind(
    "thorp_simulation_version", c.c_int32)

# (world) Equal worlds have equal digests, on every machine, within one simulation version.
world_digest: Callable[..., int] = bind(
    "thorp_world_digest", c.c_uint64, c.c_void_p)

# (world, turn) A digest of one slice of the world, which takes a few milliseconds however large that is. Successive
# values of `turn` go round the slices, and a small world is a single slice.
world_digest_slice: Callable[..., int] = bind(
    "thorp_world_digest_slice", c.c_uint64, c.c_void_p, c.c_uint64)

# (world) Tells a town from all others, through every save, load, reload and room. It is in no digest. Unless its def
# gave one, it comes from the founding state, so towns founded alike share it.
world_identity: Callable[..., int] = bind(
    "thorp_world_identity", c.c_uint64, c.c_void_p)

# (world, out, error)
world_save: Callable[..., int] = bind(
    "thorp_world_save", c.c_int32, c.c_void_p, c.POINTER(Bytes), c.POINTER(Error))

# (rules, save, size, error) Adds the content that a save carries to unfinished rules, so that it opens with no mod
# folder.
rules_add_save: Callable[..., int] = bind(
    "thorp_rules_add_save", c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t, c.POINTER(Error))

# (def, save, size, out, error) Continues a saved world under def->rules. Its seed, scenario and identity are not used.
# Under other content than the save's, things are matched by name and by mods' rename tables. If anything would be
# dropped, the result is THORP_ERROR_CONTENT and the message lists it.
world_load: Callable[..., int] = bind(
    "thorp_world_load", c.c_int32, c.POINTER(WorldDef), c.c_void_p, c.c_size_t, c.POINTER(c.c_void_p), c.POINTER(Error))

# (def, save, size, out, dropped, error) The same, but it goes ahead, and `dropped` receives a line for each name that
# it had to drop, and for each of the save's mods that the rules lack. Entities of a lost type are removed; lost terrain
# becomes the first of the new content.
world_load_dropping: Callable[..., int] = bind(
    "thorp_world_load_dropping", c.c_int32, c.POINTER(WorldDef), c.c_void_p, c.c_size_t, c.POINTER(c.c_void_p),
    c.POINTER(Bytes), c.POINTER(Error))

# (world, rules, out, error) A copy of a running world under other rules, as a save and a load would give. `world` is
# left as it was, so after a failure the game can go on with it.
world_reload: Callable[..., int] = bind(
    "thorp_world_reload", c.c_int32, c.c_void_p, c.c_void_p, c.POINTER(c.c_void_p), c.POINTER(Error))

# (allocator, save, size, out, out_size, error) These read a save without rules. `allocator` may be NULL. Which town it
# holds, and how far on. `out_size` is sizeof *out.
save_describe: Callable[..., int] = bind(
    "thorp_save_describe", c.c_int32, c.POINTER(Allocator), c.c_void_p, c.c_size_t, c.POINTER(SaveFacts), c.c_size_t,
    c.POINTER(Error))

# (allocator, save, size, name, out, error) A copy of one of the host's chunks, or THORP_ERROR_NOT_FOUND.
save_chunk: Callable[..., int] = bind(
    "thorp_save_chunk", c.c_int32, c.POINTER(Allocator), c.c_void_p, c.c_size_t, c.c_char_p, c.POINTER(Bytes),
    c.POINTER(Error))

# (allocator, save, size, json, error) All that the save holds, as one JSON object with a line per entity. Zeroes are
# left out.
save_dump: Callable[..., int] = bind(
    "thorp_save_dump", c.c_int32, c.POINTER(Allocator), c.c_void_p, c.c_size_t, c.POINTER(Bytes), c.POINTER(Error))

# (allocator, a, a_size, b, b_size, max_lines, lines, error) A line for each of the first `max_lines` differences; none
# for equal saves.
save_diff: Callable[..., int] = bind(
    "thorp_save_diff", c.c_int32, c.POINTER(Allocator), c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t, c.c_int32,
    c.POINTER(Bytes), c.POINTER(Error))

# (world, error) Checks conservation of goods, claims, wake-ups, liveness, and every index against a fresh rebuild.
# THORP_ERROR_CHECK names the first fault. It costs about a save and a load.
world_audit: Callable[..., int] = bind(
    "thorp_world_audit", c.c_int32, c.c_void_p, c.POINTER(Error))

# (a, b, error) THORP_OK for equal worlds; THORP_ERROR_CHECK names the first entity and field that differ.
world_compare: Callable[..., int] = bind(
    "thorp_world_compare", c.c_int32, c.c_void_p, c.c_void_p, c.POINTER(Error))

# (def, size) `size` is sizeof *def.
nav_def_init: Callable[..., None] = bind(
    "thorp_nav_def_init", None, c.POINTER(NavDef), c.c_size_t)

# (def, out, error)
nav_create: Callable[..., int] = bind(
    "thorp_nav_create", c.c_int32, c.POINTER(NavDef), c.POINTER(c.c_void_p), c.POINTER(Error))

# (nav)
nav_destroy: Callable[..., None] = bind(
    "thorp_nav_destroy", None, c.c_void_p)

# (nav, rect, cost, error) Notes a new cost for a rectangle, which must lie on the map. Queries see it after the next
# commit.
nav_set: Callable[..., int] = bind(
    "thorp_nav_set", c.c_int32, c.c_void_p, Rect, c.c_int32, c.POINTER(Error))

# (nav, error) Brings regions and tables up to date. Nearly free when nothing was set. No query may run meanwhile. If
# memory runs out, queries keep their old answers and the edits wait for another try.
nav_commit: Callable[..., int] = bind(
    "thorp_nav_commit", c.c_int32, c.c_void_p, c.POINTER(Error))

# (nav, cell) The committed cost of a cell; THORP_NAV_BLOCKED off the map.
nav_cost: Callable[..., int] = bind(
    "thorp_nav_cost", c.c_int32, c.c_void_p, Cell)

# (nav) The bytes that the grid and its tables hold.
nav_memory: Callable[..., int] = bind(
    "thorp_nav_memory", c.c_size_t, c.c_void_p)

# (nav, cell) Equal for two cells exactly when a path joins them; 0 for a blocked cell or one off the map. Compare the
# numbers only: they may differ between two grids with the same costs.
nav_region: Callable[..., int] = bind(
    "thorp_nav_region", c.c_int32, c.c_void_p, Cell)

# (nav, out, error) A search stays valid across commits. Destroy it before its grid.
nav_search_create: Callable[..., int] = bind(
    "thorp_nav_search_create", c.c_int32, c.c_void_p, c.POINTER(c.c_void_p), c.POINTER(Error))

# (search)
nav_search_destroy: Callable[..., None] = bind(
    "thorp_nav_search_destroy", None, c.c_void_p)

# (search, start, goals, goal_count, nearest) The cost of the way to the nearest of `goals`, or THORP_NAV_NO_PATH.
# `nearest`, unless NULL, receives that goal's index; of equally near goals the first wins. Goals that are blocked, off
# the map or out of reach are passed over. The cost is never below the exact one, and usually within a few percent of
# it. A way that costs INT32_MAX or more, which takes 13 million cells, is none.
nav_distance: Callable[..., int] = bind(
    "thorp_nav_distance", c.c_int32, c.c_void_p, Cell, c.POINTER(Cell), c.c_int32, c.POINTER(c.c_int32))

# (search, start, goals, goal_count, cells, capacity) The way to the nearest of `goals`. Returns how many cells it has,
# start and goal included, or 0 if there is none, and writes the first `capacity` of them. It ends on the goal that
# thorp_nav_distance names and, being smoothed, costs no more than that says.
nav_route: Callable[..., int] = bind(
    "thorp_nav_route", c.c_int32, c.c_void_p, Cell, c.POINTER(Cell), c.c_int32, c.POINTER(Cell), c.c_int32)

# (search) How many table and grid cells this search's queries have read so far. The count is the same on every machine,
# so a test can guard speed with it.
nav_search_work: Callable[..., int] = bind(
    "thorp_nav_search_work", c.c_int64, c.c_void_p)

# (nav, cells, count) What walking `cells` costs now, or THORP_NAV_NO_PATH if there are none or a step is not allowed.
nav_route_cost: Callable[..., int] = bind(
    "thorp_nav_route_cost", c.c_int64, c.c_void_p, c.POINTER(Cell), c.c_int32)

# (nav, straight, diagonal, out, error) Exact A*, where a step costs (a + b) x `straight` or x `diagonal`; 5 and 7 match
# the other queries. `diagonal` must be from `straight` to twice that. Destroy it before its grid.
nav_exact_create: Callable[..., int] = bind(
    "thorp_nav_exact_create", c.c_int32, c.c_void_p, c.c_int32, c.c_int32, c.POINTER(c.c_void_p), c.POINTER(Error))

# (exact)
nav_exact_destroy: Callable[..., None] = bind(
    "thorp_nav_exact_destroy", None, c.c_void_p)

# (exact, start, goal, cells, capacity, count, error) A cheapest way. `count` receives how many cells it has, or 0 if
# there is none; the first `capacity` of them are written.
nav_exact_route: Callable[..., int] = bind(
    "thorp_nav_exact_route", c.c_int32, c.c_void_p, Cell, Cell, c.POINTER(Cell), c.c_int32, c.POINTER(c.c_int32),
    c.POINTER(Error))

# (def, size)
telling_def_init: Callable[..., None] = bind(
    "thorp_telling_def_init", None, c.POINTER(TellingDef), c.c_size_t)

# (world, because, def, sentences, error) Says a "because" to a player, in whole sentences and with display names. A
# language translates it under the key "reason.CODE", with blanks such as {item}. `def` may be NULL.
reason_say: Callable[..., int] = bind(
    "thorp_reason_say", c.c_int32, c.c_void_p, c.c_void_p, c.POINTER(TellingDef), c.POINTER(Bytes), c.POINTER(Error))

# (allocator, json, error) Every reason, as a JSON array. Each has its "code", its "arguments" (a "name", a "type" and,
# for a name of content, its "section"), the "english" of reports and the "plain" English of players. `allocator` may be
# NULL.
reason_catalogue: Callable[..., int] = bind(
    "thorp_reason_catalogue", c.c_int32, c.POINTER(Allocator), c.POINTER(Bytes), c.POINTER(Error))

# (world, command, json, error) Why a command would be refused now, as a JSON object with "reason" and "because". The
# object is empty if the command would run.
world_explain_command: Callable[..., int] = bind(
    "thorp_world_explain_command", c.c_int32, c.c_void_p, c.c_char_p, c.POINTER(Bytes), c.POINTER(Error))

# (world, courier, context, error) Takes a turn if one is due at this tick. Call it once for a tick, just before
# stepping on.
steward_play: Callable[..., int] = bind(
    "thorp_steward_play", c.c_int32, c.c_void_p, StewardCourier, c.c_void_p, c.POINTER(Error))

# (world) The tick of its first turn after this tick.
steward_next_turn: Callable[..., int] = bind(
    "thorp_steward_next_turn", c.c_int64, c.c_void_p)

# (world, appointed, error) A mark in the world, and so in its saves and digest, that tells programs to let the steward
# play.
steward_appoint: Callable[..., int] = bind(
    "thorp_steward_appoint", c.c_int32, c.c_void_p, c.c_bool, c.POINTER(Error))

# (world)
steward_is_appointed: Callable[..., bool] = bind(
    "thorp_steward_is_appointed", c.c_bool, c.c_void_p)

# (rules, error) THORP_ERROR_CONTENT describes the first name in the plan that nothing defines, as `file:line:column:
# warning: text`. The steward still plays the rest of it.
steward_check: Callable[..., int] = bind(
    "thorp_steward_check", c.c_int32, c.c_void_p, c.POINTER(Error))

# () The cores that this process may use, up to THORP_MAX_THREADS.
threads_available: Callable[..., int] = bind(
    "thorp_threads_available", c.c_int32)

# (count, out, error) `count` includes the calling thread, which works too; 0 means one for each core, up to 16. If the
# system refuses some, out->workers says how many there are. The threads sleep while the work is too slight to share, as
# in a small town. Several worlds may use one pool, even at once: whichever finds it busy works alone.
threads_start: Callable[..., int] = bind(
    "thorp_threads_start", c.c_int32, c.c_int32, c.POINTER(Tasks), c.POINTER(Error))

# (tasks) Once no world uses it any more. It zeroes `tasks`, and does nothing if they are zero.
threads_stop: Callable[..., None] = bind(
    "thorp_threads_stop", None, c.POINTER(Tasks))
