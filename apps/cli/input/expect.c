// A scenario's expectations: claims about the town's summary, at a tick or at the end of the run.
#include "input/expect.h"

#include "input/expect_path.h"
#include "support/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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

static int compare_due(const void *a, const void *b)
{
    const expectation *one = a;
    const expectation *other = b;
    if (one->tick != other->tick) {
        return one->tick < other->tick ? -1 : 1;
    }
    return one->claim < other->claim ? -1 : one->claim > other->claim;
}

void expect_read(scenario *s, findings *found)
{
    const thorp_json *list = json_member(s->root, "expect");
    for (int32_t i = 0; json_element(list, i); i++) {
        const thorp_json *claim = json_element(list, i);
        validate(s, claim, found);
        s->expectations = make_room(s->expectations, s->expectation_count, sizeof *s->expectations);
        s->expectations[s->expectation_count++] = (expectation){
            thorp_json_scaled(thorp_json_get(claim, "tick"), 1, EXPECT_AT_END), claim};
    }
    if (s->expectation_count > 0) {
        qsort(s->expectations, s->expectation_count, sizeof *s->expectations, compare_due);
    }
}

// The position of the first one that is due after `tick`.
static size_t first_after(const scenario *s, int64_t tick)
{
    size_t low = 0;
    for (size_t high = s->expectation_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (s->expectations[middle].tick > tick) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

int64_t expect_next_tick(const scenario *s, int64_t tick)
{
    size_t next = first_after(s, tick);
    return next < s->expectation_count ? s->expectations[next].tick : INT64_MAX;
}

bool expect_asks_for_follies(const scenario *s)
{
    for (size_t i = 0; i < s->expectation_count; i++) {
        const char *path = thorp_json_text(thorp_json_get(s->expectations[i].claim, "path"));
        if (path && (strncmp(path, "follies", strlen("follies")) == 0 ||
                     strncmp(path, "errands", strlen("errands")) == 0)) {
            return true;
        }
    }
    return false;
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

// Prints an error at an expectation, and frees its text.
static void report(const scenario *s, const thorp_json *e, char *text, FILE *log)
{
    print_line(log, "%s:%d:%d: error: %s", s->path, thorp_json_line(e), thorp_json_column(e), text);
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

static int test(const scenario *s, const thorp_json *e, summary_parts *known, FILE *log)
{
    const char *path = thorp_json_text(thorp_json_get(e, "path"));
    int64_t tick = thorp_world_tick(known->world);
    dead_end farthest = {NULL, path};
    const thorp_json *actual = summary_parts_follow(known, path, &farthest);
    if (known->error.code) {
        return print_error(log, &known->error);
    }
    char *failure = actual ? judge(e, path, actual, tick) : explain_dead_end(path, farthest, tick);
    if (!failure) {
        return STATUS_OK;
    }
    report(s, e, failure, log);
    return actual ? STATUS_FAILED : STATUS_BAD_INPUT;
}

int expect_test(const scenario *s, int64_t tick, const thorp_world *world, FILE *log)
{
    summary_parts known = {.world = world};
    int status = STATUS_OK;
    size_t end = first_after(s, tick);
    for (size_t i = first_after(s, tick - 1); i < end && !known.error.code; i++) {
        status = worse(status, test(s, s->expectations[i].claim, &known, log));
    }
    summary_parts_free(&known);
    return status;
}

// Once, since a short run of a long script may leave out hundreds.
static void note_late_commands(const scenario *s, int64_t last, findings *found)
{
    const thorp_json *commands = json_member(s->root, "commands");
    const thorp_json *first = NULL;
    int32_t count = 0;
    for (int32_t i = 0; json_element(commands, i); i++) {
        if (larger(json_integer(json_element(commands, i), "tick"), 1) > last) {
            first = count++ == 0 ? json_element(commands, i) : first;
        }
    }
    if (count == 1) {
        findings_warning(found, s->path, first, "after-end",
                         "this command does not run, since the run ends at tick %" PRId64, last);
    } else if (count > 1) {
        findings_warning(found, s->path, first, "after-end",
                         "this command and %d more do not run, since the run ends at tick %" PRId64,
                         count - 1, last);
    }
}

void expect_note_missed(const scenario *s, int64_t first, int64_t last, findings *found)
{
    note_late_commands(s, last, found);
    for (size_t i = first_after(s, EXPECT_AT_END); i < s->expectation_count; i++) {
        const expectation *e = &s->expectations[i];
        if (e->tick < first || e->tick > last) {
            findings_error(found, s->path, e->claim, "not-tested",
                           "the expectation for tick %" PRId64
                           " was not tested: it is outside the run, "
                           "from tick %" PRId64 " to %" PRId64,
                           e->tick, first, last);
        }
    }
}

int expect_report_missed(const scenario *s, int64_t first, int64_t last, FILE *log)
{
    findings missed = {0};
    expect_note_missed(s, first, last, &missed);
    findings_print(&missed, log);
    int status = missed.errors > 0 ? STATUS_FAILED : STATUS_OK;
    findings_free(&missed);
    return status;
}
