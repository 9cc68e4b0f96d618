#include "run/chronicle.h"

#include <inttypes.h>

enum {
    NAME_WIDTH = 24,
    LATEST_EVENTS = 8,
    COLUMNS = 5,
};

static void print_dated(const thorp_json *entry)
{
    int64_t count = json_integer(entry, "count");
    char repeats[32] = "";
    if (count > 1) {
        snprintf(repeats, sizeof repeats, " (%" PRId64 " times)", count);
    }
    print_line(stdout, "  Year %3" PRId64 ", month %2" PRId64 "       %s%s",
               json_integer(entry, "year") + 1, json_integer(entry, "month") + 1,
               thorp_json_text(thorp_json_get(entry, "text")), repeats);
}

// Prints the last `most` entries, leaving out those that have not come about and so have no date.
static void print_entries(const char *heading, const thorp_json *entries, int32_t most)
{
    int32_t count = thorp_json_count(entries);
    bool headed = false;
    for (int32_t i = count > most ? count - most : 0; i < count; i++) {
        const thorp_json *entry = thorp_json_at(entries, i);
        if (!thorp_json_get(entry, "tick")) {
            continue;
        }
        if (!headed) {
            printf("\n%s\n", heading);
            headed = true;
        }
        print_dated(entry);
    }
}

// Picks samples at even distances in time, which the samples themselves are not.
static void pick_columns(const thorp_json *ticks, int32_t columns[COLUMNS])
{
    int32_t last = thorp_json_count(ticks) - 1;
    double end = json_real(thorp_json_at(ticks, last));
    for (int32_t column = 0, sample = 0; column < COLUMNS; column++) {
        while (sample < last - (COLUMNS - 1 - column) &&
               json_real(thorp_json_at(ticks, sample)) < end * column / (COLUMNS - 1)) {
            sample++;
        }
        columns[column] = sample++;
    }
}

static void print_statistics(const thorp_json *chronicle, int32_t ticks_per_year)
{
    const thorp_json *ticks = thorp_json_get(chronicle, "sample_ticks");
    const thorp_json *statistics = thorp_json_get(chronicle, "statistics");
    if (thorp_json_count(ticks) < COLUMNS) {
        return;
    }
    int32_t columns[COLUMNS];
    pick_columns(ticks, columns);
    printf("\n%-*s", NAME_WIDTH + 2, "After this many years");
    for (int32_t column = 0; column < COLUMNS; column++) {
        printf(" %9.2f", json_real(thorp_json_at(ticks, columns[column])) / ticks_per_year);
    }
    putchar('\n');
    for (int32_t i = 0; i < thorp_json_count(statistics); i++) {
        const thorp_json *series = thorp_json_at(statistics, i);
        char row[COLUMNS * 16];
        int length = 0;
        for (int32_t column = 0; column < COLUMNS; column++) {
            const thorp_json *value = thorp_json_at(series, columns[column]);
            length += snprintf(row + length, sizeof row - (size_t)length, " %9.11s",
                               thorp_json_type(value) == THORP_JSON_NUMBER ? thorp_json_text(value)
                                                                           : "-");
        }
        print_line(stdout, "  %-*s%s", NAME_WIDTH, thorp_json_key(series), row);
    }
}

int print_chronicle(const thorp_world *world)
{
    thorp_error error;
    thorp_json *chronicle = parse_answer(thorp_world_chronicle, world, &error);
    if (!chronicle) {
        return print_error(stderr, &error);
    }
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    print_statistics(chronicle, town.ticks_per_year);
    print_entries("Latest events", thorp_json_get(chronicle, "events"), LATEST_EVENTS);
    print_entries("Achievements", thorp_json_get(chronicle, "achievements"), INT32_MAX);
    print_entries("Warnings", thorp_json_get(chronicle, "warnings"), INT32_MAX);
    const thorp_json *ending = thorp_json_get(chronicle, "ending");
    if (thorp_json_get(ending, "kind")) {
        printf("\nEnding: %s in year %" PRId64 ".\n",
               thorp_json_text(thorp_json_get(ending, "kind")), json_integer(ending, "year") + 1);
    }
    thorp_json_destroy(chronicle);
    return STATUS_OK;
}
