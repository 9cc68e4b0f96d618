// `thorp graph`: draws a goal's actions and transitions, through Graphviz.
#include "common/folders.h"
#include "common/system.h"
#include "mods/given_rules.h"
#include "support/destination.h"
#include "thorp/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char *text_of(const thorp_json *value)
{
    return thorp_json_text(value) ? thorp_json_text(value) : "?";
}

// Inside double quotes. Graphviz reads entities and backslashes even there.
static void put_escaped(FILE *out, const char *text)
{
    size_t size = thorp_text_escape(text, NULL, 0) + 1;
    char *printable = allocate(size, 1);
    thorp_text_escape(text, printable, size);
    for (const char *c = printable; *c; c++) {
        fputs(*c == '"' || *c == '\\' ? "\\" : "", out);
        fputc(*c, out);
        fputs(*c == '&' ? "amp;" : "", out);
    }
    free(printable);
}

// Each goal's nodes carry its number, so that several goals fit in one picture.
static void put_action(FILE *out, int32_t goal, const char *name)
{
    fprintf(out, "\"%d ", goal);
    put_escaped(out, name);
    fputc('"', out);
}

static void put_labelled(FILE *out, int32_t goal, const char *name)
{
    fputs("    ", out);
    put_action(out, goal, name);
    fputs(" [label=\"", out);
    put_escaped(out, name);
    fputs("\"];\n", out);
}

// An edge is numbered if its list has several, since they run in that order.
static void put_edges(FILE *out, int32_t goal, const char *from, const thorp_json *list,
                      const char *word)
{
    for (int32_t i = 0; json_element(list, i); i++) {
        put_labelled(out, goal, text_of(json_element(list, i)));
        fputs("    ", out);
        if (from) {
            put_action(out, goal, from);
        } else {
            fprintf(out, "start%d", goal);
        }
        fputs(" -> ", out);
        put_action(out, goal, text_of(json_element(list, i)));
        fprintf(out, " [label=\"%s", word);
        if (json_element(list, 1)) {
            fprintf(out, " %d", i + 1);
        }
        fputs(strcmp(word, "fail") ? "\"];\n" : "\", style=dashed, color=firebrick];\n", out);
    }
}

static void put_steps(FILE *out, int32_t goal, const thorp_json *steps)
{
    for (int32_t i = 0; json_element(steps, i); i++) {
        const thorp_json *step = json_element(steps, i);
        const thorp_json *name = thorp_json_get(step, "name");
        name = name ? name : thorp_json_get(step, "do");
        fprintf(out, "    step%d_%d [label=\"", goal, i);
        put_escaped(out, text_of(name ? name : step));
        if (i == 0) {
            fprintf(out, "\"];\n    start%d -> step%d_0;\n", goal, goal);
        } else {
            fprintf(out, "\"];\n    step%d_%d -> step%d_%d [label=\"pass\"];\n", goal, i - 1, goal,
                    i);
        }
    }
}

// A comparison as "FOOD < 20", and any other condition as its keys and values. The caller frees it.
static char *describe_condition(const thorp_json *condition)
{
    static const char *const subjects[] = {"need", "attribute", "goods", "itemType", "type"};
    static const char *const signs[][2] = {{"EQUAL_TO", "="},
                                           {"LESS_THAN", "<"},
                                           {"GREATER_THAN", ">"},
                                           {"LESS_THAN_OR_EQUAL_TO", "<="},
                                           {"GREATER_THAN_OR_EQUAL_TO", ">="}};
    const char *of = thorp_json_text(thorp_json_get(condition, "of"));
    const thorp_json *subject = NULL;
    for (size_t i = 0; !subject && i < sizeof subjects / sizeof *subjects; i++) {
        subject = thorp_json_get(condition, subjects[i]);
    }
    for (size_t i = 0; subject && i < sizeof signs / sizeof *signs; i++) {
        if (strcasecmp(text_of(thorp_json_get(condition, "operator")), signs[i][0]) == 0) {
            bool each =
                thorp_json_type(thorp_json_get(condition, "per_resident")) == THORP_JSON_TRUE;
            return format_string("%s%s%s %s %s%s", text_of(subject), of ? " of " : "", of ? of : "",
                                 signs[i][1], text_of(thorp_json_get(condition, "value")),
                                 each ? " per resident" : "");
        }
    }
    return describe_json(condition);
}

static void put_start(FILE *out, int32_t goal, const thorp_json *selectors)
{
    fprintf(out, "    start%d [shape=note, style=solid, label=\"%s", goal,
            json_element(selectors, 0) ? "" : "started by a job or an order");
    for (int32_t i = 0; json_element(selectors, i); i++) {
        const thorp_json *selector = json_element(selectors, i);
        const thorp_json *category = thorp_json_get(selector, "scheduleCategory");
        const thorp_json *conditions = thorp_json_get(selector, "conditions");
        put_escaped(out, text_of(thorp_json_get(selector, "priority")));
        fputs(" in ", out);
        put_escaped(out, category ? text_of(category) : "ANY");
        fputs("\\l", out);
        for (int32_t n = 0; json_element(conditions, n); n++) {
            char *words = describe_condition(json_element(conditions, n));
            fputs("  if ", out);
            put_escaped(out, words);
            fputs("\\l", out);
            free(words);
        }
    }
    fputs("\"];\n", out);
}

static void put_goal(FILE *out, int32_t goal, const thorp_json *source)
{
    const thorp_json *relationships = thorp_json_get(source, "actionRelationships");
    fprintf(out, "  subgraph cluster%d {\n    label=\"", goal);
    put_escaped(out, text_of(thorp_json_get(source, "name")));
    fputs("\";\n", out);
    put_start(out, goal, thorp_json_get(source, "selectors"));
    put_steps(out, goal, thorp_json_get(source, "steps"));
    put_edges(out, goal, NULL, thorp_json_get(source, "initialActions"), "");
    for (int32_t i = 0; i < thorp_json_count(relationships); i++) {
        const thorp_json *entry = thorp_json_at(relationships, i);
        const char *name = thorp_json_key(entry);
        if (name && strncmp(name, "x-", 2) != 0) {
            put_labelled(out, goal, name);
            put_edges(out, goal, name, thorp_json_get(entry, "pass"), "pass");
            put_edges(out, goal, name, thorp_json_get(entry, "fail"), "fail");
        }
    }
    fputs("  }\n", out);
}

// Returns how many of `list` were goals.
static int32_t put_graph(FILE *out, const thorp_json *list)
{
    int32_t drawn = 0;
    fputs("digraph goals {\n  node [shape=box, style=rounded];\n", out);
    for (int32_t i = 0; json_element(list, i); i++) {
        const thorp_json *goal = json_element(list, i);
        if (thorp_json_get(goal, "steps") || thorp_json_get(goal, "initialActions")) {
            put_goal(out, drawn++, goal);
        }
    }
    fputs("}\n", out);
    return drawn;
}

// A file is drawn as it is written, so a goal with a game's own actions needs no game.
static int graph_file(FILE *out, const char *path)
{
    thorp_error error;
    thorp_bytes bytes = {0};
    thorp_json *root = NULL;
    int status = STATUS_OK;
    if (thorp_file_read(path, THORP_MAX_CONTENT_FILE, &bytes, &error) != THORP_OK ||
        thorp_json_parse(NULL, path, bytes.data, bytes.size, &root, &error) != THORP_OK) {
        status = print_error(stderr, &error);
    } else if (!put_graph(out,
                          thorp_json_get(root, "goals") ? thorp_json_get(root, "goals") : root)) {
        status = complain("\"%s\" holds no goal", path);
    }
    thorp_json_destroy(root);
    thorp_bytes_free(&bytes);
    return status;
}

static int graph_named(FILE *out, const arguments *given)
{
    thorp_rules *rules = NULL;
    int status = load_given_rules(given, &rules);
    int32_t goal = status == STATUS_OK ? find_definition(rules, "goals", given->operands[0]) : 0;
    if (goal) {
        put_graph(out, thorp_rules_json(rules, "goals", goal));
    }
    thorp_rules_destroy(rules);
    return goal ? STATUS_OK : STATUS_BAD_INPUT;
}

static int run_dot(FILE *source, FILE *picture, const char *format)
{
    bool drew = false;
    char *flag = format_string("-T%s", format);
    int failure = run_filter((char *[]){"dot", flag, NULL}, source, picture, &drew);
    free(flag);
    if (failure) {
        return complain("cannot run dot: %s; install Graphviz (the Debian package graphviz), or "
                        "write a .dot file",
                        strerror(failure));
    }
    return drew ? STATUS_OK : complain("Graphviz's dot could not draw the graph");
}

// The picture goes through a temporary file, so that a failure leaves an older one as it was.
static int render(const char *text, const char *format, const char *path)
{
    FILE *source = open_scratch_file();
    FILE *picture = open_scratch_file();
    bool ready = source && picture && fputs(text, source) >= 0 && fseek(source, 0, SEEK_SET) == 0;
    int status = ready ? run_dot(source, picture, format)
                       : complain("cannot write a temporary file: %s", strerror(errno));
    if (status == STATUS_OK) {
        long size = fseek(picture, 0, SEEK_END) == 0 ? ftell(picture) : 0;
        char *bytes = allocate((size_t)larger(size, 1), 1);
        rewind(picture);
        status = write_text(path, bytes, fread(bytes, 1, (size_t)larger(size, 0), picture));
    }
    if (source) {
        fclose(source);
    }
    if (picture) {
        fclose(picture);
    }
    return status;
}

static int write_graph(const arguments *given, const char *path, const char *text)
{
    static const struct {
        const char *ending;
        bool is_drawn;
        file_kind kind;
    } formats[] = {
        {"svg", true, {"a drawing by Graphviz", "<?xml*Generated by graphviz*"}},
        {"png", true, {"a PNG picture", "\x89PNG*"}},
        {"pdf", true, {"a PDF document", "%PDF-*"}},
        {"dot", false, {"a graph of goals", "digraph goals {*"}},
        {"gv", false, {"a graph of goals", "digraph goals {*"}},
    };
    const char *ending = strrchr(path, '.') ? strrchr(path, '.') + 1 : "";
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (strcasecmp(ending, formats[i].ending) != 0) {
            continue;
        }
        if (check_destinations(given, (const destination[]){{"--out", &formats[i].kind}, {0}})) {
            return STATUS_BAD_INPUT;
        }
        return formats[i].is_drawn ? render(text, formats[i].ending, path)
                                   : write_text(path, format_string("%s", text), strlen(text));
    }
    return complain("--out must end in .svg, .png, .pdf, .dot or .gv");
}

static int graph(const arguments *given)
{
    const char *goal = given->operands[0];
    const char *ending = strrchr(goal, '.');
    const char *path = option_text(given, "--out");
    char *text = NULL;
    size_t size = 0;
    FILE *out = text_open(&text, &size);
    bool is_file = (ending && strcasecmp(ending, ".json") == 0) ||
                   (file_name(goal) != goal && access(goal, F_OK) == 0);
    int status = is_file ? graph_file(out, goal) : graph_named(out, given);
    text_close(out);
    if (status == STATUS_OK && path) {
        status = write_graph(given, path, text);
    } else if (status == STATUS_OK) {
        fputs(text, stdout);
    }
    free(text);
    return status;
}

const command graph_command = {
    .name = "graph",
    .summary = "draw a goal through Graphviz",
    .operands = "GOAL",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const option[]){{"--out", "FILE", "write a .svg, .png, .pdf or .dot file"},
                                CONTENT_OPTIONS,
                                {NULL, NULL, NULL}},
    .details = "GOAL is the name of a goal, or a .json file whose goals are all drawn. Without\n"
               "--out it prints Graphviz's dot language. Pictures need the dot program.\n",
    .examples = "  thorp graph \"Sleep in bed goal\" --out sleep.svg\n"
                "  thorp graph goals/nap.json | dot -Tpng > nap.png\n",
    .run = graph,
};
