// Plays a world forward, with its steward, trace, audits, twin and expectations.
// Where it pauses between steps changes no result.
#include "run/play.h"

#include "input/expect.h"
#include "run/stewarding.h"
#include "run/trace.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_STEP = 50,
    STEP_NANOSECONDS = 50000000, // between looks for a signal
    // An audit or a reload costs in proportion to the map, however few people live on it.
    CELLS_CHECKED_HOURLY = 512 * 512,
    // The twin's intervals may grow by one tick for so many that have passed.
    TWIN_SLOWING = 16,
};

static thorp_world_def world_def(const play *p)
{
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = p->rules;
    scenario_describe(p->scenario, &def);
    def.seed = p->seed;
    def.tasks = p->tasks;
    return def;
}

static int fail_at_tick(const play *p, const char *what, const thorp_error *error)
{
    print_line(p->log, "thorp: error: %s at tick %" PRId64 ": %s", what, thorp_world_tick(p->world),
               error->message);
    return error->code == THORP_ERROR_MEMORY ? STATUS_BAD_INPUT : STATUS_FAILED;
}

static int compare_twin(const play *p, const char *what)
{
    thorp_error error;
    bool same = thorp_world_compare(p->world, p->twin_world, &error) == THORP_OK;
    return same ? STATUS_OK : fail_at_tick(p, what, &error);
}

// Short at first, so that a brief scenario is cut in many places, and in step with no timer.
static int64_t twin_interval(const play *p)
{
    int64_t elapsed = thorp_world_tick(p->world) - p->first_tick;
    int64_t longest = smaller(8 + elapsed / TWIN_SLOWING, p->check_interval);
    uint64_t scrambled = (p->twin_reloads + p->seed) * UINT64_C(0x9E3779B97F4A7C15) >> 32U;
    return 1 + (int64_t)(scrambled % (uint64_t)longest);
}

static int reload_twin(play *p)
{
    thorp_error error;
    thorp_bytes save = {0};
    thorp_result result = thorp_world_save(p->twin_world ? p->twin_world : p->world, &save, &error);
    thorp_world_destroy(p->twin_world);
    p->twin_world = NULL;
    if (result == THORP_OK) {
        thorp_world_def def = world_def(p);
        result = thorp_world_load(&def, save.data, save.size, &p->twin_world, &error);
    }
    thorp_bytes_free(&save);
    p->twin_reloads++;
    p->twin_due = thorp_world_tick(p->world) + twin_interval(p);
    return result == THORP_OK ? compare_twin(p, "the twin differs")
                              : fail_at_tick(p, "the twin could not be reloaded", &error);
}

static int audit(const play *p)
{
    thorp_error error;
    bool sound = thorp_world_audit(p->world, &error) == THORP_OK;
    return sound ? STATUS_OK : print_error(p->log, &error);
}

// `tick` is the present one or EXPECT_AT_END. A failure does not stop the run.
static void test_expectations(play *p, int64_t tick)
{
    p->expectations = worse(p->expectations, expect_test(p->scenario, tick, p->world, p->log));
}

static int64_t check_interval(const thorp_world *world)
{
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    int64_t hours = larger(1, (int64_t)town.width * town.height / CELLS_CHECKED_HOURLY);
    return smaller(hours * town.ticks_per_hour, town.ticks_per_day);
}

static void watch_for_follies(const play *p)
{
    thorp_world_watch(p->world,
                      p->audit || p->names_follies || expect_asks_for_follies(p->scenario));
}

// Loads it either way, since only that lists every loss.
static thorp_result load_save(play *p, const thorp_world_def *def, thorp_error *error)
{
    thorp_bytes dropped;
    thorp_result result =
        thorp_world_load_dropping(def, p->save->data, p->save->size, &p->world, &dropped, error);
    const char *line = dropped.data;
    for (const char *end; line && (end = strchr(line, '\n')) != NULL; line = end + 1) {
        print_line(p->log, "thorp: %s %.*s", p->drop_missing ? "warning: dropped" : "would drop",
                   (int)(end - line), line);
    }
    if (dropped.size > 0 && !p->drop_missing) {
        *error = (thorp_error){THORP_ERROR_REFUSED,
                               "the save holds things that this content lacks. Add their mod or "
                               "a rename table, or go ahead with --drop-missing"};
        result = error->code;
    }
    thorp_bytes_free(&dropped);
    return result;
}

int play_open(play *p)
{
    thorp_error error;
    thorp_world_def def = world_def(p);
    thorp_result result =
        p->save ? load_save(p, &def, &error) : thorp_world_create(&def, &p->world, &error);
    if (result != THORP_OK || stewarding_begin(p, &error) != THORP_OK) {
        return print_error(p->log, &error);
    }
    p->recorder.world = p->world;
    watch_for_follies(p);
    p->first_tick = thorp_world_tick(p->world);
    p->check_interval = check_interval(p->world);
    int status = p->twin ? reload_twin(p) : STATUS_OK;
    if (status == STATUS_OK) {
        test_expectations(p, p->first_tick);
    }
    return status;
}

void play_adopt(play *p, const thorp_world *world, bool is_first)
{
    p->world = (thorp_world *)world; // only to trace and watch it, which changes no result
    thorp_world_trace(p->world, p->trace != NULL);
    watch_for_follies(p);
    p->check_interval = check_interval(world);
    p->steward_tick = 0;
    p->branch.passed = false;
    branch_follow(&p->branch, world);
    if (is_first) {
        p->first_tick = thorp_world_tick(world);
    }
    test_expectations(p, thorp_world_tick(world));
}

// Once for each of the first few goals, however many creatures have them.
static void warn_of_spin(play *p, const thorp_event *event)
{
    for (int i = 0; i < MOST_SPINS_NAMED; i++) {
        if (!p->spun[i]) {
            p->spun[i] = event->name;
            print_line(p->log,
                       "thorp: warning: at tick %" PRId64 " the goal \"%s\" keeps ending at once, "
                       "having done nothing; give it a condition, a cooldown or a wait",
                       event->tick, event->name);
        }
        if (strcmp(p->spun[i], event->name) == 0) {
            return;
        }
    }
}

void play_hear(play *p, const thorp_event *event)
{
    if (strcmp(event->type, "refused") == 0) {
        print_line(p->log, "thorp: warning: a command was refused at tick %" PRId64 ": %s",
                   event->tick, event->detail ? event->detail : "no reason was given");
    } else if (strcmp(event->type, "spin") == 0) {
        warn_of_spin(p, event);
    } else if (strcmp(event->type, "folly") == 0 && p->names_follies) {
        print_line(p->log, "thorp: folly at tick %" PRId64 ", %s, creature %" PRIu64 ": %s: %s",
                   event->tick, spell_cell(event->at, ", ").text, event->subject, event->name,
                   event->detail);
    } else if (strcmp(event->type, "cut_off") == 0) {
        print_line(p->log, "thorp: warning: at tick %" PRId64 " %s", event->tick, event->detail);
    } else if (strcmp(event->type, "plugin_disabled") == 0) {
        print_line(p->log, "thorp: warning: %s", event->detail);
    } else if (strcmp(event->type, "plugin_log") == 0) {
        print_line(p->log, "thorp: %s, tick %" PRId64 ": %s", event->name, event->tick,
                   event->detail);
    } else if (p->trace) {
        trace_event(p->trace, p->world, event);
    }
}

int64_t play_next_pause(const play *p, int64_t last_tick)
{
    int64_t now = thorp_world_tick(p->world);
    // Steps always end on the same multiples, so that a recording does not depend on the clock.
    int64_t ticks = smaller(larger(p->step_ticks, 1), LONGEST_STEP - now % LONGEST_STEP);
    int64_t pause = smaller(smaller(last_tick, now + ticks), expect_next_tick(p->scenario, now));
    if (p->branch.held.data && p->branch.tick > now) {
        pause = smaller(pause, p->branch.tick);
    }
    if (p->audit) {
        pause = smaller(pause, now + p->check_interval - now % p->check_interval);
    }
    return p->twin ? smaller(pause, p->twin_due) : pause;
}

// The steward plays before a step, not after one, so that a save never holds half of its turn.
static thorp_result step(play *p, int64_t last_tick, thorp_error *error)
{
    int64_t pause = play_next_pause(p, last_tick);
    thorp_world_trace(p->world, p->trace != NULL);
    thorp_result result = stewarding_turn(p, &pause, error);
    int64_t ticks = pause - thorp_world_tick(p->world);
    if (result == THORP_OK) {
        result = recorder_step(&p->recorder, ticks, error);
    }
    return result == THORP_OK && p->twin ? thorp_world_step(p->twin_world, ticks, error) : result;
}

int play_advance(play *p, int64_t last_tick)
{
    thorp_error error;
    if (step(p, last_tick, &error) != THORP_OK) {
        return print_error(p->log, &error);
    }
    thorp_event event;
    for (int32_t i = 0; thorp_world_event(p->world, i, &event, sizeof event); i++) {
        play_hear(p, &event);
    }
    return play_check(p);
}

// Steps grow while they are quick, and shrink in a heavy world.
static void size_next_step(play *p)
{
    int64_t now = clock_nanoseconds(NULL);
    int64_t affordable = p->step_ticks * STEP_NANOSECONDS / larger(now - p->stepped_at, 1);
    p->step_ticks = larger(1, smaller(affordable, smaller(2 * p->step_ticks, LONGEST_STEP)));
    p->stepped_at = now;
}

int play_check(play *p)
{
    size_next_step(p);
    branch_follow(&p->branch, p->world);
    int64_t now = thorp_world_tick(p->world);
    int status = p->audit && now % p->check_interval == 0 ? audit(p) : STATUS_OK;
    if (status == STATUS_OK && p->twin && now == p->twin_due) {
        status = reload_twin(p);
    }
    if (status == STATUS_OK) {
        test_expectations(p, now);
    }
    return status;
}

int play_finish(play *p)
{
    int status = p->audit ? audit(p) : STATUS_OK;
    if (p->twin) {
        status = worse(status, compare_twin(p, "the twin differs"));
    }
    test_expectations(p, EXPECT_AT_END);
    int64_t now = thorp_world_tick(p->world);
    status = worse(status, expect_report_missed(p->scenario, p->first_tick, now, p->log));
    return worse(status, p->expectations);
}

void play_close(play *p)
{
    (void)recorder_finish(&p->recorder);
    thorp_bytes_free(&p->branch.held);
    thorp_world_destroy(p->twin_world);
    thorp_world_destroy(p->world);
    p->world = p->twin_world = NULL;
}
