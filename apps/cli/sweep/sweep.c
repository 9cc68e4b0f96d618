// `thorp sweep`: plays a scenario over seeds and content values, on all cores.
#include "sweep/sweep.h"

#include "common/threads.h"
#include "support/progress.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_RUNS = 1000000, // in one shard
    MOST_SEEDS = 1000000000,
    MOST_FAILURES_SHOWN = 5,
};

// The sweep while it plays. All below `lock` is guarded by it, as are the runs.
typedef struct playing {
    sweep *sweep;
    results results;
    pthread_mutex_t lock;
    size_t done, printed;
    int write_status;
} playing;

static int read_seeds(sweep *s)
{
    const char *text = option_text(s->given, "--seeds");
    if (!text) {
        return complain("a sweep needs its seeds, such as --seeds 1..20");
    }
    const char *rest = read_unsigned(text, &s->first_seed);
    uint64_t last = s->first_seed;
    if (rest && strncmp(rest, "..", 2) == 0) {
        rest = read_unsigned(rest + 2, &last);
    }
    if (!rest || *rest || last < s->first_seed || last - s->first_seed >= MOST_SEEDS) {
        return complain("--seeds needs a rising range of at most %d seeds, such as 1..20, not "
                        "\"%s\"",
                        MOST_SEEDS, text);
    }
    s->seed_count = last - s->first_seed + 1;
    return STATUS_OK;
}

// N/N is 0/N, so that shards may be counted from 0 or from 1.
static int read_shard(sweep *s)
{
    const char *text = option_text(s->given, "--shard");
    const char *rest = read_unsigned(text ? text : "0/1", &s->shard);
    rest = rest && *rest == '/' ? read_unsigned(rest + 1, &s->shard_count) : NULL;
    if (!rest || *rest || s->shard_count == 0 || s->shard_count > MOST_SEEDS ||
        s->shard > s->shard_count) {
        return complain("--shard needs I/N with I from 1 to N, such as 2/8, not \"%s\"", text);
    }
    s->shard %= s->shard_count;
    return STATUS_OK;
}

static int list_runs(sweep *s)
{
    uint64_t total = s->variant_count * s->seed_count;
    uint64_t count = (total + s->shard_count - 1 - s->shard) / s->shard_count;
    if (count > MOST_RUNS) {
        return complain("%" PRIu64 " runs are more than the %d that one process holds; split them "
                        "with --shard",
                        count, MOST_RUNS);
    }
    s->runs = allocate((size_t)count, sizeof *s->runs);
    for (uint64_t number = s->shard; number < total; number += s->shard_count) {
        s->runs[s->run_count++] = (sweep_run){.variant = &s->variants[number / s->seed_count],
                                              .seed = s->first_seed + number % s->seed_count};
    }
    return STATUS_OK;
}

static int plan(sweep *s)
{
    int status = worse(read_seeds(s), read_shard(s));
    if (status == STATUS_OK) {
        status = check_destinations(
            s->given, (const destination[]){{"--out", NULL}, {"--report", &report_file}, {0}});
    }
    if (status == STATUS_OK) {
        status = setup_read(&s->setup, s->given);
    }
    if (status == STATUS_OK) {
        status = sweep_make_variants(s);
    }
    return status == STATUS_OK ? list_runs(s) : status;
}

// A file gets each line at once, so that no work is lost. Standard output gets them in order.
static int publish(playing *p, const sweep_run *run)
{
    if (p->results.file) {
        return results_append(&p->results, run->line);
    }
    progress_clear();
    while (p->printed < p->sweep->run_count && p->sweep->runs[p->printed].line) {
        puts(p->sweep->runs[p->printed++].line);
    }
    return fflush(stdout) == 0 ? STATUS_OK : STATUS_BAD_INPUT; // main says why
}

static void play_run(void *work, int32_t index, int32_t worker)
{
    (void)worker;
    playing *p = work;
    pthread_mutex_lock(&p->lock);
    sweep_run run = p->sweep->runs[index];
    bool wanted = !run.line && p->write_status == STATUS_OK && !interrupt_status();
    pthread_mutex_unlock(&p->lock);
    if (wanted) {
        sweep_play(p->sweep, &run);
    }
    if (!wanted || !run.line) {
        return;
    }
    pthread_mutex_lock(&p->lock);
    p->sweep->runs[index] = run;
    p->done++;
    p->write_status = p->write_status == STATUS_OK ? publish(p, &run) : p->write_status;
    progress_show((int64_t)p->done, (int64_t)p->sweep->run_count, "%zu of %zu runs", p->done,
                  p->sweep->run_count);
    pthread_mutex_unlock(&p->lock);
}

static int play_runs(playing *p, int64_t jobs)
{
    const sweep *s = p->sweep;
    for (size_t i = 0; i < s->run_count; i++) {
        p->done += s->runs[i].line != NULL;
    }
    if (p->done > 0) {
        print_line(stderr, "thorp: %zu of %zu runs are already in \"%s\"", p->done, s->run_count,
                   p->results.path);
    }
    thorp_tasks tasks;
    int status = threads_start((int32_t)jobs, &tasks);
    if (status == STATUS_OK) {
        interrupt_catch();
        progress_show((int64_t)p->done, (int64_t)s->run_count, "starting");
        tasks.run(tasks.context, play_run, p, (int32_t)s->run_count);
        progress_clear();
    }
    thorp_threads_stop(&tasks);
    if (p->done < s->run_count && interrupt_status()) {
        print_line(stderr, "thorp: stopped after %zu of %zu runs; %s", p->done, s->run_count,
                   p->results.file ? "the same command resumes" : "with --out a sweep can resume");
        return interrupt_status();
    }
    return worse(status, p->write_status);
}

static void show_failure(const sweep_run *run)
{
    thorp_json *result = NULL;
    thorp_json_parse(NULL, "result", run->line, strlen(run->line), &result, NULL);
    const char *messages = thorp_json_text(thorp_json_get(result, "messages"));
    print_line(stderr, "thorp: seed %" PRIu64 " failed with %s", run->seed, run->variant->label);
    while (messages && *messages) {
        size_t length = strcspn(messages, "\n");
        print_line(stderr, "  %.*s", (int)length, messages);
        messages += length + (messages[length] != '\0');
    }
    thorp_json_destroy(result);
}

static int show_failures(const sweep *s)
{
    int status = STATUS_OK;
    size_t failures = 0;
    for (size_t i = 0; i < s->run_count; i++) {
        status = worse(status, s->runs[i].status);
        if (s->runs[i].status != STATUS_OK && ++failures <= MOST_FAILURES_SHOWN) {
            show_failure(&s->runs[i]);
        }
    }
    if (failures > 0) {
        print_line(stderr, "thorp: %zu of %zu runs failed", failures, s->run_count);
    }
    return status;
}

// Runs of another origin cannot be played again or added to, but they still have their report.
static int report_foreign(const sweep *s, const results *r, const char *report)
{
    size_t held = 0;
    for (size_t i = 0; i < s->run_count; i++) {
        held += s->runs[i].line != NULL;
    }
    const char *other = r->origin.simulation == s->origin.simulation ? "other content"
                                                                     : "another simulation version";
    if (!report || held == 0) {
        return complain("\"%s\" was played with %s, so nothing can be added to it; give --out a "
                        "new file%s",
                        r->path, other, held ? ", or add --report for the runs that it holds" : "");
    }
    // A script must not take them for the runs that it asked for, so this fails all the same.
    if (sweep_write_report(s, &r->origin, report) != STATUS_OK) {
        return STATUS_BAD_INPUT;
    }
    (void)show_failures(s);
    if (held < s->run_count) {
        caution("the report lacks %zu of the %zu runs", s->run_count - held, s->run_count);
    }
    return complain(
        "\"%s\" was played with %s, so nothing is played now and the report shows those "
        "earlier runs; to play them anew, give --out a new file",
        r->path, other);
}

static int carry_out(sweep *s, int64_t jobs)
{
    const char *out = option_text(s->given, "--out");
    const char *report = option_text(s->given, "--report");
    playing p = {.sweep = s, .lock = PTHREAD_MUTEX_INITIALIZER};
    int status = out ? results_open(&p.results, out, s) : STATUS_OK;
    if (status == STATUS_OK) {
        status = p.results.is_foreign ? report_foreign(s, &p.results, report) : play_runs(&p, jobs);
    }
    if (status == STATUS_OK && !p.results.is_foreign) {
        status = out ? results_tidy(&p.results, s) : STATUS_OK;
        status = worse(status, report ? sweep_write_report(s, NULL, report) : STATUS_OK);
        status = worse(status, show_failures(s));
    }
    results_close(&p.results);
    return status;
}

static int run_sweep(const arguments *given)
{
    sweep s = {.given = given};
    int64_t jobs = thorp_threads_available();
    bool valid = option_integer(given, "--jobs", 1, THORP_MAX_THREADS, &jobs);
    int status = valid ? plan(&s) : STATUS_BAD_INPUT;
    if (status == STATUS_OK) {
        status = carry_out(&s, jobs);
    }
    for (size_t i = 0; i < s.run_count; i++) {
        free(s.runs[i].line);
    }
    for (size_t i = 0; i < s.variant_count; i++) {
        free(s.variants[i].settings);
        free(s.variants[i].label);
        thorp_rules_destroy(s.variants[i].rules);
    }
    free(s.runs);
    free(s.variants);
    setup_free(&s.setup);
    return status;
}

static const option options[] = {
    {"--seeds", "A..B", "play each seed from A to B (required)"},
    {"--set", "KEY=V1,V2", "try each value for SECTION.NAME.FIELD; repeat it for a grid"},
    SETUP_OPTIONS,
    {"--out", "FILE", "keep the lines in FILE, and skip the runs that it holds"},
    {"--report", "FILE.html", "plot population, stocks and causes of death"},
    {"--shard", "I/N", "play only the Ith of every N runs"},
    {"--jobs", "N", "play N runs at once (default: one per core)"},
    {NULL, NULL, NULL},
};

const command sweep_command = {
    .name = "sweep",
    .summary = "run a scenario over many seeds and content values",
    .operands = "[SCENARIO]",
    .most_operands = 1,
    .options = options,
    .details =
        "Each run gives one JSON line: its seed and values, its summary, and its population\n"
        "and stocks over time.\n",
    .examples = "  thorp sweep --seeds 1..20 --years 5 --out runs.jsonl --report runs.html\n"
                "  thorp sweep flood.json --seeds 1..8 --set buildings.barn.cost.log=20,40\n"
                "  parallel thorp sweep --seeds 1..99 --shard {}/3 --jobs 1 ::: 1 2 3\n",
    .run = run_sweep,
};
