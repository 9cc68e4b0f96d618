// Registering by name, and the two simplest things to register: conditions and job scores.
#include "sim/host/host.h"
#include "world/board_score.h"
#include "world/search.h"

#include <string.h>

enum {
    LONGEST_HOST_NAME = 120
};

const void *host_find(const void *items, int32_t count, suggestion *nearest)
{
    for (int32_t i = 0; i < count; i++) {
        // Copied out, because each list holds pointers to a different struct.
        const char *const *name;
        memcpy(&name, (const char *)items + (size_t)i * sizeof name, sizeof name);
        if (same_word(*name, nearest->wrong)) {
            return name;
        }
        suggestion_offer(nearest, *name);
    }
    return NULL;
}

void *host_admit(thorp_rules *set, const void *items, int32_t count, const char *noun,
                 const char **name, size_t size, thorp_result *result, thorp_error *error)
{
    if (!*name || !**name || strlen(*name) > LONGEST_HOST_NAME) {
        *result = thorp_error_set(error, THORP_ERROR_ARGUMENT,
                                  "The %s's def needs its size and a name of 1 to %d bytes.", noun,
                                  LONGEST_HOST_NAME);
        return NULL;
    }
    if (host_find(items, count, &(suggestion){.wrong = *name})) {
        *result = thorp_error_set(error, THORP_ERROR_ARGUMENT,
                                  "The %s \"%s\" is already registered.", noun, *name);
        return NULL;
    }
    void *room = arena_alloc(&set->rules.arena, 1, size);
    *name = arena_copy(&set->rules.arena, *name, strlen(*name));
    *result = rules_unfinished(set, error);
    return *result == THORP_OK ? room : NULL;
}

typedef struct host_condition {
    condition_kind kind;
    thorp_condition_def def;
} host_condition;

enum {
    HOST_REASON_SIZE = 2048
};

static bool is_a_plugins(const world *w, const condition_kind *kind)
{
    for (int32_t i = w->def.rules->own_conditions; i < w->catalog->host_conditions.count; i++) {
        if (w->catalog->host_conditions.items[i] == kind) {
            return true;
        }
    }
    return false;
}

static bool host_condition_holds(const world *w, const entity *subject, const condition *c,
                                 reasons *why)
{
    const thorp_condition_def *def = &((const host_condition *)(const void *)c->kind)->def;
    char reason[HOST_REASON_SIZE];
    reason[0] = '\0';
    bool holds = why && def->explain
                     ? def->explain(def->context, w, subject->id, c->source, reason, sizeof reason)
                     : def->holds(def->context, w, subject->id, c->source);
    reason[sizeof reason - 1] = '\0';
    if (!*reason) {
        SAY(why, holds ? WHY_HOST_CONDITION_HOLDS : WHY_HOST_CONDITION_FAILS, def->name);
    } else if (is_a_plugins(w, c->kind)) {
        reason_add_spelt(why, reason);
    } else {
        SAY(why, WHY_TEXT, &reason[0]);
    }
    return holds;
}

// With a shape, "of" is read as for any other condition.
static const shape any_keys = {.size = 1, .keys = (const key[]){{0}}, .open = true};

thorp_result thorp_rules_add_condition(thorp_rules *set, const thorp_condition_def *given,
                                       thorp_error *error)
{
    thorp_result result = rules_unfinished(set, error);
    if (result != THORP_OK) {
        return result;
    }
    thorp_condition_def def;
    def_read(&def, sizeof def, given);
    if (!def.holds) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A condition def needs its size, a name and a callback.");
    }
    host_condition *added = host_admit(set, HOST_LIST(set->catalog.host_conditions), "condition",
                                       &def.name, sizeof *added, &result, error);
    if (!added) {
        return result;
    }
    *added = (host_condition){{def.name, &any_keys, .holds = host_condition_holds}, def};
    (void)VECTOR_PUSH(&set->rules.heap, &set->catalog.host_conditions, &added->kind);
    return rules_unfinished(set, error);
}

thorp_result thorp_rules_add_score(thorp_rules *set, const thorp_score_def *given,
                                   thorp_error *error)
{
    thorp_result result = rules_unfinished(set, error);
    if (result != THORP_OK) {
        return result;
    }
    thorp_score_def def;
    def_read(&def, sizeof def, given);
    if (!def.score) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A score def needs its size, a name and a callback.");
    }
    score_kind *added = host_admit(set, HOST_LIST(set->catalog.host_scores), "score", &def.name,
                                   sizeof *added, &result, error);
    if (!added) {
        return result;
    }
    *added = (score_kind){def.name, def.score, def.context};
    (void)VECTOR_PUSH(&set->rules.heap, &set->catalog.host_scores, added);
    return rules_unfinished(set, error);
}

// Writes `the action "Weld"` for a diagnostic that reads `unknown action "Weld"; did you ...`.
static bool name_missing(const diagnostic *d, text *out)
{
    const char *noun = d->code + strlen("unknown-");
    bool is_hosts = !strcmp(d->code, "unknown-action") || !strcmp(d->code, "unknown-condition") ||
                    !strcmp(d->code, "unknown-score");
    const char *name = strchr(d->message, '"');
    if (!is_hosts || !name || strcmp(d->file, SAVED_CONTENT_FILE) != 0) {
        return false;
    }
    const char *hint = strstr(name, "; did you mean");
    text_format(out, "the %s %.*s", noun, (int)(hint ? (size_t)(hint - name) : strlen(name)), name);
    return true;
}

void host_explain_missing(const thorp_rules *set, thorp_error *error)
{
    char buffer[sizeof error->message / 2];
    text missing = text_in(buffer, sizeof buffer);
    for (int32_t i = 0; i < set->rules.report.count; i++) {
        char phrase[sizeof buffer];
        text one = text_in(phrase, sizeof phrase);
        if (name_missing(&set->rules.report.items[i], &one) && !strstr(buffer, phrase)) {
            text_format(&missing, "%s%s", missing.length ? ", " : "", phrase);
        }
    }
    if (missing.length > 0) {
        thorp_error_set(error, THORP_ERROR_CONTENT,
                        "The save needs what this program has not registered: %s%s.", buffer,
                        missing.cut ? "..." : "");
    }
}
