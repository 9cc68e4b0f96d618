// Works out the benchmark's figures. They are written as JSON, and the text is made from that.
#include "bench/bench.h"

#include <inttypes.h>
#include <stdlib.h>

static double sum_of(const int64_t *values, int64_t count)
{
    int64_t sum = 0;
    for (int64_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return (double)sum;
}

static int compare_integers(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void write_times(FILE *out, bench_figures *f)
{
    double citizens = (double)f->citizens;
    double ticks = (double)f->ticks;
    double total = sum_of(f->tick_nanoseconds, f->ticks);
    double working = (double)f->working_nanoseconds / (double)f->working_ticks;
    double asleep = (double)f->night_nanoseconds / (double)f->night_ticks;
    fprintf(out, ",\"ns_per_citizen_tick\":%.2f,\"cpu_ns_per_citizen_tick\":%.2f",
            total / ticks / citizens, (double)f->cpu_nanoseconds / ticks / citizens);
    fprintf(out, ",\"working_ns_per_citizen_tick\":%.2f,\"sleeping_ns_per_citizen_tick\":%.4f",
            working / citizens, asleep / citizens);
    fprintf(out, ",\"sleeping_to_working\":%.5f,\"share_asleep\":%.4f",
            working > 0 ? asleep / working : 0, (double)f->fewest_asleep / citizens);
    qsort(f->tick_nanoseconds, (size_t)f->ticks, sizeof *f->tick_nanoseconds, compare_integers);
    int64_t percentile = f->tick_nanoseconds[(f->ticks * 99 + 99) / 100 - 1];
    fprintf(out, ",\"tick_ms\":{\"mean\":%.4f,\"p99\":%.4f,\"max\":%.4f}", total / ticks / 1e6,
            (double)percentile / 1e6, (double)f->tick_nanoseconds[f->ticks - 1] / 1e6);
}

// Two readings of an object of running totals.
typedef struct change {
    const thorp_json *before, *after;
} change;

static change change_in(const thorp_json *before, const thorp_json *after, const char *member)
{
    return (change){thorp_json_get(before, member), thorp_json_get(after, member)};
}

static double growth(change c, const char *key)
{
    return (double)(json_integer(c.after, key) - json_integer(c.before, key));
}

static void write_growths(FILE *out, const char *name, change c, double divisor)
{
    fprintf(out, ",\"%s\":{", name);
    const char *separator = "";
    for (int32_t i = 0; i < thorp_json_count(c.after); i++) {
        const char *key = thorp_json_key(thorp_json_at(c.after, i));
        if (growth(c, key) != 0) {
            fputs(separator, out);
            print_json_string(out, key);
            fprintf(out, ":%.2f", growth(c, key) / divisor);
            separator = ",";
        }
    }
    fputc('}', out);
}

static void write_activity(FILE *out, const bench_figures *f)
{
    static const char *const daily[] = {"trips", "long_trips", "cells_walked", "goals",
                                        "items_made"};
    // Children are born meanwhile, and they count.
    int64_t both = json_integer(f->before, "population") + json_integer(f->after, "population");
    double citizen_ticks = (double)larger(both, 1) / 2 * (double)f->ticks;
    double citizen_days = citizen_ticks / f->town.ticks_per_day;
    change activity = change_in(f->before, f->after, "activity");
    fprintf(out, ",\"deaths\":%" PRId64 ",\"map_edits\":%.0f,\"refused_commands\":%" PRId64,
            json_integer(thorp_json_get(f->after, "deaths"), "total"),
            growth(activity, "map_edits"), f->refused_commands);
    for (size_t i = 0; i < sizeof daily / sizeof *daily; i++) {
        fprintf(out, ",\"%s\":%.3f", daily[i], growth(activity, daily[i]) / citizen_days);
    }
    fputs(",\"mean_needs\":", out);
    print_json(out, thorp_json_get(f->after, "mean_needs"));
    write_growths(out, "time_percent", change_in(f->before, f->after, "time"), citizen_ticks / 100);
    write_growths(out, "phase_ns", change_in(f->before, f->after, "phase_nanoseconds"),
                  citizen_ticks);
    write_growths(out, "counted_work", change_in(f->before, f->after, "counts"), citizen_days);
}

typedef struct text_line {
    const char *key, *heading, *unit;
} text_line;

static const text_line text_lines[] = {
    {"citizens", "Citizens", ""},
    {"map", "Map", " cells"},
    {"ticks", "Ticks timed", ""},
    {"threads", "Threads", ""},
    {"ns_per_citizen_tick", "Cost", " ns per citizen and tick"},
    {"cpu_ns_per_citizen_tick", "  in CPU time", " ns"},
    {"working_ns_per_citizen_tick", "  in working hours", " ns"},
    {"sleeping_ns_per_citizen_tick", "  at night", " ns"},
    {"sleeping_to_working", "  night / working", ""},
    {"share_asleep", "  share asleep", " or more"},
    {"phase_ns", "  by phase", " ns"},
    {"tick_ms", "Tick", " ms"},
    {"peak_mb", "Peak memory", " MiB"},
    {"trips", "Trips", " per citizen and day"},
    {"long_trips", "Long trips", " per citizen and day"},
    {"cells_walked", "Cells walked", " per citizen and day"},
    {"goals", "Goals", " per citizen and day"},
    {"items_made", "Items made", " per citizen and day"},
    {"counted_work", "Counted work", " per citizen and day"},
    {"time_percent", "Time by goal, in %", ""},
    {"mean_needs", "Mean needs", ""},
    {"map_edits", "Map edits", ""},
    {"refused_commands", "Refused commands", ""},
    {"deaths", "Deaths", ""},
    {"digest", "Digest", ""},
};

static int print_as_text(const char *json, size_t size)
{
    thorp_error error;
    thorp_json *figures = NULL;
    if (thorp_json_parse(NULL, "figures", json, size, &figures, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    for (size_t i = 0; i < sizeof text_lines / sizeof *text_lines; i++) {
        char *value = describe_json(thorp_json_get(figures, text_lines[i].key));
        print_line(stdout, "%-20s%s%s", text_lines[i].heading, value, text_lines[i].unit);
        free(value);
    }
    thorp_json_destroy(figures);
    return STATUS_OK;
}

int bench_print(bench_figures *f, bool as_json)
{
    char *json = NULL;
    size_t size = 0;
    FILE *out = text_open(&json, &size);
    fprintf(out, "{\"citizens\":%" PRId64 ",\"ticks\":%" PRId64 ",\"threads\":%" PRId64,
            f->citizens, f->ticks, f->threads);
    fprintf(out, ",\"full\":%s,\"map\":[%d,%d]", f->full ? "true" : "false", f->town.width,
            f->town.height);
    write_times(out, f);
    fprintf(out, ",\"peak_mb\":%.1f,\"digest\":", f->peak_mb);
    print_json(out, thorp_json_get(f->after, "digest"));
    write_activity(out, f);
    fputs("}\n", out);
    text_close(out);
    int status = as_json ? STATUS_OK : print_as_text(json, size);
    fputs(as_json ? json : "", stdout);
    free(json);
    return status;
}
