// Events as hosts read them: with numbers beside their names, one by one or in bulk.
#include "thorp/events.h"

#include "kernel/border.h"

#include <string.h>

static const struct {
    const char *type;
    const char *section; // that its `name` is from, if any
} known_events[] = {
    [THORP_EVENT_ACCIDENT] = {"accident", "accidents"},
    [THORP_EVENT_ACHIEVEMENT] = {"achievement", "achievements"},
    [THORP_EVENT_ACTION_START] = {"action_start", "goals"},
    [THORP_EVENT_ACTION_END] = {"action_end", "goals"},
    [THORP_EVENT_GOAL_START] = {"goal_start", "goals"},
    [THORP_EVENT_GOAL_END] = {"goal_end", "goals"},
    [THORP_EVENT_STEP] = {"step", NULL},
    [THORP_EVENT_BORN] = {"born", NULL},
    [THORP_EVENT_CAME_OF_AGE] = {"came_of_age", NULL},
    [THORP_EVENT_GRADUATED] = {"graduated", NULL},
    [THORP_EVENT_LEFT_HOME] = {"left_home", NULL},
    [THORP_EVENT_MARRIED] = {"married", NULL},
    [THORP_EVENT_BURIED] = {"buried", NULL},
    [THORP_EVENT_BUILT] = {"built", "buildings"},
    [THORP_EVENT_DEMOLISHED] = {"demolished", "buildings"},
    [THORP_EVENT_BURNT_DOWN] = {"burnt_down", "buildings"},
    [THORP_EVENT_FIRE] = {"fire", "buildings"},
    [THORP_EVENT_FIRE_OUT] = {"fire_out", "buildings"},
    [THORP_EVENT_EXHAUSTED] = {"exhausted", "buildings"},
    [THORP_EVENT_COMMAND] = {"command", NULL},
    [THORP_EVENT_REFUSED] = {"refused", NULL},
    [THORP_EVENT_HOST_COMMAND] = {"host_command", NULL},
    [THORP_EVENT_CROP_LOST] = {"crop_lost", "jobs"},
    [THORP_EVENT_DEATH] = {"death", "causes"},
    [THORP_EVENT_FELL_ILL] = {"fell_ill", "diseases"},
    [THORP_EVENT_TREATED] = {"treated", "diseases"},
    [THORP_EVENT_RECOVERED] = {"recovered", "diseases"},
    [THORP_EVENT_OUTBREAK] = {"outbreak", "diseases"},
    [THORP_EVENT_JOB_DONE] = {"job_done", "jobs"},
    [THORP_EVENT_MERCHANT_ARRIVED] = {"merchant_arrived", "merchants"},
    [THORP_EVENT_MERCHANT_LEFT] = {"merchant_left", "merchants"},
    [THORP_EVENT_TRADED] = {"traded", "merchants"},
    [THORP_EVENT_NOMADS_ARRIVED] = {"nomads_arrived", NULL},
    [THORP_EVENT_NOMADS_ACCEPTED] = {"nomads_accepted", NULL},
    [THORP_EVENT_NOMADS_REFUSED] = {"nomads_refused", NULL},
    [THORP_EVENT_NOMADS_LEFT] = {"nomads_left", NULL},
    [THORP_EVENT_PLUGIN_DISABLED] = {"plugin_disabled", NULL},
    [THORP_EVENT_PLUGIN_LOG] = {"plugin_log", NULL},
    [THORP_EVENT_REQUEST] = {"request", "goals"},
    [THORP_EVENT_REQUEST_CLOSED] = {"request_closed", "goals"},
    [THORP_EVENT_SPIN] = {"spin", "goals"},
    [THORP_EVENT_WARNING] = {"warning", "warnings"},
    [THORP_EVENT_WARNING_LIFTED] = {"warning_lifted", "warnings"},
    [THORP_EVENT_CRAFTED] = {"crafted", "items"},
    [THORP_EVENT_PAVED] = {"paved", "jobs"},
    [THORP_EVENT_TERRAIN_CHANGED] = {"terrain_changed", "terrain"},
    [THORP_EVENT_WALK_REQUEST] = {"walk_request", NULL},
    [THORP_EVENT_WALK_CLOSED] = {"walk_closed", NULL},
    [THORP_EVENT_FOLLY] = {"folly", NULL},
    [THORP_EVENT_CUT_OFF] = {"cut_off", "items"},
    [THORP_EVENT_DUG] = {"dug", "terrain"},
    [THORP_EVENT_DIG_CUT_OFF] = {"dig_cut_off", NULL},
    [THORP_EVENT_STRUCTURE_BUILT] = {"structure_built", "structures"},
    [THORP_EVENT_STRUCTURE_DEMOLISHED] = {"structure_demolished", "structures"},
    [THORP_EVENT_STRUCTURES_CHANGED] = {"structures_changed", NULL},
    [THORP_EVENT_BILL_DONE] = {"bill_done", "jobs"},
    [THORP_EVENT_SPOILED] = {"spoiled", "items"},
    [THORP_EVENT_HIT] = {"hit", "wounds"},
    [THORP_EVENT_MISSED] = {"missed", NULL},
    [THORP_EVENT_DOWNED] = {"downed", "kinds"},
    [THORP_EVENT_GOT_UP] = {"got_up", "kinds"},
    [THORP_EVENT_RESCUED] = {"rescued", "kinds"},
    [THORP_EVENT_TENDED] = {"tended", "kinds"},
    [THORP_EVENT_CAUGHT_FIRE] = {"caught_fire", "kinds"},
    [THORP_EVENT_LEFT_MAP] = {"left_map", "kinds"},
    [THORP_EVENT_RAID_COMING] = {"raid_coming", "raids"},
    [THORP_EVENT_RAID_ARRIVED] = {"raid_arrived", "raids"},
    [THORP_EVENT_RAID_RETREATS] = {"raid_retreats", "raids"},
    [THORP_EVENT_RAID_OVER] = {"raid_over", "raids"},
    [THORP_EVENT_SKILL_GAINED] = {"skill_gained", "skills"},
    [THORP_EVENT_MENTAL_BREAK] = {"mental_break", "breaks"},
    [THORP_EVENT_INCIDENT_COMING] = {"incident_coming", "incidents"},
    [THORP_EVENT_INCIDENT] = {"incident", "incidents"},
    [THORP_EVENT_INCIDENT_OVER] = {"incident_over", "incidents"},
    [THORP_EVENT_ENDING] = {"ending", NULL},
    [THORP_EVENT_SOIL_WORN] = {"soil_worn", "jobs"},
};

const char *thorp_event_type(int32_t code)
{
    return code > 0 && code < COUNT_OF(known_events) ? known_events[code].type : NULL;
}

// The numbers are looked up only here, so that a world whose events nobody reads does not pay.
static thorp_event numbered_event(const world *w, int32_t index)
{
    thorp_event event = w->events.items[index];
    event.code = COUNT_OF(known_events) - 1;
    while (event.code > 0 && strcmp(known_events[event.code].type, event.type) != 0) {
        event.code--;
    }
    const char *from = known_events[event.code].section;
    event.number = from ? thorp_rules_find(w->def.rules, from, event.name) : 0;
    return event;
}

static bool copy_event(const world *w, int32_t first, int32_t end, int32_t index, thorp_event *out,
                       size_t size)
{
    if (index < 0 || index >= end - first) {
        return false;
    }
    thorp_event event = numbered_event(w, first + index);
    hand_out(out, size, &event, sizeof event);
    return true;
}

bool thorp_world_event(const thorp_world *w, int32_t index, thorp_event *out, size_t size)
{
    return w && copy_event(w, 0, w->step_events, index, out, size);
}

bool thorp_world_early_event(const thorp_world *w, int32_t index, thorp_event *out, size_t size)
{
    return w && copy_event(w, w->step_events, w->events.count, index, out, size);
}

// Points the event at copies of its strings. `texts` must have room, so that earlier ones stay.
static void copy_strings(thorp_event *event, text *texts)
{
    const char **strings[] = {&event->type, &event->name, &event->action, &event->detail,
                              &event->because};
    for (int32_t i = 0; i < COUNT_OF(strings); i++) {
        const char *original = *strings[i];
        if (original) {
            *strings[i] = text_string(texts) + texts->length;
            text_append(texts, original, strlen(original) + 1);
        }
    }
}

thorp_result thorp_world_events(const thorp_world *w, thorp_event *out, int32_t capacity,
                                size_t size, int32_t *count, thorp_bytes *texts, thorp_error *error)
{
    thorp_result result = world_usable(w, error);
    if (result != THORP_OK) {
        return result;
    }
    if (!count) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the count.");
    }
    *count = w->step_events;
    int32_t written = out ? min_i32(*count, capacity) : 0;
    heap h = heap_make(&w->heap.allocator);
    text copies = {.heap = &h};
    if (texts) {
        // A first pass grows the text to its full size.
        *texts = (thorp_bytes){0};
        for (int32_t i = 0; i < written; i++) {
            thorp_event measured = w->events.items[i];
            copy_strings(&measured, &copies);
        }
        copies.length = 0;
    }
    for (int32_t i = 0; i < written && !h.failed; i++) {
        thorp_event event = numbered_event(w, i);
        if (texts) {
            copy_strings(&event, &copies);
        }
        hand_out((char *)out + (size_t)i * size, size, &event, sizeof event);
    }
    return texts ? text_hand_over(&copies, texts, error) : THORP_OK;
}
