#include "save/mods.h"

#include "rules/draft.h"

#include <string.h>

// The first mod of that name which has a part in the content, or NULL.
static const mod *find_mod(const rules *r, const char *name)
{
    const mod *m = r->draft->first_mod;
    while (m && (!m->defines || m->merged || strcmp(m->called, name) != 0)) {
        m = m->next;
    }
    return m;
}

static bool is_listed(const rules *r, const mod *m)
{
    return !m->named && m->called[0] && find_mod(r, m->called) == m;
}

void mods_pack(packer *p, const rules *r)
{
    uint64_t count = 0;
    for (const mod *m = r->draft->first_mod; m; m = m->next) {
        count += is_listed(r, m);
    }
    pack_number(p, count);
    for (const mod *m = r->draft->first_mod; m; m = m->next) {
        if (is_listed(r, m)) {
            pack_bytes(p, m->called, strlen(m->called));
        }
    }
}

void mods_restore(const save_reader *saved, rules *r)
{
    for (int32_t i = 0; i < saved->unnamed_mod_count; i++) {
        mod *added = draft_add_mod(r, saved->unnamed_mods[i]);
        if (!added) {
            return;
        }
        added->defines = true;
    }
}

static void list_if_lost(const rules *r, const char *name, text *lines)
{
    if (name && !find_mod(r, name)) {
        text_add(lines, "mod ");
        save_quote(lines, name);
        text_add(lines, "\n");
    }
}

static const json *find_definition(const json *list, const char *name)
{
    for (int32_t i = 0; name && i < thorp_json_count(list); i++) {
        const char *own = thorp_json_text(thorp_json_get(&list->items[i], "name"));
        if (own && strcmp(own, name) == 0) {
            return &list->items[i];
        }
    }
    return NULL;
}

static bool same_value(const json *a, const json *b)
{
    return a && b && json_fingerprint(a) == json_fingerprint(b);
}

static bool keeps_section(const json *content, const json *before)
{
    const json *now = thorp_json_get(content, before->key);
    if (before->type != THORP_JSON_ARRAY) {
        return same_value(before, now) || strcmp(before->key, "renames") == 0;
    }
    const json *renames = thorp_json_get(thorp_json_get(content, "renames"), before->key);
    bool lists_mods = strcmp(before->key, MERGED_MODS_KEY) == 0;
    for (int32_t i = 0; i < before->count; i++) {
        const char *name = thorp_json_text(thorp_json_get(&before->items[i], "name"));
        const json *kept = find_definition(now, name);
        if (kept ? !same_value(&before->items[i], kept)
                 : !lists_mods && !thorp_json_get(renames, name)) {
            return false;
        }
    }
    return true;
}

// Then a missing mod has only moved, or another has taken its place through a rename table.
static bool keeps_everything(const json *content, const json *before)
{
    bool keeps = json_is(before, THORP_JSON_OBJECT);
    for (int32_t i = 0; keeps && i < before->count; i++) {
        keeps = keeps_section(content, &before->items[i]);
    }
    return keeps;
}

void mods_list_lost(save_reader *saved, const thorp_rules *set, text *lines)
{
    if (saved->fingerprint == set->fingerprint) {
        return;
    }
    diagnostics report = {.arena = &saved->arena};
    const json *before =
        json_parse(&saved->arena, "", saved->content.bytes, saved->content.size, &report);
    if (keeps_everything(
            json_parse(&saved->arena, "", set->merged.data, set->merged.length, &report), before)) {
        return;
    }
    const json *named = thorp_json_get(before, MERGED_MODS_KEY);
    for (int32_t i = 0; i < thorp_json_count(named); i++) {
        list_if_lost(&set->rules, thorp_json_text(thorp_json_get(thorp_json_at(named, i), "name")),
                     lines);
    }
    for (int32_t i = 0; i < saved->unnamed_mod_count; i++) {
        list_if_lost(&set->rules, saved->unnamed_mods[i], lines);
    }
}
