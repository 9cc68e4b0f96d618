#include "base/sparse.h"

#include <assert.h>
#include <string.h>

const uint64_t sparse_blank[SPARSE_LARGEST_ELEMENT / sizeof(uint64_t)] = {0};

static bool grow(heap *h, sparse *s, sparse_form form)
{
    sparse grown = {.count = s->count, .capacity = (s->count + s->count / 2 + 4) / 4 * 4};
    grown.spilled = heap_resize(h, NULL, 1, SPARSE_BYTES(form.size, grown.capacity));
    if (!grown.spilled) {
        return false;
    }
    memcpy(grown.spilled, sparse_indexes(s), (size_t)s->count * sizeof(uint16_t));
    memcpy(sparse_elements(&grown, form), sparse_elements(s, form), (size_t)s->count * form.size);
    heap_free(h, s->spilled);
    *s = grown;
    return true;
}

// Moves all from the rank `from` on, so that they start at `to`.
static void shift(sparse *s, sparse_form form, int32_t from, int32_t to)
{
    uint16_t *indexes = sparse_indexes(s);
    char *elements = sparse_elements(s, form);
    size_t moved = (size_t)(s->count - from);
    if (moved > 0) {
        memmove(indexes + to, indexes + from, moved * sizeof *indexes);
        memmove(elements + (size_t)to * form.size, elements + (size_t)from * form.size,
                moved * form.size);
    }
    s->count += to - from;
}

void *sparse_edit(heap *h, sparse *s, sparse_form form, int32_t index)
{
    assert(index >= 0 && index <= UINT16_MAX && form.size <= SPARSE_LARGEST_ELEMENT);
    int32_t rank = sparse_rank(s, index);
    bool is_new = rank == s->count || sparse_indexes(s)[rank] != index;
    if (is_new && s->count == (s->spilled ? s->capacity : form.room) && !grow(h, s, form)) {
        return NULL;
    }
    char *element = (char *)sparse_elements(s, form) + (size_t)rank * form.size;
    if (is_new) {
        shift(s, form, rank, rank + 1);
        sparse_indexes(s)[rank] = (uint16_t)index;
        memset(element, 0, form.size);
    }
    return element;
}

void sparse_remove(heap *h, sparse *s, sparse_form form, int32_t index)
{
    int32_t rank = sparse_rank(s, index);
    if (rank < s->count && sparse_indexes(s)[rank] == index) {
        shift(s, form, rank + 1, rank);
    }
    if (s->count == 0) {
        sparse_clear(h, s);
    }
}

void sparse_clear(heap *h, sparse *s)
{
    heap_free(h, s->spilled);
    *s = (sparse){0};
}
