// The public face of a world: its life, its step and its events.
#include "kernel/border.h"
#include "kernel/labels.h"
#include "mind/mind.h"
#include "save/identity.h"
#include "sim/host/plugins.h"
#include "sim/scenario.h"

#include <string.h>

int32_t thorp_id_kind(thorp_id id)
{
    return (int32_t)id_kind(id);
}

void thorp_world_def_init(thorp_world_def *def, size_t size)
{
    thorp_world_def defaults = {.size = (uint32_t)size, .seed = 1};
    hand_out(def, size, &defaults, sizeof defaults);
}

thorp_result thorp_world_create(const thorp_world_def *given, thorp_world **out, thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the world.");
    }
    *out = NULL;
    thorp_world_def def;
    thorp_result result = world_def_read(given, &def, error);
    if (result != THORP_OK) {
        return result;
    }
    heap h = heap_make(&def.allocator);
    arena notes = {.heap = &h};
    diagnostics report = {.arena = &notes};
    result = scenario_build(&def, &report, out, error);
    arena_free(&notes);
    if (result == THORP_OK) {
        identity_settle(*out);
    }
    return result;
}

void thorp_world_destroy(thorp_world *w)
{
    world_destroy(w);
}

static void trace_steps(world *w)
{
    FOR_EACH_LINKED(w, &creature_labels_relation, TOWN_ID, id) {
        const creature *c =
            creature_get(w, ((const label *)entity_as(w, ENTITY_LABEL, id))->target);
        if (c) {
            walk_trace(w, c);
        }
    }
}

static void run_tick(world *w)
{
    w->tick++;
    if (w->tracing) {
        trace_steps(w);
    }
    timers_run(w);
    world_end_phase(w, PHASE_WAKE);
    if (w->map.edited) {
        map_commit(w);
        world_end_phase(w, PHASE_MAP);
    }
    planner_run(w);
    map_commit(w);
}

static void run_tick_with_plugins(world *w)
{
    int32_t first_event = w->events.count;
    plugins_start(w);
    run_tick(w);
    plugins_end_tick(w, first_event);
}

thorp_result thorp_world_step(thorp_world *w, int64_t ticks, thorp_error *error)
{
    thorp_result result = world_usable(w, error);
    if (result != THORP_OK) {
        return result;
    }
    if (w->stepping) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A callback cannot step its own world.");
    }
    if (ticks < 0 || ticks >= TICK_LIMIT - w->tick) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "Cannot step %lld ticks: a world runs forward, and stops before tick %d.",
            (long long)ticks, TICK_LIMIT);
    }
    world_expire_events(w);
    w->stepping = true;
    world_end_phase(w, PHASE_COUNT);
    for (; ticks > 0 && !w->heap.failed; ticks--) {
        (has_plugins(w) ? run_tick_with_plugins : run_tick)(w);
    }
    w->stepping = false;
    world_publish_events(w);
    return world_usable(w, error);
}

int64_t thorp_world_tick(const thorp_world *w)
{
    return w ? w->tick : 0;
}

const thorp_rules *thorp_world_rules(const thorp_world *w)
{
    return w ? w->def.rules : NULL;
}

void thorp_world_trace(thorp_world *w, bool on)
{
    if (w) {
        w->tracing = on;
    }
}

void thorp_world_watch(thorp_world *w, bool on)
{
    if (w) {
        w->watching = on;
    }
}

thorp_id thorp_world_find(const thorp_world *w, const char *name)
{
    return w && name ? label_target(w, name) : 0;
}

const char *thorp_world_label(const thorp_world *w, thorp_id id)
{
    return w ? label_of(w, id) : NULL;
}
