// A map from names to numbers in an arena. It is a trie of hash bits, so it never needs resizing
// and no choice of names makes it slow.
#ifndef THORP_RULES_NAME_TABLE_H
#define THORP_RULES_NAME_TABLE_H

#include "base/heap.h"

// Starts zeroed.
typedef struct name_table {
    struct name_node *root;
} name_table;

// 0 if there is none.
int32_t name_table_get(const name_table *table, const char *name);
// The number stored under `name`, which starts as 0, or NULL when memory ran out. `name` is kept,
// not copied.
int32_t *name_table_slot(name_table *table, arena *a, const char *name);

#endif
