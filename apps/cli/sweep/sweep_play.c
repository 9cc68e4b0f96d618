// Plays one run of a sweep and writes its line. A line holds no time or machine, so it is the same
// wherever it was played.
#include "run/play.h"
#include "support/progress.h"
#include "sweep/sweep.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct series {
    int32_t count;
    int64_t ticks[SWEEP_SAMPLES], population[SWEEP_SAMPLES];
    int64_t (*stock)[SWEEP_SAMPLES]; // by item
} series;

static play begin_play(const sweep *s, const variant *v, uint64_t seed, FILE *log)
{
    return (play){.rules = v->rules,
                  .scenario = &s->setup.scenario,
                  .seed = seed,
                  .audit = option_given(s->given, "--audit"),
                  .names_follies = option_given(s->given, "--follies"),
                  .vanilla = option_given(s->given, "--vanilla"),
                  .log = log};
}

// FNV-1a.
static uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001B3);
    }
    return hash;
}

// Files keep the hash, so it covers only what the user gave, and in a form that must not change.
void sweep_identify(sweep *s, const thorp_rules *unchanged)
{
    char *given = NULL;
    size_t size = 0;
    FILE *stream = text_open(&given, &size);
    fprintf(stream, "%s %.17g %d %d ", s->setup.length_option ? s->setup.length_option : "",
            s->setup.length,
            option_given(s->given, "--audit") + 2 * option_given(s->given, "--follies"),
            option_given(s->given, "--vanilla"));
    print_json(stream, s->setup.scenario.root);
    text_close(stream);
    snprintf(s->setup_hash, sizeof s->setup_hash, "%016" PRIx64,
             hash_bytes(UINT64_C(0xCBF29CE484222325), given, size));
    free(given);
    s->origin.simulation = thorp_simulation_version();
    snprintf(s->origin.content, sizeof s->origin.content, "%016" PRIx64,
             thorp_rules_fingerprint(unchanged));
}

int sweep_find_last_tick(const sweep *s, variant *v)
{
    play p = begin_play(s, v, s->setup.scenario.seed, stderr);
    int status = play_open(&p);
    if (status == STATUS_OK && !setup_last_tick(&s->setup, p.world, &v->last_tick)) {
        status = STATUS_BAD_INPUT;
    }
    play_close(&p);
    return status;
}

static void sample(series *history, const play *p)
{
    thorp_town town;
    thorp_world_town(p->world, &town, sizeof town);
    history->ticks[history->count] = thorp_world_tick(p->world);
    history->population[history->count] = town.population;
    for (int32_t item = 1; item <= thorp_rules_count(p->rules, "goods"); item++) {
        history->stock[item][history->count] = thorp_world_stock(p->world, 0, item);
    }
    history->count++;
}

static int play_and_sample(play *p, int64_t last_tick, series *history)
{
    while (history->count < SWEEP_SAMPLES) {
        int64_t due = last_tick * history->count / (SWEEP_SAMPLES - 1);
        int status = interrupt_status();
        while (status == STATUS_OK && thorp_world_tick(p->world) < due) {
            status = worse(play_advance(p, due), interrupt_status());
        }
        if (status != STATUS_OK) {
            return status;
        }
        sample(history, p);
    }
    return play_finish(p);
}

static void print_numbers(FILE *out, const char *key, const int64_t *numbers, int32_t count)
{
    print_json_string(out, key);
    fputs(":[", out);
    for (int32_t i = 0; i < count; i++) {
        fprintf(out, "%s%" PRId64, i ? "," : "", numbers[i]);
    }
    fputc(']', out);
}

// The summary's stock names the items; the rules number their tags too.
static void print_series(FILE *out, const series *history, const play *p, const thorp_json *stock)
{
    thorp_town town;
    thorp_world_town(p->world, &town, sizeof town);
    fprintf(out, ",\"series\":{\"ticks_per_day\":%d,\"ticks_per_year\":%d,", town.ticks_per_day,
            town.ticks_per_year);
    print_numbers(out, "tick", history->ticks, history->count);
    fputc(',', out);
    print_numbers(out, "population", history->population, history->count);
    fputs(",\"stock\":{", out);
    for (int32_t i = 0; i < thorp_json_count(stock); i++) {
        const char *item = thorp_json_key(thorp_json_at(stock, i));
        fputs(i ? "," : "", out);
        print_numbers(out, item, history->stock[thorp_rules_find(p->rules, "items", item)],
                      history->count);
    }
    fputs("}}", out);
}

static bool is_key_of_line(const char *key)
{
    return !strcmp(key, "seed") || !strcmp(key, "format") || !strcmp(key, "simulation") ||
           !strcmp(key, "content");
}

static void print_outcome(FILE *out, const thorp_json *summary)
{
    for (int32_t i = 0; i < thorp_json_count(summary); i++) {
        const thorp_json *member = thorp_json_at(summary, i);
        if (!is_key_of_line(thorp_json_key(member))) {
            fputc(',', out);
            print_json_string(out, thorp_json_key(member));
            fputc(':', out);
            print_json(out, member);
        }
    }
}

static char *write_line(const sweep *s, const sweep_run *run, const char *messages, const play *p,
                        const thorp_json *summary, const series *history)
{
    char *line = NULL;
    size_t size = 0;
    FILE *out = text_open(&line, &size);
    fprintf(out, "{\"seed\":%" PRIu64 ",\"format\":%d,\"simulation\":%" PRId64 ",", run->seed,
            SWEEP_FORMAT, s->origin.simulation);
    fprintf(out, "\"content\":\"%s\",\"set\":%s,\"setup\":\"%s\",\"status\":%d,\"messages\":",
            s->origin.content, run->variant->settings, s->setup_hash, run->status);
    print_json_string(out, messages);
    if (summary) {
        print_outcome(out, summary);
        print_series(out, history, p, thorp_json_get(summary, "stock"));
    }
    fputc('}', out);
    text_close(out);
    return line;
}

void sweep_play(const sweep *s, sweep_run *run)
{
    char *messages = NULL;
    size_t size = 0;
    play p = begin_play(s, run->variant, run->seed, text_open(&messages, &size));
    series history = {0};
    history.stock =
        allocate((size_t)thorp_rules_count(p.rules, "goods") + 1, sizeof *history.stock);
    int status = play_open(&p);
    if (status == STATUS_OK) {
        status = play_and_sample(&p, run->variant->last_tick, &history);
    }
    thorp_error error;
    thorp_json *summary = p.world ? parse_answer(thorp_world_summary, p.world, &error) : NULL;
    if (p.world && !summary) {
        status = worse(status, print_error(p.log, &error));
    }
    text_close(p.log);
    if (status < STATUS_SIGNAL) {
        run->status = status;
        run->line = write_line(s, run, messages, &p, summary, &history);
    }
    thorp_json_destroy(summary);
    play_close(&p);
    free(history.stock);
    free(messages);
}
