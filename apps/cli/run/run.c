// `thorp run`: simulates a scenario, a save or the stock town, and prints a summary.
#include "common/threads.h"
#include "input/setup.h"
#include "run/play.h"
#include "run/room.h"
#include "run/summary.h"
#include "support/destination.h"
#include "support/progress.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

typedef struct run {
    const arguments *given;
    setup setup;
    thorp_bytes save;
    thorp_rules *rules;
    play play;
    room *room;
    int64_t last_tick;
} run;

// A long run must not end in the news that its results cannot be kept.
static int check_outputs(const arguments *given)
{
    static const destination outputs[] = {
        {"--save", &save_file}, {"--trace", &trace_file}, {"--record", &recording_file}, {0}};
    return check_destinations(given, outputs);
}

static int read_inputs(run *r)
{
    const char *load = option_text(r->given, "--load");
    int status = setup_read(&r->setup, r->given);
    r->play.seed = r->setup.scenario.seed;
    if (status != STATUS_OK || !option_unsigned(r->given, "--seed", &r->play.seed)) {
        return STATUS_BAD_INPUT;
    }
    if (load && option_given(r->given, "--seed")) {
        caution("--seed has no effect with --load: a save keeps its seed");
    }
    if (load) {
        r->play.save = r->setup.recipe.save = &r->save;
        status = read_save(load, &r->save);
    }
    return status == STATUS_OK ? load_rules(&r->setup.recipe, &r->setup.found, &r->rules) : status;
}

static int fail_trace(const run *r)
{
    return complain("cannot write \"%s\": %s", option_text(r->given, "--trace"), strerror(errno));
}

static bool compresses(const run *r)
{
    return !option_given(r->given, "--no-compress");
}

static bool is_in_room(const run *r)
{
    return option_given(r->given, "--host") || option_given(r->given, "--join");
}

static int open_world(run *r)
{
    play *p = &r->play;
    p->rules = r->rules;
    p->scenario = &r->setup.scenario;
    p->audit = option_given(r->given, "--audit");
    p->names_follies = option_given(r->given, "--follies");
    p->twin = option_given(r->given, "--twin");
    p->vanilla = option_given(r->given, "--vanilla");
    p->drop_missing = option_given(r->given, "--drop-missing");
    p->log = stderr;
    // A guest is sent its world.
    int status = option_given(r->given, "--join") ? STATUS_OK : play_open(p);
    if (status != STATUS_OK) {
        return status;
    }
    if (p->world && !setup_last_tick(&r->setup, p->world, &r->last_tick)) {
        return STATUS_BAD_INPUT;
    }
    // Which town a room will give is not known yet.
    if (!is_in_room(r) && check_save(r->given, p->world, r->last_tick) != STATUS_OK) {
        return STATUS_BAD_INPUT;
    }
    // Opened last, so that bad input leaves an earlier recording and trace alone.
    const char *recording = option_text(r->given, "--record");
    p->recorder.replaces = option_given(r->given, "--replace");
    p->recorder.last_tick = r->last_tick;
    if (recording && !is_in_room(r) && !recorder_start(&p->recorder, recording, compresses(r))) {
        return STATUS_BAD_INPUT;
    }
    const char *trace = option_text(r->given, "--trace");
    p->trace = trace ? create_file(trace, &trace_file) : NULL;
    return trace && !p->trace ? STATUS_BAD_INPUT : STATUS_OK;
}

static void show_progress(const run *r)
{
    thorp_town town;
    thorp_world_town(r->play.world, &town, sizeof town);
    int64_t first = r->play.first_tick;
    progress_show(thorp_world_tick(r->play.world) - first, r->last_tick - first,
                  "year %d, month %d, population %d", town.year + 1, town.month + 1,
                  town.population);
}

static int advance_to_end(run *r)
{
    play *p = &r->play;
    while (thorp_world_tick(p->world) < r->last_tick) {
        if (interrupt_status()) {
            print_line(stderr, "thorp: stopped at tick %" PRId64, thorp_world_tick(p->world));
            return interrupt_status();
        }
        int status = play_advance(p, r->last_tick);
        if (status != STATUS_OK) {
            return status;
        }
        if ((p->trace && ferror(p->trace)) || recorder_failed(&p->recorder)) {
            return STATUS_BAD_INPUT; // closing it says why
        }
        show_progress(r);
    }
    return play_finish(p);
}

static int close_trace(const run *r)
{
    FILE *trace = r->play.trace;
    bool failed = trace && ferror(trace);
    return (trace && fclose(trace) != 0) || failed ? fail_trace(r) : STATUS_OK;
}

// A run that stopped or failed is saved too: that is the moment for `thorp why`.
static int simulate(run *r)
{
    r->play.branch = branch_watch(r->given, &r->save);
    if (r->play.world) {
        branch_follow(&r->play.branch, r->play.world);
    }
    int status =
        is_in_room(r) ? room_play(r->given, &r->setup, &r->play, &r->room) : advance_to_end(r);
    progress_clear();
    status = worse(status, close_trace(r));
    status = worse(status, recorder_finish(&r->play.recorder));
    if (!r->play.world) {
        return status;
    }
    const char *save = option_text(r->given, "--save");
    // A room may be joined amid a tick's commands, so a difference there proves nothing.
    r->play.branch.differs &= !is_in_room(r);
    int saved = branch_save(&r->play.branch, r->given, r->play.world);
    if (save && saved == STATUS_OK && status > STATUS_SIGNAL) {
        print_line(stderr, "thorp: saved; continue with --load %s", save);
    }
    spare_standard_output(r->given);
    status = worse(status, print_summary(r->play.world, option_given(r->given, "--json")));
    return saved == STATUS_OK ? status : saved;
}

static int run_town(const arguments *given)
{
    run r = {.given = given};
    int32_t threads = 0;
    int status =
        threads_read_option(given, &threads) ? room_check_options(given) : STATUS_BAD_INPUT;
    if (status == STATUS_OK) {
        status = check_outputs(given);
    }
    if (status == STATUS_OK) {
        status = read_inputs(&r);
    }
    if (status == STATUS_OK) {
        status = threads_start(threads, &r.play.tasks);
    }
    if (status == STATUS_OK) {
        status = open_world(&r);
    }
    if (status == STATUS_OK) {
        interrupt_catch();
        status = simulate(&r);
    }
    room_close(r.room);
    play_close(&r.play);
    thorp_threads_stop(&r.play.tasks);
    thorp_rules_destroy(r.rules);
    thorp_bytes_free(&r.save);
    setup_free(&r.setup);
    return status;
}

static const option options[] = {
    {"--seed", "N", "seed the map and all chance (default: the scenario's, or 1)"},
    SETUP_OPTIONS,
    {"--twin", NULL, "compare with a copy that is saved and reloaded all the time"},
    {"--load", "SAVE", "continue a saved town; lengths count from its tick"},
    {"--drop-missing", NULL, "with --load and --mod: drop what the mods no longer define"},
    {"--save", "SAVE", "save the town at the end, or on Ctrl-C"},
    REPLACE_OPTION,
    {"--no-compress", NULL, "write the save and the recording without zstd"},
    {"--record", "FILE", "record the run, for thorp replay"},
    {"--trace", "FILE", "write what the creatures with an id do, as JSON Lines"},
    {"--json", NULL, "print the summary as one JSON object"},
    THREADS_OPTION,
    ROOM_OPTIONS,
    {NULL, NULL, NULL},
};

const command run_command = {
    .name = "run",
    .summary = "simulate a scenario, a save or the stock town",
    .operands = "[SCENARIO]",
    .most_operands = 1,
    .options = options,
    .details = "With no scenario, the steward plays a generated map for a year. A scenario runs\n"
               "for its \"days\", or else for one day, and its expectations are tested.\n"
               "In a room, every player runs to the host's last tick.\n",
    .examples = "  thorp run --years 5 --seed 7 --save town.thorp\n"
                "  thorp run --load town.thorp --days 3 --json\n"
                "  thorp run flood.json --mod my_mod --audit --twin --trace flood.jsonl\n"
                "  thorp run --host ws://localhost:8467 --room our-town --players 2\n"
                "  thorp run --join ws://localhost:8467 --room our-town\n",
    .run = run_town,
};
