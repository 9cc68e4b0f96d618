// The audit: each mechanism's own checks, then all that is derived against a fresh rebuild.
#include "save/format.h"
#include "save/value.h"
#include "thorp/save.h"

// If the two records differ in `f`, writes where, innermost field first.
static bool field_differs(const field *f, const char *kept, const char *rebuilt, text *problem);

static bool value_differs(const field *f, const char *kept, const char *rebuilt, text *problem)
{
    if (memcmp(kept, rebuilt, f->size) == 0) {
        return false;
    }
    if (f->type == FIELD_BLOB) {
        blob a = blob_get(kept);
        blob b = blob_get(rebuilt);
        return a.size != b.size || (a.size && memcmp(a.bytes, b.bytes, (size_t)a.size) != 0);
    }
    for (const field *member = f->fields; member && member->name; member++) {
        if (field_differs(member, kept, rebuilt, problem)) {
            text_add(problem, " of ");
            return true;
        }
    }
    if (f->type != FIELD_RECORD && f->type != FIELD_CELL) {
        text_format(problem, "%lld becomes %lld in ", (long long)integer_get(kept, f->size),
                    (long long)integer_get(rebuilt, f->size));
    }
    return f->type != FIELD_RECORD;
}

static bool field_differs(const field *f, const char *kept, const char *rebuilt, text *problem)
{
    for (int32_t i = 0; i < f->count;
         i = min_i32(next_element(f, kept, i), next_element(f, rebuilt, i))) {
        if (value_differs(f, element_of(f, kept, i), element_of(f, rebuilt, i), problem)) {
            text_format(problem, f->count > 1 ? "%s[%d]" : "%s", f->name, i);
            return true;
        }
    }
    return false;
}

static bool entity_differs(const world *w, const world *fresh, entity_id id, text *problem)
{
    const char *kept = (const char *)entity_get(w, id);
    const char *rebuilt = (const char *)entity_get(fresh, id);
    if (rebuilt && memcmp(kept, rebuilt, w->pools[id_kind(id)].block_size) == 0) {
        return false;
    }
    bool differs = !rebuilt;
    for (int32_t i = 0; i < w->layouts.count && !differs; i++) {
        field rows = table_as_field(&w->layouts.items[i], id_kind(id));
        differs = table_attaches(w->layouts.items[i].table, id) &&
                  field_differs(&rows, kept, rebuilt, problem);
    }
    if (differs) {
        text_format(problem, " of %s %lld", entity_noun(id_kind(id)), (long long)id);
    }
    return differs;
}

static bool map_differs(const map *kept, const map *rebuilt, text *problem)
{
    cell at = {0, 0};
    for (size_t i = 0; i < map_cell_count(kept); i++) {
        at = i > 0 && at.x + 1 < kept->width ? (cell){at.x + 1, at.y} : map_cell_at(kept, i);
        bool cost = kept->costs[i] != rebuilt->costs[i] ||
                    (kept->bars && kept->bars[i] != rebuilt->bars[i]) ||
                    (kept->leads && kept->leads[i] != rebuilt->leads[i]);
        if (cost || map_occupant(kept, at) != map_occupant(rebuilt, at)) {
            text_format(problem, "the %s at [%d, %d]", cost ? "cost" : "building", at.x,
                        cell_row(at));
            text_format(cell_floor(at) ? problem : NULL, " on floor %d", cell_floor(at));
            return true;
        }
    }
    return false;
}

static bool worlds_differ(const world *w, const world *fresh, text *problem)
{
    for (int32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        FOR_EACH_ENTITY(w, (entity_kind)kind, id) {
            if (entity_differs(w, fresh, id, problem)) {
                return true;
            }
        }
    }
    const char *links = links_compare(w, fresh);
    const char *listings = links ? NULL : index_compare(w, fresh);
    if (links || listings) {
        text_format(problem, "the %s \"%s\"", links ? "relation" : "index",
                    links ? links : listings);
        return true;
    }
    return map_differs(&w->map, &fresh->map, problem);
}

static thorp_result audit_rebuild(const world *w, thorp_error *error)
{
    thorp_bytes save = {0};
    world *fresh = NULL;
    thorp_error failure;
    thorp_result result = thorp_world_save(w, &save, error);
    if (result != THORP_OK) {
        return result;
    }
    result = thorp_world_load(&w->def, save.data, save.size, &fresh, &failure);
    thorp_bytes_free(&save);
    if (result == THORP_ERROR_MEMORY) {
        return error_memory(error);
    }
    if (result != THORP_OK) {
        return thorp_error_set(error, THORP_ERROR_CHECK,
                               "The audit failed at tick %d: the world's save does not load. %s",
                               w->tick, failure.message);
    }
    text problem = text_in(failure.message, sizeof failure.message);
    if (worlds_differ(w, fresh, &problem)) {
        result = thorp_error_set(error, THORP_ERROR_CHECK,
                                 "The audit failed at tick %d: a fresh rebuild differs: %s.",
                                 w->tick, failure.message);
    }
    world_destroy(fresh);
    return result;
}

thorp_result thorp_world_audit(const thorp_world *w, thorp_error *error)
{
    thorp_result result = world_usable(w, error);
    if (result != THORP_OK) {
        return result;
    }
    if (w->stepping) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A world cannot be audited during a step.");
    }
    char buffer[sizeof error->message];
    text problem = text_in(buffer, sizeof buffer);
    bool sound = timers_audit(w, &problem);
    for (int32_t i = 0; sound && i < w->catalog->count; i++) {
        const mechanism *m = w->catalog->mechanisms[i];
        sound = !m->audit || m->audit(w, &problem);
    }
    if (!sound) {
        return thorp_error_set(error, THORP_ERROR_CHECK, "The audit failed at tick %d: %s.",
                               w->tick, buffer);
    }
    return audit_rebuild(w, error);
}
