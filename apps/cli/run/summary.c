// Prints a town's summary, for people or as JSON.
#include "run/summary.h"

#include "run/chronicle.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_WIDTH = 80,
    HEADING_WIDTH = 13,
    NAME_WIDTH = 24,
    LONGEST_BAR = 40,
    MOST_LABELLED = 20,
};

// Prints "Heading  name 3, name 5" for the members that are not zero, wrapped under the heading.
static void print_counts(const char *heading, const thorp_json *counts)
{
    char *line = NULL;
    for (int32_t i = 0; i < thorp_json_count(counts); i++) {
        const thorp_json *count = thorp_json_at(counts, i);
        if (json_real(count) == 0) {
            continue;
        }
        char *entry = format_string("%s %s", thorp_json_key(count), thorp_json_text(count));
        bool fits = line && strlen(line) + strlen(entry) + 3 <= LINE_WIDTH;
        if (line && !fits) {
            print_line(stdout, "%s,", line);
        }
        char *longer = fits ? format_string("%s, %s", line, entry)
                            : format_string("%-*s%s", HEADING_WIDTH, line ? "" : heading, entry);
        free(entry);
        free(line);
        line = longer;
    }
    if (line) {
        print_line(stdout, "%s", line);
    }
    free(line);
}

static void print_people(const thorp_json *summary, const thorp_json *survey, uint64_t digest)
{
    const thorp_json *date = thorp_json_get(summary, "date");
    const thorp_json *deaths = thorp_json_get(summary, "deaths");
    printf("Year %" PRId64 ", month %" PRId64 ", %02" PRId64 ":00 (tick %" PRId64
           ", digest %016" PRIx64 ")\n\n",
           json_integer(date, "year") + 1, json_integer(date, "month") + 1,
           json_integer(date, "hour"), json_integer(summary, "tick"), digest);
    printf("%-*s%" PRId64 " (%" PRId64 " born, %" PRId64 " died)\n", HEADING_WIDTH, "Population",
           json_integer(summary, "population"), json_integer(summary, "births"),
           json_integer(deaths, "total"));
    if (json_integer(deaths, "total") == 0) {
        printf("%-*snone\n", HEADING_WIDTH, "Deaths");
    }
    print_counts("Deaths", deaths);
    print_counts("Mean needs", thorp_json_get(survey, "mean_needs"));
    print_counts("Professions", thorp_json_get(summary, "professions"));
    print_counts("Buildings", thorp_json_get(summary, "building_counts"));
    print_counts("Follies", thorp_json_get(summary, "follies"));
}

static void print_stock(const thorp_json *summary)
{
    const thorp_json *stock = thorp_json_get(summary, "stock");
    bool headed = false;
    for (int32_t i = 0; i < thorp_json_count(stock); i++) {
        const char *item = thorp_json_key(thorp_json_at(stock, i));
        int64_t held = json_integer(stock, item);
        int64_t made = json_integer(thorp_json_get(summary, "made"), item);
        int64_t consumed = json_integer(thorp_json_get(summary, "consumed"), item);
        if (held == 0 && made == 0 && consumed == 0) {
            continue;
        }
        if (!headed) {
            printf("\n%-*s %10s %10s %10s\n", NAME_WIDTH + 2, "Stock", "now", "made", "consumed");
            headed = true;
        }
        print_line(stdout, "  %-*s %10" PRId64 " %10" PRId64 " %10" PRId64, NAME_WIDTH, item, held,
                   made, consumed);
    }
}

typedef struct share {
    const char *name;
    double ticks;
} share;

static int compare_shares(const void *first, const void *second)
{
    const share *a = first;
    const share *b = second;
    if (a->ticks == b->ticks) {
        return strcmp(a->name, b->name);
    }
    return a->ticks > b->ticks ? -1 : 1;
}

static void print_time(const thorp_json *time)
{
    int32_t count = thorp_json_count(time);
    share *shares = allocate((size_t)count, sizeof *shares);
    double total = 0;
    for (int32_t i = 0; i < count; i++) {
        const thorp_json *goal = thorp_json_at(time, i);
        shares[i] = (share){thorp_json_key(goal), json_real(goal)};
        total += shares[i].ticks;
    }
    qsort(shares, (size_t)count, sizeof *shares, compare_shares);
    fputs(total > 0 ? "\nWhere the time went\n" : "", stdout);
    for (int32_t i = 0; i < count && shares[i].ticks > 0; i++) {
        int length = (int)(shares[i].ticks / total * LONGEST_BAR + 0.5);
        print_line(stdout, "  %-*s %5.1f%%%.*s", NAME_WIDTH, shares[i].name,
                   100 * shares[i].ticks / total, length ? length + 1 : 0,
                   " ########################################");
    }
    free(shares);
}

// The word that sums up a creature or building.
static const char *condition_of(const thorp_json *entity)
{
    if (thorp_json_type(thorp_json_get(entity, "alive")) == THORP_JSON_FALSE) {
        return "dead or gone";
    }
    const char *goal = thorp_json_text(thorp_json_get(entity, "goal"));
    const char *state = thorp_json_text(thorp_json_get(entity, "state"));
    const char *condition = goal ? goal : state;
    return condition ? condition : "no goal";
}

static thorp_json *ask_labelled(const thorp_world *world, const char *label, thorp_error *error)
{
    thorp_bytes bytes = {0};
    return thorp_world_labelled(world, label, &bytes, error) ? NULL : take_json(&bytes, error);
}

// The facts of all would take memory for every item in every building, so it asks for a few.
static bool print_labelled(const thorp_world *world, const thorp_json *labels, const char *group,
                           const char *heading, thorp_error *error)
{
    int32_t count = thorp_json_count(thorp_json_get(labels, group));
    if (count > 0) {
        printf("\n%s\n", heading);
    }
    for (int32_t i = 0; i < count && i < MOST_LABELLED; i++) {
        const char *label = thorp_json_key(thorp_json_at(thorp_json_get(labels, group), i));
        thorp_json *facts = ask_labelled(world, label, error);
        if (!facts) {
            return false;
        }
        const thorp_json *entity = thorp_json_at(thorp_json_get(facts, group), 0);
        const thorp_json *at = thorp_json_get(entity, "at");
        char *place = describe_json(at);
        print_line(stdout, "  %-*s %s%s%s", NAME_WIDTH, label, condition_of(entity),
                   at ? ", at " : "", at ? place : "");
        free(place);
        thorp_json_destroy(facts);
    }
    if (count > MOST_LABELLED) {
        printf("  and %d more, which --json lists\n", count - MOST_LABELLED);
    }
    return true;
}

static void print_plugins(const thorp_json *plugins)
{
    fputs(plugins ? "\nPlugins\n" : "", stdout);
    for (int32_t i = 0; i < thorp_json_count(plugins); i++) {
        const thorp_json *plugin = thorp_json_at(plugins, i);
        const char *reason = thorp_json_text(thorp_json_get(plugin, "reason"));
        print_line(stdout, "  %-*s %s%s", NAME_WIDTH, thorp_json_key(plugin),
                   reason ? "disabled: " : "running", reason ? reason : "");
    }
}

static int print_for_people(const thorp_world *world)
{
    thorp_error error;
    thorp_json *overview = parse_answer(thorp_world_overview, world, &error);
    thorp_json *survey = overview ? parse_answer(thorp_world_survey, world, &error) : NULL;
    thorp_json *labels = survey ? ask_labelled(world, NULL, &error) : NULL;
    if (labels) {
        print_people(overview, survey, thorp_world_digest(world));
        print_stock(overview);
        print_time(thorp_json_get(survey, "time"));
    }
    bool whole = labels &&
                 print_labelled(world, labels, "creatures", "Creatures with an id", &error) &&
                 print_labelled(world, labels, "buildings", "Buildings with an id", &error);
    if (whole) {
        print_plugins(thorp_json_get(overview, "plugins"));
    }
    int status = whole ? print_chronicle(world) : print_error(stderr, &error);
    thorp_json_destroy(labels);
    thorp_json_destroy(survey);
    thorp_json_destroy(overview);
    return status;
}

int print_summary(const thorp_world *world, bool as_json)
{
    if (!as_json) {
        return print_for_people(world);
    }
    thorp_error error;
    thorp_bytes bytes = {0};
    if (thorp_world_summary(world, &bytes, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    puts(bytes.data);
    thorp_bytes_free(&bytes);
    return STATUS_OK;
}
