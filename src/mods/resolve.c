// A depth-first search over versions. A dead end names the choices that led to it, and the search
// goes straight back to the latest of those, so the versions of unrelated mods are not tried.
#include "mods/resolve.h"

#include <string.h>

enum {
    MOST_CHOICES = 1024,
    MOST_TRIES = 50000,
    NOBODY = -1,
};

typedef struct need {
    const char *name, *least;
    int asker; // the choice that depends on it, or NOBODY
    const struct need *next;
} need;

typedef struct dead_end {
    const char *why; // NULL if it is none
    uint64_t culprits[MOST_CHOICES / 64];
} dead_end;

typedef struct search {
    job *job;
    const list *wishes, *installed, *available;
    release *chosen[MOST_CHOICES];
    int count, tries;
} search;

static void blame(dead_end *end, int choice)
{
    if (choice != NOBODY) {
        end->culprits[choice / 64] |= UINT64_C(1) << choice % 64;
    }
}

static bool is_blamed(const dead_end *end, int choice)
{
    return end->culprits[choice / 64] >> choice % 64 & 1U;
}

static int choice_of(const search *s, const char *name)
{
    for (int i = 0; i < s->count; i++) {
        if (strcmp(s->chosen[i]->name, name) == 0) {
            return i;
        }
    }
    return NOBODY;
}

static const wish *wish_for(const search *s, const char *name)
{
    for (int i = 0; i < s->wishes->count; i++) {
        if (strcmp(((const wish *)s->wishes->items[i])->name, name) == 0) {
            return s->wishes->items[i];
        }
    }
    return NULL;
}

static const char *too_old(job *j, const release *asker, const release *r)
{
    const char *least = release_needs(asker, r->name);
    return least && version_compare(r->version, least) < 0
               ? job_text(j, "%s needs %s %s or later, and not %s.", release_title(j, asker),
                          r->name, least, r->version ? r->version : "one without a version")
               : NULL;
}

static const char *clash(job *j, const release *a, const release *b)
{
    if (release_conflict(a, b) && !(a->is_present && b->is_present)) {
        return job_text(j, "%s conflicts with %s%s.", release_title(j, a), release_title(j, b),
                        b->is_present ? ", which is installed" : "");
    }
    const char *why = too_old(j, a, b);
    return why ? why : too_old(j, b, a);
}

// The way from a choice to the latest one through dependencies, as in "b needs a", or NULL.
static const char *way_to_latest(search *s, int from, bool *seen, dead_end *end)
{
    const thorp_json *depends = s->chosen[from]->depends;
    seen[from] = true;
    for (int32_t i = 0; i < thorp_json_count(depends); i++) {
        int next = choice_of(s, thorp_json_key(thorp_json_at(depends, i)));
        const char *rest = next == s->count - 1           ? s->chosen[next]->name
                           : next == NOBODY || seen[next] ? NULL
                                                          : way_to_latest(s, next, seen, end);
        if (rest) {
            blame(end, from);
            return job_text(s->job, "%s needs %s", s->chosen[from]->name, rest);
        }
    }
    return NULL;
}

static dead_end check_latest(search *s)
{
    int latest = s->count - 1;
    dead_end end = {0};
    blame(&end, latest);
    for (int i = 0; i < latest; i++) {
        if ((end.why = clash(s->job, s->chosen[latest], s->chosen[i])) != NULL) {
            blame(&end, i);
            return end;
        }
    }
    const char *cycle = way_to_latest(s, latest, (bool[MOST_CHOICES]){0}, &end);
    end.why = cycle ? job_text(s->job, "The dependencies form a cycle: %s.", cycle) : NULL;
    return end;
}

// What was wrong before between two installed mods is not this change's to mend.
static dead_end check_bystanders(search *s)
{
    dead_end end = {0};
    for (int i = 0; i < s->installed->count; i++) {
        const release *bystander = s->installed->items[i];
        int count = choice_of(s, bystander->name) == NOBODY ? s->count : 0;
        for (int k = 0; k < count; k++) {
            end.why = s->chosen[k]->is_present ? NULL : clash(s->job, s->chosen[k], bystander);
            if (end.why) {
                blame(&end, k);
                return end;
            }
        }
    }
    return end;
}

static bool goes_before(const release *a, const release *b, const wish *w)
{
    int newer = version_compare(a->version, b->version);
    if (!w && a->is_present != b->is_present) {
        return a->is_present;
    }
    return newer ? newer > 0 : w && a->is_present != b->is_present && a->is_present != w->afresh;
}

// The releases of that name that may be had, the most wanted first.
static list candidates_for(search *s, const char *name)
{
    list found = {0};
    const wish *w = wish_for(s, name);
    release *present = release_find(s->installed, name);
    if (w && w->only) {
        list_add(s->job, &found, w->only);
        return found;
    }
    for (int i = -1; i < (present && present->is_stock ? 0 : s->available->count); i++) {
        release *r = i < 0 ? present : s->available->items[i];
        if (!r || strcmp(r->name, name) != 0 ||
            (w && w->version ? version_compare(r->version, w->version) != 0
                             : present && version_compare(r->version, present->version) < 0)) {
            continue;
        }
        list_add(s->job, &found, r);
        for (int at = found.count - 1;
             job_ok(s->job) && at > 0 && goes_before(r, found.items[at - 1], w); at--) {
            found.items[at] = found.items[at - 1];
            found.items[at - 1] = r;
        }
    }
    return found;
}

static const char *say_unavailable(search *s, const need *n)
{
    job *j = s->job;
    const char *versions = "";
    const char *hint = "";
    for (int i = 0; i < s->available->count; i++) {
        const release *r = s->available->items[i];
        if (strcmp(r->name, n->name) == 0) {
            versions = job_text(j, "%s%s%s", versions, *versions ? ", " : "", release_title(j, r));
        } else if (!*hint && thorp_text_distance(r->name, n->name) <= 2) {
            hint = job_text(j, "; did you mean \"%s\"?", r->name);
        }
    }
    const wish *w = wish_for(s, n->name);
    const char *wanted = w && w->version ? job_text(j, "%s %s", n->name, w->version) : n->name;
    if (n->asker != NOBODY) {
        wanted = job_text(j, "%s needs %s %s or later, which",
                          release_title(j, s->chosen[n->asker]), n->name, n->least);
    }
    return *versions ? job_text(j, "%s is not in the index. That has %s.", wanted, versions)
                     : job_text(j, "%s is neither installed nor in an index%s", wanted,
                                *hint ? hint : ".");
}

static const need *add_dependencies(search *s, const need *rest)
{
    const thorp_json *depends = s->chosen[s->count - 1]->depends;
    for (int32_t i = thorp_json_count(depends) - 1; i >= 0; i--) {
        const thorp_json *d = thorp_json_at(depends, i);
        need *added = job_alloc(s->job, sizeof *added);
        if (added) {
            *added = (need){thorp_json_key(d), thorp_json_text(d), s->count - 1, rest};
            rest = added;
        }
    }
    return rest;
}

static dead_end meet(search *s, const need *n)
{
    while (n && choice_of(s, n->name) != NOBODY) {
        n = n->next; // check_latest has compared the versions
    }
    if (!n) {
        return check_bystanders(s);
    }
    if (s->count == MOST_CHOICES || ++s->tries > MOST_TRIES || !job_ok(s->job)) {
        return (dead_end){.why = "There are too many mods and versions to choose among."};
    }
    dead_end all = {0};
    blame(&all, n->asker);
    int choice = s->count;
    list candidates = candidates_for(s, n->name);
    const wish *w = wish_for(s, n->name);
    bool is_fixed = w && (w->only || w->version);
    for (int i = 0; i < candidates.count; i++) {
        release *r = candidates.items[i];
        if (!is_fixed && !r->is_stock && version_compare(r->version, n->least) < 0) {
            continue;
        }
        s->chosen[choice] = r;
        s->count = choice + 1;
        dead_end end = check_latest(s);
        end = end.why ? end : meet(s, add_dependencies(s, n->next));
        if (!end.why || !is_blamed(&end, choice)) {
            return end;
        }
        all.why = all.why ? all.why : end.why;
        for (int k = 0; k < choice; k++) {
            blame(&all, is_blamed(&end, k) ? k : NOBODY);
        }
    }
    all.why = all.why ? all.why : say_unavailable(s, n);
    return all;
}

const char *resolve(job *j, const list *wishes, const list *installed, const list *available,
                    list *chosen)
{
    search s = {.job = j, .wishes = wishes, .installed = installed, .available = available};
    const need *first = NULL;
    for (int i = wishes->count - 1; i >= 0; i--) {
        need *added = job_alloc(j, sizeof *added);
        if (added) {
            *added = (need){((const wish *)wishes->items[i])->name, NULL, NOBODY, first};
            first = added;
        }
    }
    const char *why = meet(&s, first).why;
    list found = {(void **)s.chosen, s.count, s.count};
    *chosen = (list){0};
    for (int i = 0; !why && i < s.count; i++) {
        resolve_order(j, s.chosen[i], &found, chosen);
    }
    return why;
}

typedef struct trail {
    const release *release;
    const struct trail *before;
} trail;

static const char *say_cycle(job *j, const release *r, const trail *t)
{
    const char *way = r->name;
    for (; t; t = t->before) {
        way = job_text(j, "%s needs %s", t->release->name, way);
        if (t->release == r) {
            break;
        }
    }
    return job_text(j, "The dependencies form a cycle: %s.", way);
}

static const char *place(job *j, const release *r, const trail *before, const list *among,
                         list *ordered)
{
    for (int i = 0; i < ordered->count; i++) {
        if (ordered->items[i] == r) {
            return NULL;
        }
    }
    for (const trail *t = before; t; t = t->before) {
        if (t->release == r) {
            return say_cycle(j, r, before);
        }
    }
    const char *first_trouble = NULL;
    for (int32_t i = 0; i < thorp_json_count(r->depends) && job_ok(j); i++) {
        const thorp_json *d = thorp_json_at(r->depends, i);
        const release *needed = release_find(among, thorp_json_key(d));
        const char *trouble =
            needed ? place(j, needed, &(trail){r, before}, among, ordered)
                   : job_text(j, "%s needs %s %s or later, which is not installed.",
                              release_title(j, r), thorp_json_key(d), thorp_json_text(d));
        trouble = trouble || !needed ? trouble : too_old(j, r, needed);
        first_trouble = first_trouble ? first_trouble : trouble;
    }
    list_add(j, ordered, r);
    return first_trouble;
}

const char *resolve_order(job *j, const release *r, const list *among, list *ordered)
{
    return place(j, r, NULL, among, ordered);
}
