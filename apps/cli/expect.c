// A scenario's expectations: claims about the town's summary, at a tick or at the end of the run.
#include "expect.h"

#include "command.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const thorp_json *expectations(const scenario *s)
{
    return json_member(s->root, "expect");
}

static int64_t tick_of(const thorp_json *expectation)
{
    return thorp_json_scaled(thorp_json_get(expectation, "tick"), 1, EXPECT_AT_END);
}

static void validate_member(const scenario *s, const thorp_json *member, findings *found)
{
    static const char *const keys[] = {"path", "tick", "equals", "at_least", "at_most"};
    const char *key = thorp_json_key(member);
    bool is_number = thorp_json_type(member) == THORP_JSON_NUMBER;
    int64_t thousandths = thorp_json_scaled(member, 1000, -1);
    nearest_name nearest = {.word = key};
    bool known = strncmp(key, "x-", 2) == 0;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        known = known || strcmp(key, keys[i]) == 0;
        nearest_name_offer(&nearest, keys[i]);
    }
    if (!known) {
        findings_error(found, s->path, member, "unknown-key",
                       "unknown key \"%s\" in an expectation%s", key, nearest.hint);
    }
    if (!known || thorp_json_type(member) == THORP_JSON_NULL) {
        return;
    }
    if (strcmp(key, "tick") == 0 && (thousandths < 0 || thousandths % 1000 != 0)) {
        findings_error(found, s->path, member, "wrong-type",
                       "\"tick\" must be a whole number, 0 or more");
    } else if (strncmp(key, "at_", 3) == 0 && !is_number) {
        findings_error(found, s->path, member, "wrong-type", "\"%s\" must be a number", key);
    }
}

static void validate(const scenario *s, const thorp_json *e, findings *found)
{
    size_t errors = found->errors;
    for (int32_t i = 0; thorp_json_type(e) == THORP_JSON_OBJECT && i < thorp_json_count(e); i++) {
        validate_member(s, thorp_json_at(e, i), found);
    }
    bool has_path = thorp_json_type(thorp_json_get(e, "path")) == THORP_JSON_STRING;
    bool has_test =
        thorp_json_get(e, "equals") || json_member(e, "at_least") || json_member(e, "at_most");
    if (found->errors == errors && (!has_path || !has_test)) {
        findings_error(found, s->path, e, "missing-key",
                       "an expectation needs a \"path\", and \"equals\", \"at_least\" or "
                       "\"at_most\"");
    }
}

void expect_validate(const scenario *s, findings *found)
{
    const thorp_json *list = expectations(s);
    for (int32_t i = 0; json_element(list, i); i++) {
        validate(s, json_element(list, i), found);
    }
}

int64_t expect_next_tick(const scenario *s, int64_t tick)
{
    int64_t next = INT64_MAX;
    for (int32_t i = 0; json_element(expectations(s), i); i++) {
        int64_t due = tick_of(json_element(expectations(s), i));
        next = due > tick ? smaller(next, due) : next;
    }
    return next;
}

// The farthest that a path was followed.
typedef struct dead_end {
    const thorp_json *value;
    const char *rest;
} dead_end;

// What is left of `path` once it has named child `index` of `parent`, or NULL if it names another.
static const char *after_child(const thorp_json *parent, int32_t index, const char *path)
{
    const char *rest = NULL;
    if (thorp_json_type(parent) == THORP_JSON_OBJECT) {
        const char *key = thorp_json_key(thorp_json_at(parent, index));
        rest = strncmp(path, key, strlen(key)) == 0 ? path + strlen(key) : NULL;
    } else {
        uint64_t number = 0;
        bool bracketed = path[0] == '[';
        rest = read_unsigned(path + bracketed, &number);
        bool matches = rest && number == (uint64_t)index && (!bracketed || *rest == ']');
        rest = matches ? rest + bracketed : NULL;
    }
    return rest && (!*rest || *rest == '.' || *rest == '[') ? rest : NULL;
}

// Names may contain dots, so it tries every child whose name starts the path.
// NOLINTNEXTLINE(misc-no-recursion): the reader limits the depth.
static const thorp_json *follow(const thorp_json *value, const char *path, dead_end *farthest)
{
    if (path >= farthest->rest) {
        *farthest = (dead_end){value, path};
    }
    for (int32_t i = 0; i < thorp_json_count(value); i++) {
        const char *rest = after_child(value, i, path);
        const thorp_json *found = rest ? thorp_json_at(value, i) : NULL;
        if (rest && *rest) {
            found = follow(found, rest + (*rest == '.'), farthest);
        }
        if (found) {
            return found;
        }
    }
    return NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): the reader limits the depth.
static bool equal(const thorp_json *a, const thorp_json *b)
{
    int32_t type = thorp_json_type(a);
    if (type != thorp_json_type(b) || thorp_json_count(a) != thorp_json_count(b)) {
        return false;
    }
    if (type == THORP_JSON_NUMBER) {
        return json_real(a) == json_real(b);
    }
    if (type == THORP_JSON_STRING) {
        return strcmp(thorp_json_text(a), thorp_json_text(b)) == 0;
    }
    for (int32_t i = 0; i < thorp_json_count(a); i++) {
        const thorp_json *item = thorp_json_at(a, i);
        if (!equal(item, type == THORP_JSON_ARRAY ? thorp_json_at(b, i)
                                                  : thorp_json_get(b, thorp_json_key(item)))) {
            return false;
        }
    }
    return true;
}

// Prints a diagnostic at an expectation, and frees its text.
static void report(const scenario *s, const thorp_json *e, const char *severity, char *text,
                   FILE *log)
{
    print_line(log, "%s:%d:%d: %s: %s", s->path, thorp_json_line(e), thorp_json_column(e), severity,
               text);
    free(text);
}

static char *explain_dead_end(const char *path, dead_end farthest, int64_t tick)
{
    char *name = format_string("%.*s", (int)strcspn(farthest.rest, "."), farthest.rest);
    nearest_name nearest = {.word = name};
    for (int32_t i = 0; i < thorp_json_count(farthest.value); i++) {
        const char *key = thorp_json_key(thorp_json_at(farthest.value, i));
        if (key) {
            nearest_name_offer(&nearest, key);
        }
    }
    char *text =
        format_string("the path \"%s\" does not exist at tick %" PRId64 ": there is no \"%s\"%s",
                      path, tick, name, nearest.hint);
    free(name);
    return text;
}

static char *explain_failure(const char *path, const char *relation, const thorp_json *wanted,
                             const thorp_json *actual, int64_t tick)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = text_open(&text, &size);
    fprintf(stream, "expected %s to be %s", path, relation);
    print_json(stream, wanted);
    fprintf(stream, ", but at tick %" PRId64 " it is ", tick);
    print_json(stream, actual);
    text_close(stream);
    return text;
}

// Why the expectation does not hold, or NULL if it does.
static char *judge(const thorp_json *e, const char *path, const thorp_json *actual, int64_t tick)
{
    const thorp_json *equals = thorp_json_get(e, "equals");
    const thorp_json *least = json_member(e, "at_least");
    const thorp_json *most = json_member(e, "at_most");
    bool is_number = thorp_json_type(actual) == THORP_JSON_NUMBER;
    if (equals && !equal(equals, actual)) {
        return explain_failure(path, "", equals, actual, tick);
    }
    if (least && (!is_number || json_real(actual) < json_real(least))) {
        return explain_failure(path, "at least ", least, actual, tick);
    }
    if (most && (!is_number || json_real(actual) > json_real(most))) {
        return explain_failure(path, "at most ", most, actual, tick);
    }
    return NULL;
}

static int test(const scenario *s, const thorp_json *e, const thorp_json *summary, FILE *log)
{
    const char *path = thorp_json_text(thorp_json_get(e, "path"));
    int64_t tick = json_integer(summary, "tick");
    dead_end farthest = {summary, path};
    const thorp_json *actual = follow(summary, path, &farthest);
    char *failure = actual ? judge(e, path, actual, tick) : explain_dead_end(path, farthest, tick);
    if (!failure) {
        return STATUS_OK;
    }
    report(s, e, "error", failure, log);
    return actual ? STATUS_FAILED : STATUS_BAD_INPUT;
}

int expect_test(const scenario *s, int64_t tick, const thorp_json *summary, FILE *log)
{
    int status = STATUS_OK;
    for (int32_t i = 0; json_element(expectations(s), i); i++) {
        const thorp_json *e = json_element(expectations(s), i);
        if (tick_of(e) == tick) {
            status = worse(status, test(s, e, summary, log));
        }
    }
    return status;
}

int expect_report_missed(const scenario *s, int64_t first, int64_t last, FILE *log)
{
    int status = STATUS_OK;
    for (int32_t i = 0; json_element(expectations(s), i); i++) {
        const thorp_json *e = json_element(expectations(s), i);
        int64_t due = tick_of(e);
        if (due != EXPECT_AT_END && (due < first || due > last)) {
            report(s, e, due > last ? "error" : "warning",
                   format_string("the expectation for tick %" PRId64
                                 " was not tested: the run went "
                                 "from tick %" PRId64 " to %" PRId64,
                                 due, first, last),
                   log);
            status = due > last ? STATUS_FAILED : status;
        }
    }
    return status;
}
