// A world with the stock content, for tests of behaviour. JSON may be written with 'single quotes'.
// Any failure fails the test.
#ifndef THORP_TESTS_SUPPORT_TOWN_H
#define THORP_TESTS_SUPPORT_TOWN_H

#include "base/testing.h"
#include "thorp/thorp.h"

enum {
    HOUR = 750,
    DAY = 24 * HOUR,
    YEAR = 12 * DAY,
};

#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))

typedef struct town {
    thorp_rules *rules;
    thorp_world *world;
    char *log; // every event so far, a line each: tick who type name action detail x,y
    size_t log_length;
    thorp_json *answer; // what the last query returned points into
} town;

// A copy with single quotes made double. The caller frees it.
char *town_json(const char *format, ...) PRINTF_LIKE(1);
// Unfinished rules with the stock content, and `mod` after it unless that is NULL.
thorp_rules *town_rules(const char *mod);
// Finishes the rules and takes them over.
town *town_open_with(thorp_rules *rules, uint64_t seed, const char *scenario);
town *town_open(const char *mod, const char *scenario, ...) PRINTF_LIKE(2);
// The same, with content/delve before `mod`.
town *delve_open(const char *mod, const char *scenario, ...) PRINTF_LIKE(2);
void town_free(town *t);
// Audits it one last time.
void town_close(town *t);

void town_step(town *t, int64_t ticks);
// The same, with an audit every `between` ticks.
void town_step_audited(town *t, int64_t ticks, int64_t between);
// Steps until the log gains `line`, which may be part of one. Returns the tick.
int64_t town_await(town *t, const char *line, int64_t most_ticks);
void town_audit(const town *t);
// Replaces the world by a save of itself.
void town_reload(town *t);

thorp_id town_do(town *t, const char *command, ...) PRINTF_LIKE(2);
// The reason for which it is refused.
const char *town_refusal(town *t, const char *command, ...) PRINTF_LIKE(2);

thorp_id town_id(const town *t, const char *label);
thorp_entity town_entity(const town *t, const char *label);
// A dotted path into the summary. These results last until the next query.
const thorp_json *town_get(town *t, const char *path);
double town_number(town *t, const char *path);
const char *town_text(town *t, const char *path);
// The whole explanation as JSON text, and the reason that it gives for one goal.
const char *town_why(town *t, const char *label);
const char *town_why_goal(town *t, const char *label, const char *goal);

int town_log_count(const town *t, const char *line);
void town_log_clear(town *t);

#endif
