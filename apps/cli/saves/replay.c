// `thorp replay`: plays a recording, verifies its digests, and can stop at a tick and save there.
#include "support/command.h"

#ifdef THORP_WITH_SESSION

#include "common/system.h"
#include "input/mix_ups.h"
#include "input/setup.h"
#include "run/branch.h"
#include "run/summary.h"
#include "support/destination.h"
#include "support/progress.h"
#include "thorp/files.h"
#include "thorp/hooks.h"
#include "thorp/session.h"

#include <inttypes.h>

enum {
    LONGEST_STEP = 600,
    MOST_KEYFRAMES_LISTED = 20,
};

typedef struct viewing {
    const arguments *given;
    const char *path;
    thorp_bytes bytes;
    bool mapped;
    thorp_replay *replay;
    thorp_rules *rules;
} viewing;

static thorp_replay_facts facts_of(const viewing *v)
{
    thorp_replay_facts facts;
    thorp_replay_describe(v->replay, &facts, sizeof facts);
    return facts;
}

static void list_keyframes(const viewing *v)
{
    int64_t count = facts_of(v).keyframes;
    fputs("thorp: --seek opens it at the ticks", stderr);
    for (int64_t i = 0; i < count; i++) {
        bool repeats =
            thorp_replay_keyframe(v->replay, i) == thorp_replay_keyframe(v->replay, i + 1);
        if (!repeats && (i < MOST_KEYFRAMES_LISTED || i == count - 1)) {
            fprintf(stderr, "%s %" PRId64, i > MOST_KEYFRAMES_LISTED ? " ..." : "",
                    thorp_replay_keyframe(v->replay, i));
        }
    }
    fputs("; add --save SAVE to keep the town there\n", stderr);
}

static int fail(const viewing *v, const thorp_error *error)
{
    progress_clear();
    complain("cannot replay \"%s\": %s", v->path, error->message);
    if (error->code == THORP_ERROR_VERSION && thorp_replay_world(v->replay)) {
        list_keyframes(v);
    }
    return error->code == THORP_ERROR_CHECK ? STATUS_FAILED : STATUS_BAD_INPUT;
}

static int open_recording(viewing *v)
{
    thorp_error error;
    // A long recording may be larger than the memory, so it is mapped. Any other is read, since a
    // mapping follows what another program does to the file.
    v->mapped = map_file(v->path, THORP_MAX_PIPED_SAVE,
                         "thorp: error: the recording was cut short while it played\n", &v->bytes);
    if (!v->mapped &&
        thorp_file_read(v->path, THORP_MAX_PIPED_SAVE, &v->bytes, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    if (refuse_save(v->path, v->bytes, "a recording")) {
        return STATUS_BAD_INPUT;
    }
    bool opened =
        thorp_replay_open(NULL, v->bytes.data, v->bytes.size, &v->replay, &error) == THORP_OK &&
        thorp_rules_create(NULL, &v->rules, &error) == THORP_OK &&
        thorp_rules_enable_plugins(v->rules, &error) == THORP_OK &&
        thorp_rules_add_replay(v->rules, v->replay, &error) == THORP_OK &&
        thorp_rules_finish(v->rules, &error) == THORP_OK;
    return opened ? STATUS_OK : fail(v, &error);
}

static int play_to_end(viewing *v)
{
    thorp_error error;
    for (thorp_replay_facts facts; !(facts = facts_of(v)).finished;) {
        int64_t now = thorp_world_tick(thorp_replay_world(v->replay));
        progress_show(now - facts.first_tick, facts.last_tick - facts.first_tick, "tick %" PRId64,
                      now);
        if (thorp_replay_step(v->replay, LONGEST_STEP, &error) != THORP_OK) {
            return fail(v, &error);
        }
    }
    progress_clear();
    return STATUS_OK;
}

static int play(viewing *v)
{
    thorp_error error;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = v->rules;
    thorp_replay_facts facts = facts_of(v);
    int64_t tick = facts.first_tick;
    if (!option_integer(v->given, "--seek", 0, INT64_MAX, &tick)) {
        return STATUS_BAD_INPUT;
    }
    if (facts.cut_short) {
        caution("\"%s\" was cut short, and plays up to tick %" PRId64, v->path, facts.last_tick);
    }
    if (thorp_replay_seek(v->replay, &def, tick, &error) != THORP_OK) {
        return fail(v, &error);
    }
    bool stops = option_given(v->given, "--seek");
    int status =
        check_save(v->given, thorp_replay_world(v->replay), stops ? tick : facts.last_tick);
    status = status == STATUS_OK && !stops ? play_to_end(v) : status;
    if (status == STATUS_OK && facts.simulation != thorp_simulation_version()) {
        caution("\"%s\" was made by simulation version %d, not %d, so nothing was verified",
                v->path, facts.simulation, thorp_simulation_version());
    } else if (status == STATUS_OK) {
        print_line(stderr, "thorp: %" PRId64 " of its digests checked, all equal",
                   facts_of(v).digests_verified);
    }
    return status;
}

// A replay that departs from its recording is saved too, for `thorp diff`.
static int report(const viewing *v)
{
    const thorp_world *world = thorp_replay_world(v->replay);
    branch b = branch_watch(v->given, NULL);
    branch_follow(&b, world);
    int status = branch_save(&b, v->given, world);
    thorp_bytes_free(&b.held);
    spare_standard_output(v->given);
    return worse(status, print_summary(world, option_given(v->given, "--json")));
}

static int replay_recording(const arguments *given)
{
    viewing v = {.given = given, .path = given->operands[0]};
    int status = check_destinations(given, (const destination[]){{"--save", &save_file}, {0}});
    status = status == STATUS_OK ? open_recording(&v) : status;
    status = status == STATUS_OK ? play(&v) : status;
    if (status != STATUS_BAD_INPUT) {
        status = worse(status, report(&v));
    }
    thorp_replay_destroy(v.replay);
    thorp_rules_destroy(v.rules);
    if (v.mapped) {
        unmap_file(v.bytes);
    } else {
        thorp_bytes_free(&v.bytes);
    }
    return status;
}

static const option options[] = {
    {"--seek", "TICK", "go to that tick by the nearest keyframe, and stop there"},
    {"--save", "SAVE", "save the town where the replay stops"},
    REPLACE_OPTION,
    {"--no-compress", NULL, "write the save without zstd"},
    {"--json", NULL, "print the summary as one JSON object"},
    {NULL, NULL, NULL},
};

const command replay_command = {
    .name = "replay",
    .summary = "play a recording and verify its digests",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .options = options,
    .details = "A recording carries its content, so it needs no mods. One that a crash cut short\n"
               "plays up to the cut.\n",
    .examples = "  thorp run --years 2 --record town.rec\n"
                "  thorp replay town.rec\n"
                "  thorp replay town.rec --seek 250000 --save moment.thorp\n",
    .run = replay_recording,
};

#endif
