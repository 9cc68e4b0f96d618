#include "kernel/labels.h"

#include "base/json_writer.h"

#include <string.h>

typedef struct chunk {
    ENTITY_HEAD;
    blob name, bytes;
} chunk;

static const relation labels_by_name = {.name = "labels by name"};
static const relation labels_by_target = {.name = "labels by target"};
const relation creature_labels_relation = {.name = "labels of creatures"};

static const table label_table = {
    .name = "label",
    .on = ON(LABEL),
    .main = true,
    .size = sizeof(label),
    .fields = FIELDS(FIELD(label, name, FIELD_BLOB), FIELD(label, target, FIELD_ID)),
};

static const table chunk_table = {
    .name = "chunk",
    .on = ON(CHUNK),
    .main = true,
    .size = sizeof(chunk),
    .fields = FIELDS(FIELD(chunk, name, FIELD_BLOB), FIELD(chunk, bytes, FIELD_BLOB)),
};

static bool blob_spells(const blob *b, const char *name)
{
    return b->bytes && strcmp(b->bytes, name) == 0;
}

static label *find_label(const world *w, const char *name)
{
    uint64_t hash = hash_word(0, name);
    FOR_EACH_LINKED(w, &labels_by_name, hash, id) {
        label *l = entity_as(w, ENTITY_LABEL, id);
        if (blob_spells(&l->name, name)) {
            return l;
        }
    }
    return NULL;
}

bool label_exists(const world *w, const char *name)
{
    return find_label(w, name) != NULL;
}

entity_id label_target(const world *w, const char *name)
{
    const label *l = find_label(w, name);
    return l ? l->target : 0;
}

const char *label_of(const world *w, entity_id id)
{
    const label *l = entity_as(w, ENTITY_LABEL, link_next(w, &labels_by_target, id, 0));
    return l ? l->name.bytes : NULL;
}

static void link_target(world *w, const label *l)
{
    if (l->target) {
        link_add(w, &labels_by_target, l->target, l->id);
    }
    if (id_kind(l->target) == ENTITY_CREATURE) {
        link_add(w, &creature_labels_relation, TOWN_ID, l->id);
    }
}

void label_set(world *w, const char *name, entity_id target)
{
    label *l = find_label(w, name);
    if (!l) {
        l = entity_create(w, ENTITY_LABEL, (cell){0, 0});
        if (!l || !blob_set(w, &l->name, name, strlen(name))) {
            return;
        }
        link_add(w, &labels_by_name, hash_word(0, name), l->id);
    }
    link_remove(w, &labels_by_target, l->target, l->id);
    link_remove(w, &creature_labels_relation, TOWN_ID, l->id);
    l->target = target;
    link_target(w, l);
}

void label_write(const world *w, text *out, const char *key, entity_id id)
{
    const char *name = label_of(w, id);
    if (name || !id) {
        json_write_string(out, key, name);
    } else {
        json_write_integer(out, key, (int64_t)id);
    }
}

void labels_suggest(const world *w, suggestion *nearest)
{
    FOR_EACH_ENTITY(w, ENTITY_LABEL, id) {
        const label *l = entity_as(w, ENTITY_LABEL, id);
        suggestion_offer(nearest, l->name.bytes);
    }
}

static chunk *find_chunk(const world *w, const char *name)
{
    FOR_EACH_ENTITY(w, ENTITY_CHUNK, id) {
        chunk *c = entity_as(w, ENTITY_CHUNK, id);
        if (blob_spells(&c->name, name)) {
            return c;
        }
    }
    return NULL;
}

void chunk_set(world *w, const char *name, const void *bytes, size_t size)
{
    chunk *c = find_chunk(w, name);
    if (size == 0) {
        entity_remove(w, c ? c->id : 0);
        return;
    }
    c = c ? c : entity_create(w, ENTITY_CHUNK, (cell){0, 0});
    if (c && blob_set(w, &c->name, name, strlen(name))) {
        blob_set(w, &c->bytes, bytes, size);
    }
}

const blob *chunk_get(const world *w, const char *name)
{
    const chunk *c = find_chunk(w, name);
    return c ? &c->bytes : NULL;
}

static bool restore_labels(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_LABEL, id) {
        const label *l = entity_as(w, ENTITY_LABEL, id);
        if (!l->name.bytes || label_exists(w, l->name.bytes)) {
            text_format(problem, "label %lld is empty or repeats another", (long long)id);
            return false;
        }
        link_add(w, &labels_by_name, hash_word(0, l->name.bytes), id);
        link_target(w, l);
    }
    return true;
}

const mechanism label_mechanism = {
    .tables = LIST(table, &label_table, &chunk_table),
    .restore = restore_labels,
};
