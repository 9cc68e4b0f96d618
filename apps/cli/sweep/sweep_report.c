// A sweep's report: one HTML file with a table of the variants and plots of population, causes of
// death, follies and stocks.
#include "sweep/chart.h"
#include "sweep/sweep.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_FAILURES_LISTED = 50
};

// A quantity over time, for each variant. A cause of death or a folly uses only its first point.
typedef struct curve {
    char *name;
    spread (*points)[SWEEP_SAMPLES];
    bool ever_above_zero;
} curve;

typedef struct curves {
    curve *items;
    size_t count;
} curves;

typedef struct tally {
    size_t runs, failures;
    spread population, births, deaths;
    double times[SWEEP_SAMPLES];
} tally;

typedef struct report {
    const sweep *sweep;
    const run_origin *foreign;
    size_t run_count;
    int64_t last_tick; // of the first variant that has runs
    tally *tallies;    // by variant
    curves people, stocks, causes, follies;
    const char *unit_key; // the member of a series that divides its ticks
    FILE *failures;
    size_t failure_count;
} report;

static curve *find_curve(const report *r, curves *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0) {
            return &list->items[i];
        }
    }
    list->items = make_room(list->items, list->count, sizeof *list->items);
    curve *added = &list->items[list->count++];
    *added = (curve){.name = format_string("%s", name)};
    added->points = allocate(r->sweep->variant_count, sizeof *added->points);
    return added;
}

// `values` is an array, or one number.
static void add_values(curve *c, size_t row, const thorp_json *values)
{
    bool single = thorp_json_type(values) == THORP_JSON_NUMBER;
    for (int32_t i = 0; i < (single ? 1 : thorp_json_count(values)) && i < SWEEP_SAMPLES; i++) {
        double value = json_real(single ? values : thorp_json_at(values, i));
        spread_add(&c->points[row][i], value);
        c->ever_above_zero = c->ever_above_zero || value > 0;
    }
}

static void add_series(report *r, size_t row, const thorp_json *series)
{
    if (!r->unit_key) {
        int64_t year = json_integer(series, "ticks_per_year");
        r->unit_key = r->last_tick >= 2 * year ? "ticks_per_year" : "ticks_per_day";
    }
    const thorp_json *ticks = thorp_json_get(series, "tick");
    for (int32_t i = 0; i < thorp_json_count(ticks) && i < SWEEP_SAMPLES; i++) {
        r->tallies[row].times[i] = json_real(thorp_json_at(ticks, i)) /
                                   (double)larger(1, json_integer(series, r->unit_key));
    }
    add_values(find_curve(r, &r->people, "Citizens"), row, thorp_json_get(series, "population"));
    const thorp_json *stock = thorp_json_get(series, "stock");
    for (int32_t i = 0; thorp_json_key(thorp_json_at(stock, i)); i++) {
        const thorp_json *item = thorp_json_at(stock, i);
        add_values(find_curve(r, &r->stocks, thorp_json_key(item)), row, item);
    }
}

static void add_parts(report *r, curves *list, size_t row, const thorp_json *counts)
{
    for (int32_t i = 0; thorp_json_key(thorp_json_at(counts, i)); i++) {
        const thorp_json *part = thorp_json_at(counts, i);
        if (strcmp(thorp_json_key(part), "total") != 0) {
            add_values(find_curve(r, list, thorp_json_key(part)), row, part);
        }
    }
}

static void add_outcome(report *r, size_t row, const thorp_json *result)
{
    const thorp_json *deaths = thorp_json_get(result, "deaths");
    spread_add(&r->tallies[row].population, (double)json_integer(result, "population"));
    spread_add(&r->tallies[row].births, (double)json_integer(result, "births"));
    spread_add(&r->tallies[row].deaths, (double)json_integer(deaths, "total"));
    add_parts(r, &r->causes, row, deaths);
    add_parts(r, &r->follies, row, thorp_json_get(result, "follies"));
}

static void add_failure(report *r, const sweep_run *run, const thorp_json *result)
{
    const char *messages = thorp_json_text(thorp_json_get(result, "messages"));
    if (++r->failure_count <= MOST_FAILURES_LISTED) {
        fprintf(r->failures, "<p>Seed %" PRIu64 ", ", run->seed);
        print_html(r->failures, run->variant->label);
        fputs("</p>\n<pre>", r->failures);
        print_html(r->failures, messages ? messages : "");
        fputs("</pre>\n", r->failures);
    }
}

static int add_run(report *r, const sweep_run *run)
{
    thorp_error error;
    thorp_json *result = NULL;
    if (thorp_json_parse(NULL, "result", run->line, strlen(run->line), &result, &error)) {
        return print_error(stderr, &error);
    }
    size_t row = (size_t)(run->variant - r->sweep->variants);
    r->tallies[row].runs++;
    // Other content may have had another calendar.
    if (r->run_count++ == 0) {
        bool ran_to_end = r->foreign && run->status == STATUS_OK;
        r->last_tick = ran_to_end ? json_integer(result, "tick") : run->variant->last_tick;
    }
    if (run->status != STATUS_OK) {
        r->tallies[row].failures++;
        add_failure(r, run, result);
    }
    if (thorp_json_get(result, "series")) {
        add_outcome(r, row, result);
        add_series(r, row, thorp_json_get(result, "series"));
    }
    thorp_json_destroy(result);
    return STATUS_OK;
}

static void write_heading(FILE *out, const report *r)
{
    const sweep *s = r->sweep;
    const char *subject = s->setup.scenario.path ? s->setup.scenario.path : "the stock town";
    fputs("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Sweep of ",
          out);
    print_html(out, subject);
    fputs("</title>\n<style>\n"
          "body { font: 15px/1.4 system-ui, sans-serif; color: #222; background: #fff;\n"
          "       max-width: 980px; margin: 2em auto; padding: 0 1em }\n"
          "h2 { margin: 1.6em 0 .3em } svg { max-width: 100% } pre { white-space: pre-wrap }\n"
          "table { border-collapse: collapse; width: 100% } small { color: #666 }\n"
          "th, td { padding: .3em .6em; border-bottom: 1px solid #ddd; text-align: right }\n"
          "th:first-child, td:first-child { text-align: left }\n"
          "</style>\n<h1>Sweep of ",
          out);
    print_html(out, subject);
    fprintf(out, "</h1>\n<p>%zu runs of %" PRId64 " ticks, seeds %" PRIu64 " to %" PRIu64,
            r->run_count, r->last_tick, s->first_seed, s->first_seed + s->seed_count - 1);
    if (s->shard_count > 1) {
        fprintf(out, ", <strong>shard %s only</strong>", option_text(s->given, "--shard"));
    }
    const run_origin *origin = r->foreign ? r->foreign : &s->origin;
    fprintf(out, ". Simulation version %" PRId64 ", content ", origin->simulation);
    print_html(out, origin->content);
    fprintf(out,
            "%s. Figures and lines are means over the seeds; brackets and bands give the lowest "
            "and highest.</p>\n",
            r->foreign ? ", <strong>not those in use when this report was written</strong>" : "");
}

static void write_cell(FILE *out, const spread *s)
{
    if (s->count == 0) {
        fputs("<td>", out);
        return;
    }
    fprintf(out, "<td>%.1f <small>(%.0f&ndash;%.0f)</small>", spread_mean(s), s->least, s->most);
}

static void write_table(FILE *out, const report *r)
{
    fputs("<table>\n<tr><th>Content<th>Runs<th>Failed<th>Final population<th>Births<th>Deaths\n",
          out);
    for (size_t i = 0; i < r->sweep->variant_count; i++) {
        const tally *t = &r->tallies[i];
        fputs("<tr><td>", out);
        chart_swatch(out, i);
        fputc(' ', out);
        print_html(out, r->sweep->variants[i].label);
        fprintf(out, "<td>%zu<td>%zu", t->runs, t->failures);
        write_cell(out, &t->population);
        write_cell(out, &t->births);
        write_cell(out, &t->deaths);
        fputc('\n', out);
    }
    fputs("</table>\n", out);
}

static void write_curves(FILE *out, const report *r, const curves *list, chart frame)
{
    size_t count = r->sweep->variant_count;
    chart_line *lines = allocate(count, sizeof *lines);
    frame.x_unit = r->unit_key && strstr(r->unit_key, "year") ? "years" : "days";
    for (size_t c = 0; c < list->count; c++) {
        for (size_t i = 0; i < count; i++) {
            lines[i] = (chart_line){r->sweep->variants[i].label, r->tallies[i].times,
                                    list->items[c].points[i], SWEEP_SAMPLES};
        }
        frame.title = list->items[c].name;
        if (list->items[c].ever_above_zero) {
            chart_lines(out, frame, lines, count);
        }
    }
    free(lines);
}

static void write_parts(FILE *out, const report *r, const curves *list, const char *caption,
                        const char *if_none)
{
    size_t rows = r->sweep->variant_count;
    const char **labels = allocate(rows, sizeof *labels);
    const char **names = allocate(list->count, sizeof *names);
    double *means = allocate(rows * list->count, sizeof *means);
    size_t filled = 0;
    size_t parts = 0;
    for (size_t row = 0; row < rows; row++) {
        labels[row] = r->sweep->variants[row].label;
        parts = 0;
        for (size_t c = 0; c < list->count; c++) {
            if (list->items[c].ever_above_zero) {
                names[parts++] = list->items[c].name;
                means[filled++] = spread_mean(list->items[c].points[row]);
            }
        }
    }
    fprintf(out, "<p>%s</p>\n", parts ? caption : if_none);
    if (parts) {
        chart_bars(out, labels, rows, names, parts, means);
    }
    free(means);
    free(names);
    free(labels);
}

static int write_page(const report *r, const char *failures, const char *path)
{
    char *page = NULL;
    size_t size = 0;
    FILE *out = text_open(&page, &size);
    write_heading(out, r);
    write_table(out, r);
    fputs("<h2>Population</h2>\n", out);
    write_curves(out, r, &r->people, (chart){.width = 960, .height = 320});
    fputs("<h2>Causes of death</h2>\n", out);
    write_parts(out, r, &r->causes, "Deaths per run.", "Nobody died in any run.");
    if (r->follies.count > 0) {
        fputs("<h2>Follies</h2>\n", out);
        write_parts(out, r, &r->follies, "Follies per run.", "None was seen in any run.");
    }
    fputs("<h2>Stocks</h2>\n", out);
    write_curves(out, r, &r->stocks, (chart){.width = 318, .height = 210});
    if (r->failure_count > 0) {
        fprintf(out, "<h2>Failed runs</h2>\n<p>The first %" PRId64 " of %zu.</p>\n%s",
                smaller((int64_t)r->failure_count, MOST_FAILURES_LISTED), r->failure_count,
                failures);
    }
    fputs("</html>\n", out);
    text_close(out);
    return write_text(path, page, size);
}

static void free_curves(curves *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
        free(list->items[i].points);
    }
    free(list->items);
}

int sweep_write_report(const sweep *s, const run_origin *foreign, const char *path)
{
    char *failures = NULL;
    size_t size = 0;
    report r = {
        .sweep = s, .foreign = foreign, .tallies = allocate(s->variant_count, sizeof(tally))};
    r.failures = text_open(&failures, &size);
    int status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < s->run_count; i++) {
        status = s->runs[i].line ? add_run(&r, &s->runs[i]) : STATUS_OK;
    }
    text_close(r.failures);
    if (status == STATUS_OK) {
        status = write_page(&r, failures, path);
    }
    free_curves(&r.people);
    free_curves(&r.stocks);
    free_curves(&r.causes);
    free_curves(&r.follies);
    free(r.tallies);
    free(failures);
    return status;
}
