// Named things from outside: the labels that scenarios give entities, and the host's chunks.
#ifndef THORP_KERNEL_LABELS_H
#define THORP_KERNEL_LABELS_H

#include "kernel/world.h"

enum {
    LABEL_LONGEST = 200
};

typedef struct label {
    ENTITY_HEAD;
    blob name;
    entity_id target; // 0 while the command that makes it still waits; stays when it is gone
} label;

extern const mechanism label_mechanism;
// From the town to the labels that name a creature, alive or not.
extern const relation creature_labels_relation;

bool label_exists(const world *w, const char *name);
entity_id label_target(const world *w, const char *name);
// NULL if it has none.
const char *label_of(const world *w, entity_id id);
// Creates the label, or points it at another entity.
void label_set(world *w, const char *name, entity_id target);
// Writes an entity as a JSON member: its label, or else its number, or null for none.
void label_write(const world *w, text *out, const char *key, entity_id id);
void labels_suggest(const world *w, suggestion *nearest);

// A size of 0 removes the chunk.
void chunk_set(world *w, const char *name, const void *bytes, size_t size);
const blob *chunk_get(const world *w, const char *name);

#endif
