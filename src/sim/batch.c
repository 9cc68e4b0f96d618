// Batches spell their commands as JSON, so a command means the same however it is given.
#include "thorp/batch.h"

#include "base/json_writer.h"
#include "sim/command.h"
#include "sim/host/host.h"

#include <string.h>

enum {
    MOST_NESTING = 16,
    MILLION = 1000000,
};

struct thorp_batch {
    heap heap;
    arena commands, refusals;
    VECTOR(thorp_batch_entry) entries;
    bool running; // a callback that a command sets off must not change it

    // The command being written.
    text draft;
    int32_t depth; // 0 between commands
    bool in_list[MOST_NESTING + 1];
    const char *mistake;
};

thorp_result thorp_batch_create(const thorp_allocator *allocator, thorp_batch **out,
                                thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the batch.");
    }
    heap h = heap_make(allocator);
    thorp_batch *b = *out = heap_alloc(&h, 1, sizeof *b);
    if (!b) {
        return error_memory(error);
    }
    b->heap = h;
    b->commands.heap = b->refusals.heap = b->draft.heap = &b->heap;
    return THORP_OK;
}

void thorp_batch_clear(thorp_batch *b)
{
    if (b && !b->running) {
        arena_free(&b->commands);
        arena_free(&b->refusals);
        b->entries.count = b->depth = 0;
    }
}

void thorp_batch_destroy(thorp_batch *b)
{
    if (b) {
        thorp_batch_clear(b);
        text_free(&b->draft);
        heap h = b->heap;
        heap_free(&h, b->entries.items);
        heap_free(&h, b);
    }
}

int32_t thorp_batch_count(const thorp_batch *b)
{
    return b ? b->entries.count : 0;
}

void thorp_batch_begin(thorp_batch *b, const char *name)
{
    if (b) {
        text_free(&b->draft);
        b->draft = (text){.heap = &b->heap};
        b->heap.failed = false;
        b->mistake = name ? NULL : "it has no name";
        b->depth = 1;
        json_open_object(&b->draft, NULL);
        json_write_string(&b->draft, "do", name);
    }
}

static bool takes_value(thorp_batch *b, const char *name)
{
    if (!b || b->depth == 0 || b->mistake) {
        return false;
    }
    if (b->in_list[b->depth] == (name != NULL)) {
        b->mistake = name ? "a value in a list has a key" : "a value outside a list has no key";
    }
    return !b->mistake;
}

void thorp_batch_integer(thorp_batch *b, const char *name, int64_t value)
{
    if (takes_value(b, name)) {
        json_write_integer(&b->draft, name, value);
    }
}

void thorp_batch_decimal(thorp_batch *b, const char *name, int64_t millionths)
{
    if (takes_value(b, name)) {
        json_write_decimal(&b->draft, name, millionths, MILLION);
    }
}

void thorp_batch_bool(thorp_batch *b, const char *name, bool value)
{
    if (takes_value(b, name)) {
        json_write_bool(&b->draft, name, value);
    }
}

void thorp_batch_text(thorp_batch *b, const char *name, const char *string)
{
    if (takes_value(b, name)) {
        b->mistake = string ? NULL : "a text is NULL";
        json_write_string(&b->draft, name, string);
    }
}

void thorp_batch_cell(thorp_batch *b, const char *name, thorp_cell at)
{
    if (takes_value(b, name)) {
        json_write_cell(&b->draft, name, at);
    }
}

void thorp_batch_rect(thorp_batch *b, const char *name, thorp_rect area)
{
    if (takes_value(b, name)) {
        json_open_array(&b->draft, name);
        text_format(&b->draft, "%d,%d,%d,%d", area.x, area.y, area.width, area.height);
        json_close_array(&b->draft);
    }
}

void thorp_batch_bytes(thorp_batch *b, const char *name, const void *bytes, size_t size)
{
    if (!takes_value(b, name)) {
        return;
    }
    b->mistake = size > THORP_COMMAND_MAX_PAYLOAD ? "its bytes are more than a payload can hold"
                 : size && !bytes                 ? "its bytes are NULL"
                                                  : NULL;
    char *digits = b->mistake ? NULL : heap_alloc(&b->heap, size + 1, 2);
    if (digits) {
        host_write_hex(bytes, size, digits);
        json_write_string(&b->draft, name, digits);
        heap_free(&b->heap, digits);
    }
}

static void open_within(thorp_batch *b, const char *name, bool is_list)
{
    if (!takes_value(b, name)) {
        return;
    }
    if (b->depth == MOST_NESTING) {
        b->mistake = "its lists and maps are nested too deeply";
        return;
    }
    b->in_list[++b->depth] = is_list;
    (is_list ? json_open_array : json_open_object)(&b->draft, name);
}

void thorp_batch_open_list(thorp_batch *b, const char *name)
{
    open_within(b, name, true);
}

void thorp_batch_open_map(thorp_batch *b, const char *name)
{
    open_within(b, name, false);
}

void thorp_batch_close(thorp_batch *b)
{
    if (b && b->depth > 1) {
        (b->in_list[b->depth--] ? json_close_array : json_close_object)(&b->draft);
    } else if (b && !b->mistake) {
        b->mistake = "it closes a list or map that is not open";
    }
}

thorp_result thorp_batch_end(thorp_batch *b, thorp_error *error)
{
    const char *mistake = !b              ? "the batch is NULL"
                          : b->running    ? "the batch is being run"
                          : b->depth == 0 ? "none was begun"
                          : b->mistake    ? b->mistake
                          : b->depth > 1  ? "a list or map is still open"
                                          : NULL;
    if (b) {
        b->depth = 0;
    }
    if (mistake) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "Cannot add the command: %s.", mistake);
    }
    json_close_object(&b->draft);
    const char *spelling =
        b->heap.failed ? NULL : arena_copy(&b->commands, b->draft.data, b->draft.length);
    return spelling && VECTOR_PUSH(&b->heap, &b->entries, (thorp_batch_entry){.json = spelling})
               ? THORP_OK
               : error_memory(error);
}

bool thorp_batch_describe(const thorp_batch *b, int32_t index, thorp_batch_entry *out, size_t size)
{
    if (index < 0 || index >= thorp_batch_count(b)) {
        return false;
    }
    hand_out(out, size, &b->entries.items[index], sizeof *out);
    return true;
}

static thorp_result run_entry(world *w, thorp_batch *b, int32_t index, thorp_error *refusal)
{
    thorp_batch_entry *entry = &b->entries.items[index];
    thorp_result result =
        command_give_in_batch(w, entry->json, index == b->entries.count - 1, &entry->made, refusal);
    if (result != THORP_OK) {
        const char *copy = arena_copy(&b->refusals, refusal->message, strlen(refusal->message));
        entry->refusal = copy ? copy : "It was refused, and memory ran out for the reason.";
    }
    return result;
}

thorp_result thorp_world_run_batch(thorp_world *w, thorp_batch *b, thorp_error *error)
{
    if (!b || b->running) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               b ? "The batch is being run already." : "The batch is NULL.");
    }
    arena_free(&b->refusals);
    for (int32_t i = 0; i < b->entries.count; i++) {
        b->entries.items[i] = (thorp_batch_entry){.json = b->entries.items[i].json};
    }
    thorp_result first = THORP_OK;
    b->running = true;
    for (int32_t i = 0; i < b->entries.count && world_usable(w, NULL) == THORP_OK; i++) {
        thorp_error refusal;
        thorp_result result = run_entry(w, b, i, &refusal);
        if (result != THORP_OK && first == THORP_OK) {
            first = thorp_error_set(error, result, "%s", refusal.message);
        }
    }
    b->running = false;
    thorp_result state = world_usable(w, error);
    return state == THORP_OK ? first : state;
}
