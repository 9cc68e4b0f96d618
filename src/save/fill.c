#include "save/fill.h"

#include "save/match.h"
#include "save/value.h"

typedef struct filling {
    save_reader *reader;
    world *w;
    entity_id id;
    bool doomed; // the record being read lost a name that it requires
} filling;

static void refuse_value(filling *job, const saved_value *value, const char *format, ...)
    THORP_FORMAT(3);

static void refuse_value(filling *job, const saved_value *value, const char *format, ...)
{
    char buffer[sizeof job->reader->fault];
    text message = text_in(buffer, sizeof buffer);
    save_field_path(&message, value->field);
    text_format(&message, " of %s %lld ", entity_noun(id_kind(job->id)), (long long)job->id);
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    save_fault(job->reader, "%s", buffer);
}

static bool is_required(const field *f)
{
    return !f->derived && (f->required || f->min > 0 || f->max < 0);
}

// The unkeyed tables of a kind that have a field which must not be zero.
static kind_tables demanding_tables(const world *w, entity_kind kind)
{
    kind_tables all = tables_of_kind(w, kind);
    kind_tables found = {.count = 0};
    for (int32_t i = 0; i < all.count; i++) {
        const table *t = w->layouts.items[all.layouts[i]].table;
        const field *f = t->fields;
        while (f->name && !is_required(f)) {
            f++;
        }
        if (f->name && !t->keyed_by) {
            found.layouts[found.count++] = all.layouts[i];
        }
    }
    return found;
}

// A save leaves out zeroes, so a field that must not be zero is checked after its record.
static void check_required(filling *job, const field *rows, const char *record)
{
    for (const field *f = rows->fields; f->name && !job->doomed; f++) {
        for (int32_t i = 0; is_required(f) && i < f->count; i++) {
            if (value_is_blank(f, element_of(f, record, i))) {
                save_fault(job->reader, "%s.%s of %s %lld is missing", rows->name, f->name,
                           entity_noun(id_kind(job->id)), (long long)job->id);
            }
        }
    }
}

static void fill_name(filling *job, const field *f, const saved_value *value, char *stored)
{
    saved_name *name = &value->field->section->names[value->number];
    integer_put(stored, f->size, name->index);
    name->losses += !name->index;
    job->doomed |= !name->index && f->required;
}

static void fill_integer(filling *job, const field *f, const saved_value *value, char *stored)
{
    range allowed = range_of(f);
    if (value->number < allowed.low || value->number > allowed.high) {
        refuse_value(job, value, "is %lld, outside %lld to %lld", (long long)value->number,
                     (long long)allowed.low, (long long)allowed.high);
    } else {
        integer_put(stored, f->size, value->number);
    }
}

static void fill_scalar(filling *job, const field *f, const saved_value *value, void *stored)
{
    if (f->type == FIELD_NAME) {
        fill_name(job, f, value, stored);
    } else if (f->type == FIELD_BLOB) {
        (void)blob_set(job->w, stored, value->bytes.bytes, value->bytes.size);
    } else if (f->type != FIELD_CELL) {
        fill_integer(job, f, value, stored);
    } else if (map_contains(&job->w->map, value->at)) {
        memcpy(stored, &value->at, sizeof value->at);
    } else {
        refuse_value(job, value, "is [%d, %d], off the map", value->at.x, value->at.y);
    }
}

// Where the value goes within its field, or -1 after counting it as lost.
static int32_t element_for(const field *f, const saved_value *value)
{
    saved_field *saved = value->field;
    if (f && saved->type == WIRE_RECORD && saved->section) {
        saved_name *key = &saved->section->names[value->index];
        bool lost = !key->index || key->merged;
        key->losses += lost;
        return lost ? -1 : key->index;
    }
    bool lost = !f || value->index >= f->count;
    saved->losses += lost && (f || !saved->retired);
    return lost ? -1 : value->index;
}

static void fill_value(filling *job, const field *f, const saved_value *value, char *record);

static void fill_record(filling *job, const field *f, const saved_field *saved, char *stored)
{
    bool doomed_before = job->doomed;
    for (saved_value value = {0}; save_next_value(job->reader, saved, &value);) {
        fill_value(job, value.field->match, &value, stored);
    }
    if (saved->layout && !f->section) {
        return; // it stands or falls with its entity
    }
    check_required(job, f, stored);
    if (job->doomed && !doomed_before) {
        memset(stored, 0, f->size);
        job->doomed = false;
    }
}

static void fill_value(filling *job, const field *f, const saved_value *value, char *record)
{
    int32_t index = element_for(f, value);
    char *stored = !f || index < 0 ? NULL
                   : f->sparse ? sparse_edit(&job->w->heap, sparse_in(f, record), form_of(f), index)
                               : record + f->offset + (size_t)index * f->size;
    if (value->field->type != WIRE_RECORD) {
        if (stored) {
            fill_scalar(job, f, value, stored);
        }
    } else if (stored) {
        fill_record(job, f, value->field, stored);
    } else {
        save_skip_record(job->reader, value->field);
    }
}

static void fill_entity(filling *job, const kind_tables *demanding, char *block)
{
    entity_kind kind = id_kind(job->id);
    for (saved_value value = {0}; save_next_value(job->reader, &job->reader->tables, &value);) {
        const table_layout *layout = value.field->layout;
        bool attaches = layout && table_attaches(layout->table, job->id);
        field rows = attaches ? table_as_field(layout, kind) : (field){0};
        fill_value(job, attaches ? &rows : NULL, &value, block);
    }
    for (int32_t i = 0; i < demanding->count; i++) {
        field rows = table_as_field(&job->w->layouts.items[demanding->layouts[i]], kind);
        check_required(job, &rows, block + rows.offset);
    }
}

static void fill_pools(save_reader *r, world *w, id_list *doomed)
{
    kind_tables demanding = {.count = 0};
    for (saved_slot slot; !w->heap.failed && save_next_slot(r, &slot);) {
        entity *e = entity_restore_slot(w, id_kind(slot.id), (int32_t)(slot.id >> 32), slot.live);
        filling job = {r, w, slot.id, false};
        if (id_slot(slot.id) == 0) {
            demanding = demanding_tables(w, id_kind(slot.id));
        }
        if (e) {
            fill_entity(&job, &demanding, (char *)e);
        }
        if (job.doomed && doomed) {
            (void)VECTOR_PUSH(&r->heap, doomed, slot.id);
        }
    }
}

// A terrain that the rules lack becomes that with which its floor starts.
static void fill_terrain(save_reader *r, world *w)
{
    saved_name *names = r->sections[0].names;
    size_t cells = map_cell_count(&w->map);
    for (size_t i = 0; i < cells; i++) {
        saved_name *name = &names[r->terrain[i]];
        if (name->index) {
            w->map.terrain[i] = (uint8_t)name->index;
        } else if (name != names) {
            name->losses++;
        } else if (w->map.terrain[i]) {
            save_fault(r, "a cell has no terrain");
        }
    }
}

thorp_result fill_world(save_reader *r, const thorp_world_def *def, id_list *doomed, world **out,
                        thorp_error *error)
{
    *out = NULL;
    world *w = NULL;
    thorp_result result = world_create(def, &def->rules->rules, &w, error);
    if (result != THORP_OK) {
        return result;
    }
    w->def.identity = r->identity;
    w->seed = r->seed;
    w->tick = r->tick;
    match_schema(r, w);
    if (r->size < save_least_size(w, r->slots)) {
        save_fault(r, "it claims more entities than a file of its size can hold");
    } else if (!r->heap.failed && map_init(w, r->width, r->height, r->floors)) {
        fill_terrain(r, w);
        fill_pools(r, w, doomed);
    }
    result = w->heap.failed ? error_memory(error) : save_result(r, error);
    if (result == THORP_OK) {
        *out = w;
    } else {
        world_destroy(w);
    }
    return result;
}

static void upgrade(world *w, int32_t saved_format)
{
    for (int32_t format = saved_format; format < SAVE_FORMAT; format++) {
        for (int32_t i = 0; i < w->catalog->count; i++) {
            if (w->catalog->mechanisms[i]->upgrade) {
                w->catalog->mechanisms[i]->upgrade(w, format);
            }
        }
    }
}

thorp_result fill_finish(const save_reader *r, world **w, thorp_error *error)
{
    char buffer[sizeof r->fault];
    text problem = text_in(buffer, sizeof buffer);
    bool changed = r->fingerprint != (*w)->def.rules->fingerprint;
    (*w)->content_changed = changed;
    upgrade(*w, r->format);
    bool sound = world_restore(*w, &problem);
    if (sound) {
        map_commit(*w);
    }
    if (sound && changed) {
        world_announce(*w, &topic_content_changed, (notice){0});
    }
    bool starved = (*w)->heap.failed;
    if (sound && !starved) {
        return THORP_OK;
    }
    thorp_result refusal = (*w)->refusal;
    world_destroy(*w);
    *w = NULL;
    if (starved) {
        return error_memory(error);
    }
    if (refusal != THORP_OK) {
        return thorp_error_set(error, refusal, "%s", buffer);
    }
    if (changed) {
        return thorp_error_set(error, THORP_ERROR_CONTENT,
                               "The save does not fit this content: %s.", buffer);
    }
    return thorp_error_set(error, THORP_ERROR_DAMAGED, "The save is damaged: %s.", buffer);
}
