// Step N is a folder of that name with:
//   name      the mod's folder
//   new/      what goes there, if anything. While it holds `mark`, it has not been put in place.
//   old/      what was there. An exchange leaves that in new/, without the mark.
//   remove    present until what is there has been taken away, if nothing replaces it
//   keep      present if what was there is to be kept
#include "mods/change.h"

#include "mods/installed.h"
#include "mods/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char preparing[] = ".thorp-work";
static const char committed[] = ".thorp-commit";
static const char replaced[] = ".replaced";
static const char mark[] = ".thorp-incoming";

// With an exchange the mod is never missing. Not every file system has one.
static bool exchange(const char *a, const char *b)
{
#ifdef RENAME_EXCHANGE
    return renameat2(AT_FDCWD, a, AT_FDCWD, b, RENAME_EXCHANGE) == 0;
#else
    (void)a, (void)b;
    return false;
#endif
}

static void keep_former(job *j, const char *former, const char *name)
{
    const char *shelf = job_path(j, j->def.folder, replaced);
    const char *place = job_path(j, shelf, name);
    for (int number = 2; tree_has(place); number++) {
        place = job_text(j, "%s/%s-%d", shelf, name, number);
    }
    tree_make(j, shelf);
    tree_move(j, former, place);
}

// Taking it again, from any point, gives the same result.
static void take_step(job *j, const char *step)
{
    thorp_bytes name = {0};
    if (thorp_file_read(job_path(j, step, "name"), FILENAME_MAX, &name, &j->error) != THORP_OK) {
        return;
    }
    const char *target = job_path(j, j->def.folder, last_part(name.data));
    const char *incoming = job_path(j, step, "new");
    const char *former = job_path(j, step, "old");
    const char *removal = job_path(j, step, "remove");
    bool is_due = tree_has(job_path(j, incoming, mark));
    if (job_ok(j) && is_due && !exchange(incoming, target)) {
        if (tree_has(target)) {
            tree_move(j, target, former);
        }
        tree_move(j, incoming, target);
    }
    if (tree_has(removal) && tree_has(target) && !tree_has(former)) {
        tree_move(j, target, former);
    }
    if (job_ok(j)) {
        unlink(removal);
        unlink(job_path(j, target, mark));
    }
    former = tree_has(former) ? former : incoming;
    if (tree_has(job_path(j, step, "keep")) && tree_has(former)) {
        keep_former(j, former, last_part(name.data));
    }
    thorp_bytes_free(&name);
}

static void finish(job *j, const char *work)
{
    const char *journal = job_path(j, j->def.folder, committed);
    if (job_ok(j) && tree_has(journal)) {
        const char *steps = job_path(j, journal, "steps");
        list names = tree_names(j, steps);
        for (int i = 0; i < names.count && job_ok(j); i++) {
            take_step(j, job_path(j, steps, names.items[i]));
        }
        tree_move(j, journal, work);
    }
    tree_delete(work);
}

static int open_folder(const job *j)
{
    return open(j->def.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

// Where a file system has no locks, it goes ahead.
static bool is_busy(int folder)
{
    return flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

void change_recover(job *j)
{
    const char *work = job_path(j, j->def.folder, preparing);
    bool is_committed = tree_has(job_path(j, j->def.folder, committed));
    int folder = is_committed || tree_has(work) ? open_folder(j) : -1;
    if (folder < 0) {
        return;
    }
    if (is_committed) {
        flock(folder, LOCK_EX); // whoever holds it is nearly done
    }
    if (!is_busy(folder)) {
        finish(j, work);
    }
    close(folder);
}

bool change_begin(change *c, job *j)
{
    *c = (change){.job = j, .lock = -1, .made_folder = !tree_has(j->def.folder)};
    c->work = job_path(j, j->def.folder, preparing);
    int folder = tree_make(j, j->def.folder) ? open_folder(j) : -1;
    if (folder < 0) {
        return job_fail_file(j, "open", j->def.folder);
    }
    if (is_busy(folder)) {
        close(folder);
        return job_fail(
            j, THORP_ERROR_REFUSED,
            "Another program is changing the mods in \"%s\". Try again when it is done.",
            j->def.folder);
    }
    c->lock = folder;
    finish(j, c->work);
    return job_ok(j) &&
           (!tree_has(c->work) ||
            job_fail(j, THORP_ERROR_FILE, "Cannot clear away \"%s\". Delete it.", c->work)) &&
           tree_make(j, c->work);
}

const char *change_scratch(change *c)
{
    return job_text(c->job, "%s/%d", c->work, c->scratch_count++);
}

static const char *add_step(change *c, const char *folder, bool keep)
{
    job *j = c->job;
    const char *target = job_path(j, j->def.folder, folder);
    // Moving a folder writes in it. After the commit it would be too late to find that out.
    if (tree_is_folder(target) && access(target, W_OK) != 0) {
        job_fail_file(j, "replace", target);
    }
    const char *step = job_text(j, "%s/steps/%06d", c->work, c->step_count++);
    tree_make(j, step);
    tree_put(j, job_path(j, step, "name"), folder);
    if (keep) {
        tree_put(j, job_path(j, step, "keep"), "");
    }
    return step;
}

void change_put(change *c, const release *staged, bool keep)
{
    job *j = c->job;
    const char *step = add_step(c, staged->name, keep);
    installed_write_receipt(j, staged);
    tree_put(j, job_path(j, staged->staged, mark), "");
    tree_move(j, staged->staged, job_path(j, step, "new"));
}

void change_remove(change *c, const char *folder, bool keep)
{
    tree_put(c->job, job_path(c->job, add_step(c, folder, keep), "remove"), "");
}

void change_end(change *c)
{
    job *j = c->job;
    if (c->lock < 0) {
        return;
    }
    bool commits = c->step_count > 0 && !(j->def.flags & THORP_MODS_DRY_RUN) &&
                   job_progress(j, j->def.folder, 1, 1);
    if (commits && tree_move(j, c->work, job_path(j, j->def.folder, committed))) {
        fsync(c->lock);
    }
    finish(j, c->work);
    if (c->made_folder && !commits) {
        rmdir(j->def.folder);
    }
    close(c->lock);
}

thorp_result thorp_mods_recover(const thorp_mods_def *def, thorp_error *error)
{
    job j;
    if (job_begin(&j, def, __func__)) {
        change_recover(&j);
    }
    return job_end(&j, NULL, error);
}
