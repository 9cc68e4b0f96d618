// Judges a key that nothing reads where it stands. One that looks like a slip is an error. Any
// other may be a later release's or another game's, and draws only a warning.
#include "base/integer.h"
#include "rules/rules.h"

#include <string.h>

enum {
    LETTERS_PER_SLIP = 3
};

bool rules_is_stored(const rules *r, const json *value)
{
    return r && r->stored_file && value->file && strcmp(value->file, r->stored_file) == 0;
}

void reader_refuse_idle(reader *r, const json *member, const char *when)
{
    if (!rules_is_stored(r->rules, member)) {
        json place = json_key_place(member);
        diagnostics_error(r->report, &place, "no-effect", "\"%s\" has no effect %s", member->key,
                          when);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tables of keys, whatever the content holds
bool shape_mentions(const shape *s, const char *name)
{
    for (const key *k = s ? s->keys : NULL; k && k->name; k++) {
        if (strcmp(k->name, name) == 0 || shape_mentions(k->shape, name)) {
            return true;
        }
    }
    return false;
}

// As "grace" begins "grace_hours".
static bool begins_as_word(const char *shorter, const char *longer)
{
    size_t length = strlen(shorter);
    return strncmp(shorter, longer, length) == 0 && longer[length] == '_';
}

void stray_key_offer(stray_key *stray, const char *valid)
{
    const char *wrong = stray->nearest.wrong;
    if (begins_as_word(wrong, valid) || begins_as_word(valid, wrong)) {
        stray->namesake = valid;
    }
    suggestion_offer(&stray->nearest, valid);
}

// Narrower than what is worth suggesting: "colour" is no misspelling of "door".
static bool is_misspelling(const suggestion *s)
{
    return s->best && s->distance * LETTERS_PER_SLIP <=
                          max_i32((int32_t)strlen(s->wrong), (int32_t)strlen(s->best));
}

static bool is_misplaced(const rules *r, const char *name)
{
    return r && r->knows_key && r->knows_key(r, name);
}

bool stray_key_is_misspelt(const rules *r, const json *object, const char *name,
                           suggestion *nearest)
{
    *nearest = (suggestion){.wrong = name};
    for (int32_t i = 0; i < object->count; i++) {
        suggestion_offer(nearest, object->items[i].key);
    }
    return is_misspelling(nearest) && !key_is_foreign(name) && !is_misplaced(r, name);
}

// Once warnings go unlisted, nobody would hear of the key at all.
void stray_key_report(reader *r, const json *member, stray_key stray)
{
    bool stored = rules_is_stored(r->rules, member);
    bool misspelt = is_misspelling(&stray.nearest);
    if (stray.namesake && !misspelt) {
        stray.nearest.best = stray.namesake;
        misspelt = true;
    }
    if (!stored && !misspelt && !r->strict && !diagnostics_full(r->report, true) &&
        is_misplaced(r->rules, member->key)) {
        reader_refuse_idle(r, member,
                           "here, since it is a key of something else; move it, or start it with "
                           "\"x-\" if it is your own");
        return;
    }
    bool is_error = !stored && (r->strict || misspelt || diagnostics_full(r->report, false));
    diagnostics_unknown_key(r->report, member, is_error, &stray.nearest);
}
