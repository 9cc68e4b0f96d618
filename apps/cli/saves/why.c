// `thorp why`: prints the engine's explanation of a creature, building or job.
// It goes by the shape of each member, not its name, so what a mechanism adds is printed too.
#include "input/load.h"
#include "support/command.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_COLUMNS = 16,
    WIDEST_PADDED_COLUMN = 40,
    FACT_NAME_WIDTH = 14,
    EXAMPLES_PER_KIND = 5,
};

typedef struct table {
    const char *keys[MOST_COLUMNS];
    int widths[MOST_COLUMNS];
    int count;
} table;

static bool is_table(const thorp_json *value)
{
    return thorp_json_type(value) == THORP_JSON_ARRAY &&
           thorp_json_type(thorp_json_at(value, 0)) == THORP_JSON_OBJECT;
}

// A sentence stands beside each.
static bool is_for_programs(const char *key)
{
    return strstr(key, "because") != NULL;
}

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; text++) {
        count += ((unsigned char)*text & 0xC0U) != 0x80U;
    }
    return count;
}

static void measure_cell(table *t, const thorp_json *cell)
{
    const char *key = thorp_json_key(cell);
    int column = 0;
    while (column < t->count && strcmp(t->keys[column], key) != 0) {
        column++;
    }
    if (column == MOST_COLUMNS || is_for_programs(key)) {
        return;
    }
    t->count += column == t->count;
    t->keys[column] = key;
    char *text = describe_json(cell);
    int64_t width = smaller(count_characters(text), WIDEST_PADDED_COLUMN);
    t->widths[column] = (int)larger(t->widths[column], larger(width, count_characters(key)));
    free(text);
}

// Prints the headings if `row` is NULL.
static void print_row(const table *t, const thorp_json *row)
{
    char *line = NULL;
    size_t size = 0;
    FILE *stream = text_open(&line, &size);
    int padding = 0;
    for (int column = 0; column < t->count; column++) {
        const thorp_json *cell = thorp_json_get(row, t->keys[column]);
        char *text = cell ? describe_json(cell) : format_string("%s", row ? "" : t->keys[column]);
        padding += 2;
        if (text[0]) {
            fprintf(stream, "%*s%s", padding, "", text);
            padding = 0;
        }
        padding += (int)larger(0, t->widths[column] - count_characters(text));
        free(text);
    }
    text_close(stream);
    print_line(stdout, "%s", line);
    free(line);
}

static void print_table(const thorp_json *rows)
{
    table t = {0};
    for (int32_t i = 0; i < thorp_json_count(rows); i++) {
        const thorp_json *row = thorp_json_at(rows, i);
        for (int32_t j = 0; thorp_json_key(thorp_json_at(row, j)); j++) {
            measure_cell(&t, thorp_json_at(row, j));
        }
    }
    putchar('\n');
    print_line(stdout, "%s:", thorp_json_key(rows));
    print_row(&t, NULL);
    for (int32_t i = 0; i < thorp_json_count(rows); i++) {
        print_row(&t, thorp_json_at(rows, i));
    }
}

static bool is_in_title(const char *key)
{
    return !strcmp(key, "id") || !strcmp(key, "label") || !strcmp(key, "entity");
}

// A stock lists every item, and most are 0. An empty need, though, is news.
static char *describe_fact(const thorp_json *fact)
{
    if (thorp_json_type(fact) != THORP_JSON_OBJECT || !strcmp(thorp_json_key(fact), "needs")) {
        return describe_json(fact);
    }
    char *line = NULL;
    size_t size = 0;
    FILE *stream = text_open(&line, &size);
    const char *separator = "";
    for (int32_t i = 0; i < thorp_json_count(fact); i++) {
        const thorp_json *member = thorp_json_at(fact, i);
        char *text = describe_json(member);
        if (strcmp(text, "0") != 0) {
            fprintf(stream, "%s%s %s", separator, thorp_json_key(member), text);
            separator = ", ";
        }
        free(text);
    }
    fputs(*separator ? "" : "none", stream);
    text_close(stream);
    return line;
}

static void print_explanation(const thorp_json *explanation)
{
    const char *label = thorp_json_text(thorp_json_get(explanation, "label"));
    const char *entity = thorp_json_text(thorp_json_get(explanation, "entity"));
    print_line(stdout, "%s%s%s %" PRId64, label ? label : "", label ? ": " : "",
               entity ? entity : "entity", json_integer(explanation, "id"));
    for (int32_t i = 0; i < thorp_json_count(explanation); i++) {
        const thorp_json *member = thorp_json_at(explanation, i);
        if (!is_table(member) && !is_in_title(thorp_json_key(member)) &&
            !is_for_programs(thorp_json_key(member))) {
            char *text = describe_fact(member);
            print_line(stdout, "  %-*s %s", FACT_NAME_WIDTH, thorp_json_key(member), text);
            free(text);
        }
    }
    for (int32_t i = 0; i < thorp_json_count(explanation); i++) {
        if (is_table(thorp_json_at(explanation, i))) {
            print_table(thorp_json_at(explanation, i));
        }
    }
}

// Those with a label come first, since people know them.
static void list_some(const thorp_world *world, int32_t kind, const char *heading)
{
    char *line = NULL;
    size_t size = 0;
    FILE *stream = text_open(&line, &size);
    int count = 0;
    for (int labelled = 1; labelled >= 0; labelled--) {
        for (thorp_id id = thorp_world_next(world, kind, 0); id;
             id = thorp_world_next(world, kind, id)) {
            const char *label = thorp_world_label(world, id);
            if ((label != NULL) != labelled || ++count > EXAMPLES_PER_KIND) {
                continue;
            }
            char number[24];
            snprintf(number, sizeof number, "%" PRIu64, id);
            fprintf(stream, "%s%s", count > 1 ? ", " : "", label ? label : number);
        }
    }
    if (count > EXAMPLES_PER_KIND) {
        fprintf(stream, " and %d more", count - EXAMPLES_PER_KIND);
    }
    text_close(stream);
    print_line(stderr, "  %-11s%s", heading, count ? line : "none");
    free(line);
}

static int complain_of_unknown(const thorp_world *world, const char *name)
{
    static const int32_t kinds[] = {THORP_CREATURE, THORP_BUILDING, THORP_JOB};
    static const char *const headings[] = {"creatures", "buildings", "jobs"};
    nearest_name nearest = {.word = name};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        for (thorp_id id = thorp_world_next(world, kinds[i], 0); id;
             id = thorp_world_next(world, kinds[i], id)) {
            if (thorp_world_label(world, id)) {
                nearest_name_offer(&nearest, thorp_world_label(world, id));
            }
        }
    }
    complain("nothing in the save has the id \"%s\"%s", name, nearest.hint);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        list_some(world, kinds[i], headings[i]);
    }
    return STATUS_BAD_INPUT;
}

static thorp_id find_entity(const thorp_world *world, const char *name)
{
    thorp_id labelled = thorp_world_find(world, name);
    uint64_t number = 0;
    const char *rest = read_unsigned(name, &number);
    return labelled || !rest || *rest ? labelled : number;
}

static int explain(const thorp_world *world, const char *name, bool as_json)
{
    thorp_error error;
    thorp_bytes bytes = {0};
    thorp_id id = find_entity(world, name);
    thorp_result result =
        id ? thorp_world_explain(world, id, &bytes, &error) : THORP_ERROR_NOT_FOUND;
    if (result == THORP_ERROR_NOT_FOUND && !thorp_world_find(world, name)) {
        return complain_of_unknown(world, name);
    }
    thorp_json *explanation = result == THORP_OK ? take_json(&bytes, &error) : NULL;
    if (!explanation) {
        return print_error(stderr, &error);
    }
    if (as_json) {
        print_json(stdout, explanation);
        putchar('\n');
    } else {
        print_explanation(explanation);
    }
    thorp_json_destroy(explanation);
    return STATUS_OK;
}

static int explain_saved(const arguments *given)
{
    opened_save save;
    int status = open_save(given->operands[0], &save);
    if (status == STATUS_OK) {
        status = explain(save.world, given->operands[1], option_given(given, "--json"));
    }
    close_save(&save);
    return status;
}

static const option options[] = {
    {"--json", NULL, "print the explanation as one JSON object"},
    {NULL, NULL, NULL},
};

const command why_command = {
    .name = "why",
    .summary = "explain a creature, a building, a job or a death",
    .operands = "SAVE ID",
    .least_operands = 2,
    .most_operands = 2,
    .options = options,
    .details = "ID is the \"id\" that a scenario or command gave it, or its number. An unknown ID\n"
               "lists some that exist.\n",
    .examples = "  thorp run flood.json --ticks 900 --save flood.thorp\n"
                "  thorp why flood.thorp ada\n",
    .run = explain_saved,
};
