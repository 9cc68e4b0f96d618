// The calls that only look: searching indexes, listing what is installed, and ordering it.
#include "mods/catalogue.h"
#include "mods/change.h"
#include "mods/installed.h"
#include "mods/resolve.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool matches(const release *r, const char *const *words)
{
    for (; words && *words; words++) {
        if (!strcasestr(r->name, *words) &&
            !(r->description && strcasestr(r->description, *words))) {
            return false;
        }
    }
    return true;
}

static int by_name_and_newest(const void *a, const void *b)
{
    const release *first = *(const release *const *)a;
    const release *second = *(const release *const *)b;
    int order = strcasecmp(first->name, second->name);
    order = order ? order : strcmp(first->name, second->name);
    return order ? order : version_compare(second->version, first->version);
}

static void search(job *j, const char *const *words)
{
    change_recover(j);
    list installed = installed_read(j);
    list all = catalogue_read_all(j);
    if (all.count > 0) {
        qsort(all.items, (size_t)all.count, sizeof *all.items, by_name_and_newest);
    }
    for (int i = 0; i < all.count; i++) {
        const release *r = all.items[i];
        if ((i > 0 && !strcmp(((release *)all.items[i - 1])->name, r->name)) ||
            !matches(r, words)) {
            continue;
        }
        const release *present = release_find(&installed, r->name);
        const char *state = !present                                            ? "available"
                            : version_compare(present->version, r->version) < 0 ? "outdated"
                                                                                : "installed";
        job_answer(j,
                   job_text(j, "%s, \"size\": %lld, \"state\": \"%s\", \"installed_version\": %s",
                            release_members(j, r), (long long)r->size, state,
                            job_quoted(j, present ? present->version : NULL)));
    }
}

thorp_result thorp_mods_search(const thorp_mods_def *def, const char *const *words,
                               thorp_bytes *answer, thorp_error *error)
{
    job j;
    if (job_begin(&j, def, __func__) &&
        (catalogue_is_given(&j) ||
         job_fail(&j, THORP_ERROR_ARGUMENT, "There is no index to search."))) {
        search(&j, words);
    }
    return job_end(&j, answer, error);
}

static const char *conflict_among(job *j, const release *r, const list *others)
{
    for (int i = 0; i < others->count; i++) {
        if (release_conflict(r, others->items[i])) {
            return job_text(j, "%s conflicts with %s.", release_title(j, r),
                            release_title(j, others->items[i]));
        }
    }
    return NULL;
}

static void describe(job *j, const release *r, const list *installed)
{
    const char *problem = r->problem ? r->problem : resolve_order(j, r, installed, &(list){0});
    list edits = installed_edits(j, r);
    const char *edited = "";
    for (int i = 0; i < edits.count; i++) {
        edited = job_text(j, "%s%s%s", edited, i ? ", " : "", job_quoted(j, edits.items[i]));
    }
    job_answer(j, job_text(j,
                           "%s, \"folder\": %s, \"source\": %s, \"by_hand\": %s, \"edited\": [%s], "
                           "\"problem\": %s",
                           release_members(j, r), job_quoted(j, r->folder),
                           job_quoted(j, r->source), r->recorded ? "false" : "true", edited,
                           job_quoted(j, problem ? problem : conflict_among(j, r, installed))));
}

thorp_result thorp_mods_list(const thorp_mods_def *def, thorp_bytes *answer, thorp_error *error)
{
    job j;
    if (job_begin(&j, def, __func__)) {
        change_recover(&j);
        list installed = installed_read(&j);
        list ordered = {0};
        for (int i = 0; i < installed.count; i++) {
            resolve_order(&j, installed.items[i], &installed, &ordered);
        }
        for (int i = 0; i < ordered.count; i++) {
            if (!((release *)ordered.items[i])->is_stock) {
                describe(&j, ordered.items[i], &installed);
            }
        }
    }
    return job_end(&j, answer, error);
}

static void order(job *j, const char *const *names)
{
    change_recover(j);
    list installed = installed_read(j);
    // Where two folders hold one mod, a dependency means the one that is named.
    list among = {0};
    for (; names && *names; names++) {
        list_add(j, &among, installed_find(j, &installed, *names));
    }
    int named_count = among.count;
    for (int i = 0; i < installed.count; i++) {
        list_add(j, &among, installed.items[i]);
    }
    list ordered = {0};
    const char *why = NULL;
    for (int i = 0; i < named_count && !why; i++) {
        why = resolve_order(j, among.items[i], &among, &ordered);
    }
    for (int i = 0; i < ordered.count && !why; i++) {
        const release *r = ordered.items[i];
        why = conflict_among(j, r, &ordered);
        if (!r->is_stock) {
            job_answer(j, job_text(j, "%s, \"folder\": %s", release_members(j, r),
                                   job_quoted(j, r->folder)));
        }
    }
    if (why) {
        job_fail(j, THORP_ERROR_CONTENT, "%s", why);
    }
}

thorp_result thorp_mods_order(const thorp_mods_def *def, const char *const *names,
                              thorp_bytes *answer, thorp_error *error)
{
    job j;
    if (job_begin(&j, def, __func__)) {
        order(&j, names);
    }
    return job_end(&j, answer, error);
}
