// Patches: small edits to definitions that earlier files wrote. Each edited value keeps the place
// of the patch, so a later diagnostic points at the mod that caused it.
#include "rules/draft.h"

#include <string.h>

enum {
    // An edit costs as much as the list or object that it touches, so many edits to a long one
    // would take quadratic time and memory. This caps the values visited by all edits together.
    MOST_EDITING_WORK = 4000000,
    MOST_POSITION_DIGITS = 8,
};

typedef struct patch {
    const json *section, *name, *field;
    const json *set, *append, *remove;
    bool deletes;
} patch;

static const key patch_keys[] = {
    KEY(patch, section, KEY_JSON, .required = true),
    KEY(patch, name, KEY_JSON),
    KEY(patch, field, KEY_JSON),
    KEY(patch, set, KEY_JSON),
    KEY(patch, append, KEY_JSON),
    KEY(patch, remove, KEY_JSON),
    KEY_AS("delete", patch, deletes, KEY_BOOL),
    {.name = "description", .type = KEY_IGNORED},
    {0},
};

const shape patch_shape = {.size = sizeof(patch), .keys = patch_keys};

static bool spend(rules *r, int32_t work, const json *where)
{
    bool was_within = r->draft->editing_work <= MOST_EDITING_WORK;
    r->draft->editing_work += work;
    if (was_within && r->draft->editing_work > MOST_EDITING_WORK) {
        diagnostics_error(&r->report, where, "too-large",
                          "the mods make too many edits to long lists or objects; replace the "
                          "definition whole instead");
    }
    return r->draft->editing_work <= MOST_EDITING_WORK;
}

// Makes `container` hold the items of `old` and then `count` more.
static bool extend(rules *r, json *container, json old, const json *added, int32_t count)
{
    json *items = arena_alloc(&r->arena, (size_t)old.count + (size_t)count, sizeof *items);
    if (!items) {
        return false;
    }
    for (int32_t i = 0; i < old.count + count; i++) {
        items[i] = i < old.count ? old.items[i] : added[i - old.count];
        items[i].key = old.type == THORP_JSON_OBJECT ? items[i].key : NULL;
    }
    old.items = items;
    old.count += count;
    *container = old;
    return true;
}

static bool is_defined(const rules *r, const char *name)
{
    bool defined = false;
    for (int32_t i = 0; !defined && i < r->draft->section_count; i++) {
        defined = draft_find(r->draft->sections[i].index, name) != NULL;
    }
    return defined;
}

// Taking away a key that is not there leaves no trace for a later check. It may be meant, as when
// another mod has taken it already, but not if it is a misspelling of one that is there.
static void check_absent_key(rules *r, const json *object, const char *name, const json *where)
{
    suggestion nearest;
    if (name && object->type == THORP_JSON_OBJECT && !thorp_json_get(object, name) &&
        spend(r, object->count, where) && !is_defined(r, name) &&
        stray_key_is_misspelt(r, object, name, &nearest)) {
        diagnostics_unknown(&r->report, where, "unknown-key", "key", &nearest);
    }
}

void draft_set_members(rules *r, json *object, const json *members)
{
    for (int32_t i = 0; i < members->count && spend(r, object->count, members); i++) {
        const json *member = &members->items[i];
        const json *old = thorp_json_get(object, member->key);
        if (old && json_absent(member)) {
            json_remove_item(object, old);
        } else if (old) {
            *json_edit(old) = *member;
        } else if (!json_absent(member)) {
            extend(r, object, *object, member, 1);
        } else {
            check_absent_key(r, object, member->key, member);
        }
    }
}

// `value`, standing under `name` as if the patch's "field" were its key.
static json as_member(json value, const char *name, const json *field)
{
    value.key = name;
    value.key_line = field->line;
    value.key_column = field->column;
    return value;
}

static json *enter_list(rules *r, json *list, const char *step, const json *field)
{
    int32_t position = 0;
    int32_t digits = 0;
    for (; digits < MOST_POSITION_DIGITS && step[digits] >= '0' && step[digits] <= '9'; digits++) {
        position = position * 10 + (step[digits] - '0');
    }
    if (step[digits] || position >= list->count) {
        diagnostics_error(&r->report, field, "bad-patch",
                          "\"%s\" is no position in this list of %d; positions count from 0", step,
                          list->count);
        return NULL;
    }
    return json_edit(&list->items[position]);
}

// One step along a field's path. A key that is missing is added as null.
static json *enter(rules *r, json *parent, const char *step, const json *field)
{
    if (parent->type == THORP_JSON_NULL) {
        parent->type = THORP_JSON_OBJECT;
    }
    if (parent->type == THORP_JSON_ARRAY) {
        return enter_list(r, parent, step, field);
    }
    if (parent->type != THORP_JSON_OBJECT) {
        diagnostics_error(&r->report, field, "bad-patch", "cannot look for \"%s\" inside %s", step,
                          json_type_name(parent));
        return NULL;
    }
    if (!spend(r, parent->count, field)) {
        return NULL;
    }
    if (!thorp_json_get(parent, step)) {
        json missing = as_member(*field, step, field);
        missing.type = THORP_JSON_NULL;
        missing.text = NULL;
        extend(r, parent, *parent, &missing, 1);
    }
    return json_edit(thorp_json_get(parent, step));
}

typedef struct target {
    json *parent; // NULL for the definition itself
    json *value;
    int32_t depth;
    bool takes_away;
} target;

static bool follow_field(rules *r, const json *field, target *at)
{
    char *step = arena_copy(&r->arena, field->text, strlen(field->text));
    if (!step) {
        return false;
    }
    while (step) {
        char *dot = strchr(step, '.');
        if (dot) {
            *dot = '\0';
        }
        if (!*step || ++at->depth > JSON_MOST_DEPTH) {
            diagnostics_error(&r->report, field, "bad-patch",
                              "\"field\" must be at most %d keys joined by dots, as in \"a.b\"",
                              JSON_MOST_DEPTH);
            return false;
        }
        if (at->takes_away) {
            check_absent_key(r, at->value, step, field);
        }
        at->parent = at->value;
        at->value = enter(r, at->parent, step, field);
        if (!at->value) {
            return false;
        }
        step = dot ? dot + 1 : NULL;
    }
    return true;
}

static void apply_set(rules *r, const patch *p, const target *at)
{
    reader in = rules_reader(r);
    if (!draft_check_depth(r, p->set, at->depth)) {
        return;
    }
    if (p->field) {
        *at->value = as_member(*p->set, at->value->key, p->field);
    } else if (reader_expect(&in, p->set, THORP_JSON_OBJECT, "set",
                             "an object when there is no \"field\"")) {
        draft_set_members(r, at->value, p->set);
    }
}

static void apply_append(rules *r, const patch *p, const target *at)
{
    json added = json_as_list(p->append);
    json old = json_as_list(at->value);
    if (spend(r, old.count, p->append) && draft_check_depth(r, &added, at->depth) &&
        (old.items != at->value || draft_check_depth(r, &old, at->depth))) {
        extend(r, at->value, old, added.items, added.count);
    }
}

// For normalized values.
static bool same_value(rules *r, const json *a, const json *b)
{
    bool same = spend(r, 1, b) && a->type == b->type && a->count == b->count &&
                (!a->text || strcmp(a->text, b->text) == 0);
    for (int32_t i = 0; same && i < a->count; i++) {
        same = (a->type != THORP_JSON_OBJECT || strcmp(a->items[i].key, b->items[i].key) == 0) &&
               same_value(r, &a->items[i], &b->items[i]);
    }
    return same;
}

static bool remove_matches(rules *r, json *container, const json *unwanted)
{
    bool by_key = container->type == THORP_JSON_OBJECT;
    int32_t before = container->count;
    container->count = 0;
    for (int32_t i = 0; i < before; i++) {
        json item = container->items[i];
        json name = {.type = THORP_JSON_STRING, .text = item.key};
        if (!same_value(r, by_key ? &name : &item, unwanted)) {
            json_edit(container->items)[container->count++] = item;
        }
    }
    return container->count < before;
}

static int32_t count_values(const json *value)
{
    int32_t count = 1;
    for (int32_t i = 0; i < value->count; i++) {
        count += count_values(&value->items[i]);
    }
    return count;
}

static void apply_remove(rules *r, const patch *p, const target *at)
{
    if (!spend(r, count_values(at->value), p->remove)) {
        return;
    }
    json unwanted = json_as_list(p->remove);
    json_normalize(&r->arena, &unwanted);
    json_normalize(&r->arena, at->value);
    bool by_key = at->value->type == THORP_JSON_OBJECT &&
                  (!at->parent || json_is(thorp_json_at(&unwanted, 0), THORP_JSON_STRING));
    if (!by_key && at->value->type != THORP_JSON_ARRAY && !json_absent(at->value) &&
        !extend(r, at->value, json_as_list(at->value), NULL, 0)) {
        return;
    }
    for (int32_t i = 0; i < unwanted.count && spend(r, 1, p->remove); i++) {
        check_absent_key(r, at->value, unwanted.items[i].text, &unwanted.items[i]);
        if (!remove_matches(r, at->value, &unwanted.items[i])) {
            diagnostics_warning(&r->report, &unwanted.items[i], "bad-patch",
                                "there is no such value to remove from \"%s\"",
                                p->field ? p->field->text : p->section->text);
        }
    }
}

static void edit(rules *r, const patch *p, json *definition)
{
    target at = {.value = definition, .takes_away = p->set ? json_absent(p->set) : !p->append};
    if (p->field && !follow_field(r, p->field, &at)) {
        return;
    }
    if (p->set) {
        apply_set(r, p, &at);
    } else if (p->append) {
        apply_append(r, p, &at);
    } else {
        apply_remove(r, p, &at);
    }
    if (at.parent && json_absent(at.value) && spend(r, at.parent->count, p->field)) {
        json_remove_item(at.parent, at.value);
    }
}

static bool read_patch(rules *r, const json *object, patch *p)
{
    reader in = rules_reader(r);
    if (!reader_expect(&in, object, THORP_JSON_OBJECT, "patches", "a list of objects") ||
        !shape_read(&in, &patch_shape, object, p)) {
        return false;
    }
    p->set = thorp_json_get(object, "set"); // null counts here: it takes the field away
    const char *problem = NULL;
    if ((p->set != NULL) + (p->append != NULL) + (p->remove != NULL) + p->deletes != 1) {
        problem = "a patch needs exactly one of \"set\", \"append\", \"remove\" and \"delete\"";
    } else if (p->deletes && p->field) {
        problem = "\"delete\" removes a whole definition; to remove a field, set it to null";
    } else if (p->append && !p->field) {
        problem = "\"append\" needs the \"field\" that holds the list";
    }
    if (problem) {
        diagnostics_error(&r->report, object, "bad-patch", "%s", problem);
        return false;
    }
    const json *texts[] = {p->section, p->name, p->field};
    bool valid = true;
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        valid &= !texts[i] || reader_expect(&in, texts[i], THORP_JSON_STRING, texts[i]->key,
                                            "text in double quotes");
    }
    return valid;
}

static entry *find_patched(rules *r, section_index *index, const patch *p, const json *object)
{
    if (index->section->single) {
        return draft_single(r, index, object);
    }
    if (!p->name) {
        diagnostics_error(&r->report, object, "missing-key", "the key \"name\" is missing");
        return NULL;
    }
    entry *found = draft_find(index, p->name->text);
    if (!found) {
        draft_report_unknown(&r->report, index, p->name->text, p->name);
    }
    return found;
}

void draft_apply_patch(rules *r, const json *object)
{
    patch p = {0};
    section_index *index =
        read_patch(r, object, &p) ? draft_section(r, p.section->text, p.section) : NULL;
    entry *patched = index ? find_patched(r, index, &p, object) : NULL;
    if (!patched) {
        return;
    }
    if (p.deletes) {
        patched->value = NULL;
        return;
    }
    patched->patched = true;
    edit(r, &p, patched->value);
    const json *name = thorp_json_get(patched->value, "name");
    if (!index->section->single &&
        (!json_is(name, THORP_JSON_STRING) || strcmp(name->text, patched->name) != 0)) {
        diagnostics_error(&r->report, object, "bad-patch",
                          "a patch cannot change a name; delete \"%s\" and define the new one",
                          patched->name);
    }
}
