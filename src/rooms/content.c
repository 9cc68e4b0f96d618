// Puts into words how a player's mods differ from a room's. The fingerprint of the merged content
// has already decided that they do; the mods' own fingerprints only find the one to name.
#include "rooms/state.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_MODS = 1024,
    LONGEST_NAME = 120,
    LONGEST_VERSION = 40,
    MOST_NAMED = 3,
    // Each is looked for in the whole of the other list, and anybody can send a long one.
    MOST_EXAMINED = 32,
    CLAUSE_SIZE = 320,
};

typedef struct listed_mod {
    const char *name, *version;
    uint64_t fingerprint; // 0 if it came out of a save
} listed_mod;

typedef struct mod_list {
    message rest;
    int32_t left;
} mod_list;

static bool next_mod(mod_list *list, listed_mod *out)
{
    if (list->left == 0 || list->rest.bad) {
        return false;
    }
    list->left--;
    out->name = wire_text(&list->rest);
    out->version = wire_text(&list->rest);
    out->fingerprint = wire_word(&list->rest);
    list->rest.bad |= strlen(out->name) > LONGEST_NAME || strlen(out->version) > LONGEST_VERSION;
    return true;
}

span_of_bytes content_read(message *m, uint64_t *fingerprint)
{
    const uint8_t *start = m->at;
    *fingerprint = wire_word(m);
    int32_t count = wire_small(m, MOST_MODS);
    mod_list list = {*m, count};
    for (listed_mod mod; next_mod(&list, &mod);) {
    }
    *m = list.rest;
    return (span_of_bytes){start, (size_t)(m->at - start)};
}

static mod_list list_of(span_of_bytes content)
{
    message m = {.at = content.data, .end = content.data + content.size};
    (void)wire_word(&m);
    int32_t count = wire_small(&m, MOST_MODS);
    return (mod_list){m, count};
}

static bool seem_same(const listed_mod *a, const listed_mod *b)
{
    return strcmp(a->name, b->name) == 0 && strcmp(a->version, b->version) == 0 &&
           (a->fingerprint == b->fingerprint || !a->fingerprint || !b->fingerprint);
}

static mod_list shortened(mod_list list)
{
    list.left = (int32_t)smaller(list.left, MOST_EXAMINED);
    return list;
}

// The first of `list`'s mods from where it departs from `other`.
static mod_list departure(mod_list list, mod_list other)
{
    listed_mod a;
    listed_mod b;
    for (mod_list ahead = list;
         next_mod(&ahead, &a) && next_mod(&other, &b) && seem_same(&a, &b);) {
        list = ahead;
    }
    return shortened(list);
}

// A mod without a manifest is named after its file or folder, which may have been renamed.
static bool find_match(mod_list list, const listed_mod *wanted, listed_mod *found)
{
    bool any = false;
    for (listed_mod mod; next_mod(&list, &mod);) {
        bool same_rules = mod.fingerprint && mod.fingerprint == wanted->fingerprint;
        if (same_rules || (!any && strcmp(mod.name, wanted->name) == 0)) {
            *found = mod;
            any = true;
        }
    }
    return any;
}

typedef struct explanation {
    char *text;
    size_t capacity;
    int32_t count;
} explanation;

static void add(explanation *e, const char *clause)
{
    size_t used = strlen(e->text);
    if (++e->count <= MOST_NAMED + 1) {
        (void)snprintf(e->text + used, e->capacity - used, "%s%s", e->count == 1 ? ": " : "; ",
                       e->count <= MOST_NAMED ? clause : "and more");
    }
}

static void add_named(explanation *e, const char *before, const char *name, const char *after)
{
    char clause[CLAUSE_SIZE];
    (void)snprintf(clause, sizeof clause, "%sthe mod \"%s\"%s", before, name, after);
    add(e, clause);
}

static void compare(explanation *e, const listed_mod *rooms, const listed_mod *yours)
{
    char after[CLAUSE_SIZE / 2];
    if (strcmp(rooms->version, yours->version) != 0) {
        (void)snprintf(after, sizeof after, " is version %s in the room and %s for you",
                       *rooms->version ? rooms->version : "0",
                       *yours->version ? yours->version : "0");
        add_named(e, "", rooms->name, after);
    } else if (rooms->fingerprint && yours->fingerprint &&
               rooms->fingerprint != yours->fingerprint) {
        add_named(e, "", rooms->name, " has other rules or plugins");
    } else if (strcmp(rooms->name, yours->name) != 0 && (*rooms->version || *yours->version)) {
        add_named(e, "", rooms->name, " has another name for you");
    }
}

// Nothing stands out: the order differs, or a mod whose own fingerprint is not known.
static void add_suspects(explanation *e, mod_list rooms, mod_list yours)
{
    listed_mod mod;
    listed_mod other;
    for (mod_list a = rooms, b = yours; !e->count && next_mod(&a, &mod) && next_mod(&b, &other);) {
        if (strcmp(mod.name, other.name) != 0) {
            add_named(e, "", mod.name, " has another place in the order, or another name");
        }
    }
    bool explained = e->count > 0;
    rooms = shortened(rooms);
    while (!explained && next_mod(&rooms, &mod)) {
        if (find_match(yours, &mod, &other) && (!mod.fingerprint || !other.fingerprint)) {
            add_named(e, "", mod.name, " may have changed since the town was saved");
        }
    }
}

void content_explain(span_of_bytes room_has, span_of_bytes player_has, char *out, size_t capacity)
{
    explanation e = {out, capacity - 1, 0};
    (void)snprintf(out, e.capacity, "Your content differs from the room's");
    mod_list rooms = list_of(room_has);
    mod_list yours = list_of(player_has);
    listed_mod mod;
    listed_mod other;
    for (mod_list list = departure(yours, rooms); e.count <= MOST_NAMED && next_mod(&list, &mod);) {
        if (!find_match(rooms, &mod, &other)) {
            add_named(&e, "the room does not have ", mod.name, "");
        }
    }
    for (mod_list list = departure(rooms, yours); e.count <= MOST_NAMED && next_mod(&list, &mod);) {
        if (find_match(yours, &mod, &other)) {
            compare(&e, &mod, &other);
        } else {
            add_named(&e, "you lack ", mod.name, "");
        }
    }
    if (e.count == 0) {
        add_suspects(&e, rooms, yours);
    }
    memcpy(out + strlen(out), ".", 2);
}
