// The whole summary describes every entity with an id and digests the world, so a scenario with an
// expectation for each would cost the square of its size.
#include "input/expect_path.h"

#include "support/command.h"

#include <stdlib.h>
#include <string.h>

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

static thorp_json *parse_labelled(summary_parts *known, const char *label)
{
    thorp_bytes bytes = {0};
    thorp_json *part = NULL;
    if (thorp_world_labelled(known->world, label, &bytes, &known->error) == THORP_OK) {
        thorp_json_take(&bytes, &part, &known->error);
    }
    return part;
}

// An id may contain dots, so each run of names after the first one may be one.
static const thorp_json *follow_to_labelled(summary_parts *known, const char *path,
                                            dead_end *farthest)
{
    const char *start = strchr(path, '.');
    const thorp_json *found = NULL;
    for (const char *end = start; end && *end && !found;) {
        end += 1 + strcspn(end + 1, ".[");
        char *label = format_string("%.*s", (int)(end - start - 1), start + 1);
        if (thorp_world_find(known->world, label)) {
            thorp_json_destroy(known->labelled);
            known->labelled = parse_labelled(known, label);
            *farthest = (dead_end){known->labelled, path};
            found = follow(known->labelled, path, farthest);
        }
        free(label);
    }
    return found;
}

const thorp_json *summary_parts_follow(summary_parts *known, const char *path, dead_end *farthest)
{
    // The cheapest first.
    static thorp_result (*const queries[SUMMARY_PARTS])(const thorp_world *, thorp_bytes *,
                                                        thorp_error *) = {
        thorp_world_overview, thorp_world_survey, thorp_world_summary};
    const thorp_json *found = follow_to_labelled(known, path, farthest);
    for (int i = 0; !found && !known->error.code && i < SUMMARY_PARTS; i++) {
        if (!known->parts[i]) {
            known->parts[i] = parse_answer(queries[i], known->world, &known->error);
        }
        *farthest = (dead_end){known->parts[i], path};
        found = follow(known->parts[i], path, farthest);
    }
    return found;
}

void summary_parts_free(summary_parts *known)
{
    for (int i = 0; i < SUMMARY_PARTS; i++) {
        thorp_json_destroy(known->parts[i]);
    }
    thorp_json_destroy(known->labelled);
}
