// Events by number, and all of a step's in one call.
#ifndef THORP_EVENTS_H
#define THORP_EVENTS_H

#include "thorp/world.h"

// An event's `code`. The numbers last, and later versions may add more.
enum thorp_event_code {
    THORP_EVENT_OTHER = 0, // posted by a plugin or the host: see its `type`
    THORP_EVENT_ACCIDENT = 1,
    THORP_EVENT_ACHIEVEMENT = 2,
    THORP_EVENT_ACTION_START = 3,
    THORP_EVENT_ACTION_END = 4,
    THORP_EVENT_GOAL_START = 5,
    THORP_EVENT_GOAL_END = 6,
    THORP_EVENT_STEP = 7,
    THORP_EVENT_BORN = 8,
    THORP_EVENT_CAME_OF_AGE = 9,
    THORP_EVENT_GRADUATED = 10,
    THORP_EVENT_LEFT_HOME = 11,
    THORP_EVENT_MARRIED = 12,
    THORP_EVENT_BURIED = 13,
    THORP_EVENT_BUILT = 14,
    THORP_EVENT_DEMOLISHED = 15,
    THORP_EVENT_BURNT_DOWN = 16,
    THORP_EVENT_FIRE = 17,
    THORP_EVENT_FIRE_OUT = 18,
    THORP_EVENT_EXHAUSTED = 19,
    THORP_EVENT_COMMAND = 20,
    THORP_EVENT_REFUSED = 21,
    THORP_EVENT_HOST_COMMAND = 22,
    THORP_EVENT_CROP_LOST = 23,
    THORP_EVENT_DEATH = 24,
    THORP_EVENT_FELL_ILL = 25,
    THORP_EVENT_TREATED = 26,
    THORP_EVENT_RECOVERED = 27,
    THORP_EVENT_OUTBREAK = 28,
    THORP_EVENT_JOB_DONE = 29,
    THORP_EVENT_MERCHANT_ARRIVED = 30,
    THORP_EVENT_MERCHANT_LEFT = 31,
    THORP_EVENT_TRADED = 32,
    THORP_EVENT_NOMADS_ARRIVED = 33,
    THORP_EVENT_NOMADS_ACCEPTED = 34,
    THORP_EVENT_NOMADS_REFUSED = 35,
    THORP_EVENT_NOMADS_LEFT = 36,
    THORP_EVENT_PLUGIN_DISABLED = 37,
    THORP_EVENT_PLUGIN_LOG = 38,
    THORP_EVENT_REQUEST = 39,
    THORP_EVENT_REQUEST_CLOSED = 40,
    THORP_EVENT_SPIN = 41,
    THORP_EVENT_WARNING = 42,
    THORP_EVENT_WARNING_LIFTED = 43,
    THORP_EVENT_CRAFTED = 44,
    THORP_EVENT_PAVED = 45,
    THORP_EVENT_TERRAIN_CHANGED = 46,
    THORP_EVENT_WALK_REQUEST = 47,
    THORP_EVENT_WALK_CLOSED = 48,
    THORP_EVENT_FOLLY = 49,
    THORP_EVENT_CUT_OFF = 50,
    THORP_EVENT_DUG = 51,
    THORP_EVENT_DIG_CUT_OFF = 52,
    THORP_EVENT_STRUCTURE_BUILT = 53,
    THORP_EVENT_STRUCTURE_DEMOLISHED = 54,
    THORP_EVENT_STRUCTURES_CHANGED = 55,
    THORP_EVENT_BILL_DONE = 56,
    THORP_EVENT_SPOILED = 57,
    THORP_EVENT_HIT = 58,
    THORP_EVENT_MISSED = 59,
    THORP_EVENT_DOWNED = 60,
    THORP_EVENT_GOT_UP = 61,
    THORP_EVENT_RESCUED = 62,
    THORP_EVENT_TENDED = 63,
    THORP_EVENT_CAUGHT_FIRE = 64,
    THORP_EVENT_LEFT_MAP = 65,
    THORP_EVENT_RAID_COMING = 66,
    THORP_EVENT_RAID_ARRIVED = 67,
    THORP_EVENT_RAID_RETREATS = 68,
    THORP_EVENT_RAID_OVER = 69,
    THORP_EVENT_SKILL_GAINED = 70,
    THORP_EVENT_MENTAL_BREAK = 71,
    THORP_EVENT_INCIDENT_COMING = 72,
    THORP_EVENT_INCIDENT = 73,
    THORP_EVENT_INCIDENT_OVER = 74,
    THORP_EVENT_ENDING = 75,
    THORP_EVENT_SOIL_WORN = 76,
};

// The `type` of events with this code, which lives for ever; NULL for any other number.
THORP_API const char *thorp_event_type(int32_t code);

// The list of thorp_world_event at once. `count` receives how many there are, and the first
// `capacity` are written. `texts`, unless NULL, receives copies of their strings, which then live
// until it is freed, whatever becomes of the world. `size` is sizeof *out.
THORP_API thorp_result thorp_world_events(const thorp_world *world, thorp_event *out,
                                          int32_t capacity, size_t size, int32_t *count,
                                          thorp_bytes *texts, thorp_error *error);

#endif
