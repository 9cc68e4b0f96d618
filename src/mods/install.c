// Installs, updates and removes mods: from what the player asks to the steps of a change.
#include "mods/catalogue.h"
#include "mods/fetch.h"
#include "mods/installed.h"
#include "mods/nexus.h"
#include "mods/resolve.h"
#include "mods/tree.h"
#include "mods/unpack.h"

#include <string.h>
#include <strings.h>

typedef struct plan {
    job job;
    change change;
    list installed, available, wishes;
    list held; // of holds
    bool has_read_indexes;
    bool updates_all;          // so one mod's trouble holds back only that mod
    const char *nexus_trouble; // why it cannot be reached, so that it is waited for once
} plan;

typedef struct hold {
    const release *release;
    const char *why;
} hold;

static bool plan_begin(plan *p, const thorp_mods_def *def, const char *call)
{
    *p = (plan){.change.lock = -1};
    if (job_begin(&p->job, def, call) && change_begin(&p->change, &p->job)) {
        p->installed = installed_read(&p->job);
    }
    return job_ok(&p->job);
}

static thorp_result plan_end(plan *p, thorp_bytes *answer, thorp_error *error)
{
    change_end(&p->change);
    return job_end(&p->job, answer, error);
}

static bool has_flag(const plan *p, uint32_t flag)
{
    return (p->job.def.flags & flag) != 0;
}

// Indexes are read only once something is needed from them.
static bool read_indexes(plan *p)
{
    bool is_first = !p->has_read_indexes && catalogue_is_given(&p->job);
    if (is_first) {
        p->available = catalogue_read_all(&p->job);
        p->has_read_indexes = true;
    }
    return is_first;
}

static void add_wish(plan *p, wish w)
{
    job *j = &p->job;
    for (int i = 0; i < p->wishes.count; i++) {
        const wish *other = p->wishes.items[i];
        if (strcmp(other->name, w.name) != 0) {
            continue;
        }
        if (other->only != w.only || version_compare(other->version, w.version) != 0) {
            job_fail(j, THORP_ERROR_ARGUMENT, "The mod \"%s\" is asked for twice.", w.name);
        }
        return;
    }
    wish *added = job_alloc(j, sizeof *added);
    if (added) {
        *added = w;
        list_add(j, &p->wishes, added);
    }
}

static void wish_for_release(plan *p, release *r)
{
    if (r) {
        add_wish(p, (wish){.name = r->name, .only = r});
    }
}

static void hold_back(plan *p, release *r, const char *why)
{
    hold *h = job_alloc(&p->job, sizeof *h);
    if (h) {
        *h = (hold){r, why};
        list_add(&p->job, &p->held, h);
        wish_for_release(p, r);
    }
}

// Turns the job's failure, if it has one, into a reason to hold `r` back, or else adds its name.
static const char *lay_failure_on(plan *p, release *r, bool holds)
{
    thorp_result code = p->job.error.code;
    const char *trouble = job_forgive(&p->job);
    if (trouble && holds) {
        hold_back(p, r, trouble);
    } else if (trouble) {
        job_fail(&p->job, code, "Cannot update %s: %s", r->name, trouble);
    }
    return trouble;
}

static release *fetch_archive(plan *p, const char *url, const release *listed)
{
    job *j = &p->job;
    const char *name = last_part(url_path(j, url));
    request r = {.url = url,
                 .what = listed ? release_title(j, listed) : name,
                 .size = listed ? listed->size : 0,
                 .most_bytes = j->def.most_bytes,
                 .path = change_scratch(&p->change)};
    const char *hash = fetch(j, &r) && listed ? tree_sha256(j, r.path) : NULL;
    if (hash && strcasecmp(hash, listed->sha256) != 0) {
        job_fail(j, THORP_ERROR_DAMAGED,
                 "%s has the wrong SHA-256 hash: %s, where the index says %s.", url_shown(j, url),
                 hash, listed->sha256);
    }
    return unpack_archive(j, r.path, name, change_scratch(&p->change));
}

// From now on the mod's own manifest says what it needs.
static void fetch_listed(plan *p, release *listed)
{
    job *j = &p->job;
    const release *real = fetch_archive(p, listed->url, listed);
    if (!real) {
        return;
    }
    if (strcmp(real->name, listed->name) != 0 || version_compare(real->version, listed->version)) {
        job_fail(j, THORP_ERROR_CONTENT, "%s holds %s, where the index says %s.",
                 url_shown(j, listed->url), release_title(j, real), release_title(j, listed));
    }
    listed->depends = real->depends;
    listed->conflicts = real->conflicts;
    listed->staged = real->staged;
}

static void wish_for_name(plan *p, const char *wanted)
{
    job *j = &p->job;
    const char *at = strrchr(wanted, '@');
    wish w = {.name = wanted, .afresh = has_flag(p, THORP_MODS_FORCE)};
    if (at && version_is_valid(at + 1)) {
        w.name = job_text(j, "%.*s", (int)(at - wanted), wanted);
        w.version = at + 1;
    }
    const release *present = release_find(&p->installed, w.name);
    if (!catalogue_is_given(j) && !present) {
        job_fail(j, THORP_ERROR_NOT_FOUND, "There is no index in which to look up \"%s\".", wanted);
    }
    if (!present || !w.version || w.afresh) {
        read_indexes(p); // otherwise only if the one that is there will not do
    }
    add_wish(p, w);
}

// A bare word that is a folder here and a name in an index means the latter; "./" says otherwise.
static bool is_path(plan *p, const char *wanted)
{
    if (strchr(wanted, '/') || unpack_stem_length(wanted) < strlen(wanted)) {
        return true;
    }
    if (!tree_has(wanted)) {
        return false;
    }
    read_indexes(p);
    return !release_find(&p->available, wanted);
}

static void wish_for(plan *p, const char *wanted)
{
    job *j = &p->job;
    if (has_flag(p, THORP_MODS_NAMES_ONLY) || (!url_is_given(wanted) && !is_path(p, wanted))) {
        wish_for_name(p, wanted);
    } else if (nexus_is_link(wanted)) {
        wish_for_release(p, nexus_fetch(&p->change, wanted));
    } else if (url_is_given(wanted)) {
        wish_for_release(p, fetch_archive(p, wanted, NULL));
    } else if (tree_is_folder(wanted)) {
        wish_for_release(p, unpack_folder(j, wanted, change_scratch(&p->change)));
    } else {
        wish_for_release(p, unpack_archive(j, wanted, wanted, change_scratch(&p->change)));
    }
}

// Returns whether what is there has to be kept.
static bool check_replaceable(plan *p, const release *present)
{
    job *j = &p->job;
    if (present->is_stock) {
        return job_fail(j, THORP_ERROR_CONTENT, "\"%s\" is the name of the game's own content.",
                        present->name);
    }
    const char *why = installed_why_precious(j, present);
    if (why && !has_flag(p, THORP_MODS_FORCE)) {
        job_fail(j, THORP_ERROR_OCCUPIED, "\"%s\" is left as it is, since %s.",
                 job_path(j, j->def.folder, present->folder), why);
    }
    return why != NULL;
}

static void report(plan *p, const release *r, const char *action, const release *former, bool kept)
{
    job *j = &p->job;
    const char *reason = NULL;
    for (int i = 0; i < p->held.count; i++) {
        const hold *h = p->held.items[i];
        reason = h->release == r ? h->why : reason;
    }
    job_answer(j, job_text(j,
                           "%s, \"folder\": %s, \"action\": \"%s\", \"former_version\": %s, "
                           "\"former_kept\": %s, \"reason\": %s",
                           release_members(j, r), job_quoted(j, r->folder ? r->folder : r->name),
                           reason ? "held" : action, job_quoted(j, former ? former->version : NULL),
                           kept ? "true" : "false", job_quoted(j, reason)));
}

static void put(plan *p, const release *r)
{
    job *j = &p->job;
    const release *former = release_find(&p->installed, r->name);
    bool keep = former && check_replaceable(p, former);
    bool is_in_place = former && strcmp(former->folder, r->name) == 0;
    if (!is_in_place && tree_has(job_path(j, j->def.folder, r->name))) {
        job_fail(j, THORP_ERROR_CONTENT, "\"%s\" is in the way of %s. Move it first.",
                 job_path(j, j->def.folder, r->name), release_title(j, r));
    }
    if (!has_flag(p, THORP_MODS_DRY_RUN)) {
        change_put(&p->change, r, keep);
        if (former && !is_in_place) {
            change_remove(&p->change, former->folder, keep);
        }
    }
    report(p, r, former ? "updated" : "installed", former, keep);
}

// An update whose archive cannot be had waits, and the others go ahead.
static void hold_if_unreachable(plan *p, const release *wanted)
{
    thorp_result code = p->job.error.code;
    release *present = release_find(&p->installed, wanted->name);
    bool is_unreachable = code == THORP_ERROR_FILE || code == THORP_ERROR_NOT_FOUND;
    for (int i = 0; is_unreachable && present && i < p->wishes.count; i++) {
        wish *w = p->wishes.items[i];
        if (strcmp(w->name, wanted->name) == 0) {
            *w = (wish){.name = w->name, .only = present};
            lay_failure_on(p, present, true);
        }
    }
}

// Returns whether anything was fetched, after which the choice has to be made again.
static bool fetch_chosen(plan *p, const list *chosen)
{
    list due = {0};
    for (int i = 0; i < chosen->count && !has_flag(p, THORP_MODS_DRY_RUN); i++) {
        const release *r = chosen->items[i];
        const release *former = release_find(&p->installed, r->name);
        if (!r->is_present && !r->staged) {
            if (former) {
                check_replaceable(p, former); // before the wait for a download
            }
            list_add(&p->job, &due, r);
        }
    }
    for (int i = 0; i < due.count && job_ok(&p->job); i++) {
        fetch_listed(p, due.items[i]);
        if (p->updates_all) {
            hold_if_unreachable(p, due.items[i]);
        }
    }
    return due.count > 0;
}

static void grant_wishes(plan *p)
{
    job *j = &p->job;
    list chosen = {0};
    for (bool again = true; again && job_ok(j);) {
        const char *why = resolve(j, &p->wishes, &p->installed, &p->available, &chosen);
        again = why ? read_indexes(p) || job_fail(j, THORP_ERROR_CONTENT, "%s", why)
                    : fetch_chosen(p, &chosen);
    }
    for (int i = 0; i < chosen.count && job_ok(j); i++) {
        const release *r = chosen.items[i];
        if (!r->is_present) {
            put(p, r);
        } else if (!r->is_stock) {
            report(p, r, "unchanged", NULL, false);
        }
    }
}

static bool check_given(plan *p, const char *const *names, const char *call)
{
    return (names && *names) || job_fail(&p->job, THORP_ERROR_ARGUMENT, "%s needs a mod.", call);
}

thorp_result thorp_mods_install(const thorp_mods_def *def, const char *const *wanted,
                                thorp_bytes *answer, thorp_error *error)
{
    plan p;
    if (plan_begin(&p, def, __func__) && check_given(&p, wanted, __func__)) {
        for (; *wanted && job_ok(&p.job); wanted++) {
            wish_for(&p, *wanted);
        }
        grant_wishes(&p);
    }
    return plan_end(&p, answer, error);
}

static bool comes_from(const release *r, const char *index)
{
    return r->source && strcmp(r->source, index) == 0;
}

static bool is_from_nexus(const release *r)
{
    return r->source && nexus_is_link(r->source);
}

// For the mods that no given index lists. An installed one is offered only by its own index.
static void read_former_index(plan *p, const char *index, const list *mods)
{
    job *j = &p->job;
    list offered = catalogue_read(j, index);
    thorp_result code = j->error.code;
    const char *trouble = job_forgive(j);
    list given = p->available;
    for (int i = 0; trouble && i < mods->count && job_ok(j); i++) {
        release *r = mods->items[i];
        if (comes_from(r, index) && !release_find(&given, r->name)) {
            // An index that is gone must not stand in the way of one that the player has named.
            job_fail(j, code, "%s", trouble);
            lay_failure_on(p, r, p->updates_all || catalogue_is_given(j));
        }
    }
    for (int i = 0; !trouble && i < offered.count; i++) {
        const char *name = ((release *)offered.items[i])->name;
        const release *present = release_find(&p->installed, name);
        if ((!present || comes_from(present, index)) && !release_find(&given, name)) {
            list_add(j, &p->available, offered.items[i]);
        }
    }
}

static void read_former_indexes(plan *p, const list *mods)
{
    list asked = {0};
    for (int i = 0; i < mods->count && job_ok(&p->job); i++) {
        const release *r = mods->items[i];
        bool is_due = r->source && !is_from_nexus(r) && !release_find(&p->available, r->name);
        for (int k = 0; is_due && k < asked.count; k++) {
            is_due = !comes_from(r, asked.items[k]);
        }
        if (is_due) {
            list_add(&p->job, &asked, r->source);
            read_former_index(p, r->source, mods);
        }
    }
}

static void wish_for_successor(plan *p, release *r, const char *link)
{
    release *next = nexus_fetch(&p->change, link);
    if (next && strcmp(next->name, r->name) != 0) {
        hold_back(
            p, r,
            job_text(&p->job, "its newer file holds a mod of another name, \"%s\"", next->name));
    } else {
        wish_for_release(p, next);
    }
}

static void wish_for_update(plan *p, release *r, bool is_named)
{
    job *j = &p->job;
    if (is_from_nexus(r) && !is_named && !(j->def.nexus_key && j->def.nexus_game)) {
        hold_back(p, r, "Nexus Mods is not set up");
        return;
    }
    if (is_from_nexus(r) && p->nexus_trouble) {
        hold_back(p, r, p->nexus_trouble);
        return;
    }
    const char *link = is_from_nexus(r) ? nexus_successor(j, r->source) : NULL;
    if (j->error.code == THORP_ERROR_FILE) {
        p->nexus_trouble = job_text(j, "%s", j->error.message);
    }
    const release *newest = is_from_nexus(r) ? NULL : catalogue_newest(&p->available, r->name);
    if (!link && (!newest || version_compare(newest->version, r->version) <= 0)) {
        if (is_named) {
            wish_for_release(p, r);
        }
        return;
    }
    const char *why =
        is_named || has_flag(p, THORP_MODS_FORCE) ? NULL : installed_why_precious(j, r);
    if (!why && link && !nexus_is_premium(j)) {
        why = "Nexus Mods has a newer file, which a free account gets by its link on the site";
    }
    if (!job_ok(j)) {
        return;
    }
    if (why) {
        hold_back(p, r, why);
    } else if (link) {
        wish_for_successor(p, r, link);
    } else {
        add_wish(p, (wish){.name = r->name});
    }
}

static list find_all(plan *p, const char *const *names)
{
    list found = {0};
    for (; names && *names; names++) {
        list_add(&p->job, &found, installed_find(&p->job, &p->installed, *names));
    }
    return found;
}

// Says why a mod stays behind the newest version, where a dependency or a conflict is the cause.
static void explain_stragglers(plan *p)
{
    job *j = &p->job;
    list chosen = {0};
    resolve(j, &p->wishes, &p->installed, &p->available, &chosen);
    for (int i = 0; i < p->wishes.count; i++) {
        wish *w = p->wishes.items[i];
        release *r = release_find(&chosen, w->name);
        const release *newest = catalogue_newest(&p->available, w->name);
        if (!w->only && r && r->is_present && newest) {
            w->version = newest->version;
            const char *why = resolve(j, &p->wishes, &p->installed, &p->available, &(list){0});
            *w = (wish){.name = w->name, .only = r};
            hold_back(p, r, why);
        }
    }
}

thorp_result thorp_mods_update(const thorp_mods_def *def, const char *const *names,
                               thorp_bytes *answer, thorp_error *error)
{
    plan p;
    if (plan_begin(&p, def, __func__)) {
        bool is_named = names && *names;
        p.updates_all = !is_named;
        list mods = is_named ? find_all(&p, names) : p.installed;
        read_indexes(&p);
        read_former_indexes(&p, &mods);
        for (int i = 0; i < mods.count && job_ok(&p.job); i++) {
            if (!((release *)mods.items[i])->is_stock) {
                wish_for_update(&p, mods.items[i], is_named);
                lay_failure_on(&p, mods.items[i], p.updates_all);
            }
        }
        explain_stragglers(&p);
        grant_wishes(&p);
    }
    return plan_end(&p, answer, error);
}

static void remove_all(plan *p, const list *leaving)
{
    job *j = &p->job;
    list staying = {0};
    list ordered = {0};
    for (int i = 0; i < p->installed.count; i++) {
        bool leaves = false;
        for (int k = 0; k < leaving->count; k++) {
            leaves |= leaving->items[k] == p->installed.items[i];
        }
        if (leaves) {
            resolve_order(j, p->installed.items[i], leaving, &ordered);
        } else {
            list_add(j, &staying, p->installed.items[i]);
        }
    }
    for (int i = ordered.count - 1; i >= 0; i--) {
        const release *r = ordered.items[i];
        for (int k = 0; k < staying.count && !release_find(&staying, r->name); k++) {
            const release *other = staying.items[k];
            if (release_needs(other, r->name)) {
                job_fail(j, THORP_ERROR_CONTENT, "%s needs %s. Remove both, or neither.",
                         release_title(j, other), r->name);
            }
        }
        bool keep = check_replaceable(p, r);
        change_remove(&p->change, r->folder, keep);
        report(p, r, "removed", r, keep);
    }
}

thorp_result thorp_mods_remove(const thorp_mods_def *def, const char *const *names,
                               thorp_bytes *answer, thorp_error *error)
{
    plan p;
    if (plan_begin(&p, def, __func__) && check_given(&p, names, __func__)) {
        list leaving = find_all(&p, names);
        remove_all(&p, &leaving);
    }
    return plan_end(&p, answer, error);
}
