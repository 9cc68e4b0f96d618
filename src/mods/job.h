// One call of the library: its memory, which is freed at its end, and its first failure.
// A failure sticks, and whatever touches the disk or the network then does nothing. So a sequence
// of steps needs no check between them.
#ifndef THORP_MODS_JOB_H
#define THORP_MODS_JOB_H

#include "thorp/files.h"
#include "thorp/json.h"
#include "thorp/mods.h"

#include <stdio.h>

typedef struct job {
    thorp_mods_def def;
    thorp_error error;
    bool is_stopped; // by the host
    struct owned *owned;
    FILE *answer; // JSON, open within the list of "mods"
    thorp_bytes answered;
    int answer_count;
} job;

typedef struct list {
    void **items;
    int count, capacity;
} list;

// False if the call cannot start. job_end follows either way.
bool job_begin(job *j, const thorp_mods_def *def, const char *call);
thorp_result job_end(job *j, thorp_bytes *answer, thorp_error *error);

static inline bool job_ok(const job *j)
{
    return j->error.code == THORP_OK;
}

// These return false.
bool job_fail(job *j, thorp_result code, const char *format, ...) THORP_FORMAT(3);
bool job_fail_file(job *j, const char *verb, const char *path); // for the reason in errno
// Takes a failure back and gives its message; NULL if there is none, or if the job has to end.
const char *job_forgive(job *j);
// False once the host has asked to stop.
bool job_progress(job *j, const char *what, int64_t done, int64_t total);

// Has `block` released at the end. NULL counts as memory that ran out.
void *job_own(job *j, void *block, void (*release)(void *));
thorp_json *job_own_json(job *j, thorp_json *root);
// Zeroed, or NULL.
void *job_alloc(job *j, size_t size);
// Never NULL: "" once memory has run out.
const char *job_text(job *j, const char *format, ...) THORP_FORMAT(2);
const char *job_path(job *j, const char *folder, const char *name);
const char *job_quoted(job *j, const char *string); // as JSON; NULL is null
const char *job_written(job *j, const thorp_json *value);
// NULL on failure. `shown` names the file in messages.
const thorp_json *job_read_json(job *j, const char *path, const char *shown);
// Adds an object with these members to the answer.
void job_answer(job *j, const char *members);

void list_add(job *j, list *l, const void *item);
// A member that is a string, or NULL.
const char *string_at(const thorp_json *object, const char *key);
bool has_ending(const char *name, const char *ending); // in any letter case
const char *last_part(const char *path);

#endif
