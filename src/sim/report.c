// The queries that answer in JSON: summary, counted work, and explanations.
#include "base/json_writer.h"
#include "kernel/border.h"
#include "kernel/labels.h"
#include "mind/death.h"
#include "mind/foresight.h"
#include "thorp/save.h"
#include "town/chronicle/chronicle.h"
#include "world/search.h"

// What a query asks about, if not the whole town.
typedef struct subject {
    entity_id id;
    const char *label;
} subject;

static void describe(const world *w, entity_id id, text *out)
{
    for (int32_t i = 0; i < w->catalog->count; i++) {
        if (w->catalog->mechanisms[i]->describe) {
            w->catalog->mechanisms[i]->describe(w, id, out);
        }
    }
}

static void describe_gone(const world *w, entity_id id, bool reasons, text *out)
{
    if (id_kind(id) == ENTITY_CREATURE) {
        json_write_bool(out, "alive", false);
        death_write(w, id, reasons, out);
    } else {
        json_write_string(out, "state", "gone");
    }
}

static void write_label(const world *w, const char *name, entity_id target, bool facts, text *out)
{
    json_open_object(out, name);
    json_write_integer(out, "id", (int64_t)target);
    if (facts && entity_get(w, target)) {
        describe(w, target, out);
    } else if (facts) {
        describe_gone(w, target, false, out);
    }
    json_close_object(out);
}

static void write_labels_of_kind(const world *w, entity_kind kind, bool facts, text *out)
{
    FOR_EACH_ENTITY(w, ENTITY_LABEL, id) {
        const label *l = entity_as(w, ENTITY_LABEL, id);
        if (id_kind(l->target) == kind) {
            write_label(w, l->name.bytes, l->target, facts, out);
        }
    }
}

// The summary's members for labelled entities: with every label, or with `only` that one.
static void write_labelled(const world *w, const char *only, bool facts, text *out)
{
    static const struct {
        const char *member;
        entity_kind kind;
    } groups[] = {
        {"creatures", ENTITY_CREATURE}, {"buildings", ENTITY_BUILDING}, {"jobs", ENTITY_JOB}};
    for (int32_t i = 0; i < COUNT_OF(groups); i++) {
        json_open_object(out, groups[i].member);
        if (!only) {
            write_labels_of_kind(w, groups[i].kind, facts, out);
        } else if (id_kind(label_target(w, only)) == groups[i].kind) {
            write_label(w, only, label_target(w, only), facts, out);
        }
        json_close_object(out);
    }
}

static void summarise(const world *w, bool in_full, text *out)
{
    for (int32_t i = 0; i < w->catalog->count; i++) {
        const mechanism *m = w->catalog->mechanisms[i];
        if (m->summarise) {
            m->summarise(w, out);
        }
        if (m->count && in_full) {
            m->count(w, out);
        }
        if (m->survey && in_full) {
            m->survey(w, out);
        }
    }
}

static void write_totals(const world *w, text *out)
{
    char digest[20];
    text spelling = text_in(digest, sizeof digest);
    text_format(&spelling, "%llx", (unsigned long long)thorp_world_digest(w));
    json_write_integer(out, "tick", w->tick);
    json_write_string(out, "digest", digest);
    summarise(w, true, out);
}

static thorp_result write_overview(const world *w, subject unused, text *out, thorp_error *error)
{
    (void)unused;
    (void)error;
    json_write_integer(out, "tick", w->tick);
    summarise(w, false, out);
    return THORP_OK;
}

static thorp_result write_summary(const world *w, subject unused, text *out, thorp_error *error)
{
    (void)unused;
    (void)error;
    write_totals(w, out);
    write_labelled(w, NULL, true, out);
    return THORP_OK;
}

static thorp_result write_census(const world *w, subject unused, text *out, thorp_error *error)
{
    (void)unused;
    (void)error;
    for (int32_t i = 0; i < w->catalog->count; i++) {
        if (w->catalog->mechanisms[i]->count) {
            w->catalog->mechanisms[i]->count(w, out);
        }
    }
    return THORP_OK;
}

static thorp_result write_survey(const world *w, subject asked, text *out, thorp_error *error)
{
    write_census(w, asked, out, error);
    for (int32_t i = 0; i < w->catalog->count; i++) {
        if (w->catalog->mechanisms[i]->survey) {
            w->catalog->mechanisms[i]->survey(w, out);
        }
    }
    return THORP_OK;
}

static thorp_result write_one_labelled(const world *w, subject asked, text *out, thorp_error *error)
{
    if (asked.label && !label_exists(w, asked.label)) {
        return thorp_error_set(error, THORP_ERROR_NOT_FOUND, "Nothing has the label \"%s\".",
                               asked.label);
    }
    write_labelled(w, asked.label, asked.label != NULL, out);
    return THORP_OK;
}

static bool is_on_the_map(const world *w, entity_id id)
{
    entity_kind kind = id_kind(id);
    return ((kind >= ENTITY_CREATURE && kind <= ENTITY_PLANT) || kind == ENTITY_ZONE) &&
           entity_get(w, id);
}

static thorp_result write_description(const world *w, subject asked, text *out, thorp_error *error)
{
    if (!is_on_the_map(w, asked.id)) {
        return thorp_error_set(error, THORP_ERROR_NOT_FOUND, "Nothing on the map has the id %lld.",
                               (long long)asked.id);
    }
    json_write_integer(out, "id", (int64_t)asked.id);
    describe(w, asked.id, out);
    return THORP_OK;
}

static thorp_result write_chronicle(const world *w, subject unused, text *out, thorp_error *error)
{
    (void)unused;
    (void)error;
    chronicle_write(w, out);
    return THORP_OK;
}

static thorp_result write_counts(const world *w, subject unused, text *out, thorp_error *error)
{
    static const char *const phases[PHASE_COUNT] = {"wake", "map", "plan", "apply"};
    (void)unused;
    (void)error;
    write_totals(w, out);
    json_open_object(out, "counts");
    json_write_integer(out, "wakes", w->counts.wakes);
    json_write_integer(out, "plans", w->counts.plans);
    json_write_integer(out, "routes", w->counts.routes);
    json_write_integer(out, "rankings", w->counts.rankings);
    json_write_integer(out, "listings", w->counts.listings);
    json_write_integer(out, "looks", w->counts.looks);
    json_write_integer(out, "path_cells", w->counts.path_cells);
    json_write_integer(out, "rebuild_steps", map_rebuild_work(&w->map));
    json_close_object(out);
    json_open_object(out, "phase_nanoseconds");
    for (int32_t i = 0; i < PHASE_COUNT; i++) {
        json_write_integer(out, phases[i], w->phase_nanoseconds[i]);
    }
    json_close_object(out);
    return THORP_OK;
}

static thorp_result write_explanation(const world *w, subject asked, text *out, thorp_error *error)
{
    entity_id id = asked.id;
    bool alive = is_on_the_map(w, id);
    if (!alive && !label_of(w, id) && !death_is_remembered(w, id)) {
        return thorp_error_set(error, THORP_ERROR_NOT_FOUND,
                               "There is no creature, building or job with the id %lld.",
                               (long long)id);
    }
    json_write_integer(out, "id", (int64_t)id);
    json_write_string(out, "label", label_of(w, id));
    json_write_string(out, "entity",
                      death_is_remembered(w, id) ? "death" : entity_noun(id_kind(id)));
    if (!alive) {
        describe_gone(w, id, true, out);
        return THORP_OK;
    }
    seeker s = {.w = w, .lasts = foresight_lasts};
    thorp_result result = thorp_nav_search_create(w->map.nav, &s.paths, error);
    describe(w, id, out);
    for (int32_t i = 0; result == THORP_OK && i < w->catalog->count; i++) {
        if (w->catalog->mechanisms[i]->explain) {
            w->catalog->mechanisms[i]->explain(&s, id, out);
        }
    }
    thorp_nav_search_destroy(s.paths);
    return result;
}

static thorp_result answer_in_json(const world *w, subject asked,
                                   thorp_result (*write)(const world *, subject, text *,
                                                         thorp_error *),
                                   thorp_bytes *json_out, thorp_error *error)
{
    if (!json_out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the answer.");
    }
    *json_out = (thorp_bytes){0};
    thorp_result result = world_usable(w, error);
    if (result != THORP_OK) {
        return result;
    }
    heap h = heap_make(&w->heap.allocator);
    text out = {.heap = &h};
    json_open_object(&out, NULL);
    result = write(w, asked, &out, error);
    json_close_object(&out);
    result = result == THORP_OK && h.failed ? error_memory(error) : result;
    result = result == THORP_OK ? text_hand_over(&out, json_out, error) : result;
    text_free(&out);
    return result;
}

thorp_result thorp_world_summary(const thorp_world *w, thorp_bytes *out, thorp_error *error)
{
    return answer_in_json(w, (subject){0}, write_summary, out, error);
}

thorp_result thorp_world_overview(const thorp_world *w, thorp_bytes *out, thorp_error *error)
{
    return answer_in_json(w, (subject){0}, write_overview, out, error);
}

thorp_result thorp_world_census(const thorp_world *w, thorp_bytes *out, thorp_error *error)
{
    return answer_in_json(w, (subject){0}, write_census, out, error);
}

thorp_result thorp_world_survey(const thorp_world *w, thorp_bytes *out, thorp_error *error)
{
    return answer_in_json(w, (subject){0}, write_survey, out, error);
}

thorp_result thorp_world_labelled(const thorp_world *w, const char *name, thorp_bytes *out,
                                  thorp_error *error)
{
    return answer_in_json(w, (subject){.label = name}, write_one_labelled, out, error);
}

thorp_result thorp_world_describe(const thorp_world *w, thorp_id id, thorp_bytes *out,
                                  thorp_error *error)
{
    return answer_in_json(w, (subject){.id = id}, write_description, out, error);
}

thorp_result thorp_world_chronicle(const thorp_world *w, thorp_bytes *out, thorp_error *error)
{
    return answer_in_json(w, (subject){0}, write_chronicle, out, error);
}

thorp_result thorp_world_report(const thorp_world *w, thorp_bytes *out, thorp_error *error)
{
    return answer_in_json(w, (subject){0}, write_counts, out, error);
}

thorp_result thorp_world_explain(const thorp_world *w, thorp_id id, thorp_bytes *out,
                                 thorp_error *error)
{
    return answer_in_json(w, (subject){.id = id}, write_explanation, out, error);
}
