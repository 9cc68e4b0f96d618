#include "mods/job.h"

#include "base/answer.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <strings.h>

typedef struct owned {
    struct owned *next;
    void *block;
    void (*release)(void *);
} owned;

void thorp_mods_def_init(thorp_mods_def *def, size_t size)
{
    def_init(def, size);
}

static bool fail_memory(job *j)
{
    if (job_ok(j)) {
        error_memory(&j->error);
    }
    return false;
}

bool job_begin(job *j, const thorp_mods_def *def, const char *call)
{
    *j = (job){0};
    def_read(&j->def, sizeof j->def, def);
    if (!j->def.folder || !j->def.folder[0]) {
        return job_fail(j, THORP_ERROR_ARGUMENT, "%s needs a def with a folder.", call);
    }
    j->def.most_bytes = j->def.most_bytes > 0 ? j->def.most_bytes : THORP_MODS_MOST_BYTES;
    j->answer = open_memstream(&j->answered.data, &j->answered.size);
    return (j->answer && fputs("{\"format\": 1, \"mods\": [", j->answer) >= 0) || fail_memory(j);
}

thorp_result job_end(job *j, thorp_bytes *answer, thorp_error *error)
{
    if (j->answer) {
        bool whole = fputs("\n]}\n", j->answer) >= 0 && !ferror(j->answer);
        if (fclose(j->answer) != 0 || !whole) {
            fail_memory(j);
        }
    }
    if (!answer || !job_ok(j)) {
        thorp_bytes_free(&j->answered);
    }
    if (answer) {
        *answer = j->answered;
    }
    while (j->owned) {
        owned *first = j->owned;
        j->owned = first->next;
        first->release(first->block);
        free(first);
    }
    if (error && !job_ok(j)) {
        *error = j->error;
    }
    return j->error.code;
}

bool job_fail(job *j, thorp_result code, const char *format, ...)
{
    if (job_ok(j)) {
        // Names in a message come from other people's archives and servers.
        char raw[2 * sizeof j->error.message];
        char printable[sizeof raw];
        va_list values;
        va_start(values, format);
        vsnprintf(raw, sizeof raw, format, values);
        va_end(values);
        thorp_text_escape(raw, printable, sizeof printable);
        thorp_error_set(&j->error, code, "%s", printable);
    }
    return false;
}

bool job_fail_file(job *j, const char *verb, const char *path)
{
    return job_fail(j, THORP_ERROR_FILE, "Cannot %s \"%s\": %s.", verb, path, strerror(errno));
}

const char *job_forgive(job *j)
{
    if (job_ok(j) || j->is_stopped || j->error.code == THORP_ERROR_MEMORY) {
        return NULL;
    }
    j->error.code = THORP_OK;
    return job_text(j, "%s", j->error.message);
}

bool job_progress(job *j, const char *what, int64_t done, int64_t total)
{
    if (job_ok(j) && j->def.progress && !j->def.progress(j->def.context, what, done, total)) {
        j->is_stopped = true;
        job_fail(j, THORP_ERROR_REFUSED, "Stopped; nothing was changed.");
    }
    return job_ok(j);
}

void *job_own(job *j, void *block, void (*release)(void *))
{
    owned *added = block ? malloc(sizeof *added) : NULL;
    if (!added) {
        if (block) {
            release(block);
        }
        fail_memory(j);
        return NULL;
    }
    *added = (owned){j->owned, block, release};
    j->owned = added;
    return block;
}

void *job_alloc(job *j, size_t size)
{
    return job_own(j, calloc(1, size), free);
}

const char *job_text(job *j, const char *format, ...)
{
    char *made = NULL;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&made, format, values);
    va_end(values);
    made = job_own(j, length < 0 ? NULL : made, free);
    return made ? made : "";
}

const char *job_path(job *j, const char *folder, const char *name)
{
    return job_text(j, "%s%s%s", folder, folder[0] && !has_ending(folder, "/") ? "/" : "", name);
}

const char *job_quoted(job *j, const char *string)
{
    size_t size = string ? thorp_json_quote(string, NULL, 0) + 1 : 0;
    char *quoted = string ? job_alloc(j, size) : NULL;
    if (quoted) {
        thorp_json_quote(string, quoted, size);
    }
    return quoted ? quoted : "null";
}

const char *job_written(job *j, const thorp_json *value)
{
    thorp_bytes bytes = {0};
    thorp_json_write(NULL, value, &bytes, NULL);
    const char *text = job_own(j, bytes.data, free);
    return text ? text : "";
}

static void release_json(void *root)
{
    thorp_json_destroy(root);
}

thorp_json *job_own_json(job *j, thorp_json *root)
{
    return job_own(j, root, release_json);
}

const thorp_json *job_read_json(job *j, const char *path, const char *shown)
{
    thorp_bytes bytes = {0};
    thorp_json *root = NULL;
    if (job_ok(j) && !thorp_file_read(path, THORP_MAX_CONTENT_FILE, &bytes, &j->error)) {
        thorp_json_parse(NULL, shown, bytes.data, bytes.size, &root, &j->error);
    }
    thorp_bytes_free(&bytes);
    return root ? job_own_json(j, root) : NULL;
}

void job_answer(job *j, const char *members)
{
    fprintf(j->answer, "%s\n  {%s}", j->answer_count++ ? "," : "", members);
}

void list_add(job *j, list *l, const void *item)
{
    if (l->count == l->capacity) {
        int capacity = l->capacity * 2 + 8;
        void **grown = job_alloc(j, (size_t)capacity * sizeof *grown);
        if (!grown) {
            return;
        }
        for (int i = 0; i < l->count; i++) {
            grown[i] = l->items[i];
        }
        *l = (list){grown, l->count, capacity};
    }
    if (item) {
        l->items[l->count++] = (void *)item;
    }
}

const char *string_at(const thorp_json *object, const char *key)
{
    const thorp_json *value = thorp_json_get(object, key);
    return thorp_json_type(value) == THORP_JSON_STRING ? thorp_json_text(value) : NULL;
}

bool has_ending(const char *name, const char *ending)
{
    size_t length = strlen(name);
    return length >= strlen(ending) && strcasecmp(name + length - strlen(ending), ending) == 0;
}

const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
