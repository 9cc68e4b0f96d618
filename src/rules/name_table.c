// The hash trie behind name tables: each level branches on two more bits of the name's hash.
#include "rules/name_table.h"

#include "base/integer.h"

#include <string.h>

struct name_node {
    struct name_node *children[4];
    const char *name;
    int32_t value;
};

// hash_word would do, except that colliding names are easy to write for it.
static uint64_t hash_name(const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++) {
        hash = hash_mix(hash, (uint8_t)*name);
    }
    return hash;
}

static struct name_node **find_link(struct name_node **link, const char *name)
{
    for (uint64_t hash = hash_name(name); *link && strcmp((*link)->name, name) != 0; hash >>= 2) {
        link = &(*link)->children[hash & 3U];
    }
    return link;
}

int32_t name_table_get(const name_table *table, const char *name)
{
    struct name_node *root = table->root;
    const struct name_node *node = *find_link(&root, name);
    return node ? node->value : 0;
}

int32_t *name_table_slot(name_table *table, arena *a, const char *name)
{
    struct name_node **link = find_link(&table->root, name);
    if (!*link) {
        *link = arena_alloc(a, 1, sizeof **link);
        if (!*link) {
            return NULL;
        }
        (*link)->name = name;
    }
    return &(*link)->value;
}
