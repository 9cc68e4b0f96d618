#include "base/sort.h"

#include <string.h>

static void swap_items(char *a, char *b, size_t size)
{
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t)) {
        uint64_t held;
        memcpy(&held, a, sizeof held);
        memcpy(a, b, sizeof held);
        memcpy(b, &held, sizeof held);
        a += sizeof held;
        b += sizeof held;
    }
    for (; size > 0; size--, a++, b++) {
        char held = *a;
        *a = *b;
        *b = held;
    }
}

static void sift_down(char *items, size_t root, size_t count, size_t size, sort_before before)
{
    for (size_t child = 2 * root + 1; child < count; root = child, child = 2 * root + 1) {
        if (child + 1 < count && before(items + child * size, items + (child + 1) * size)) {
            child++;
        }
        if (!before(items + root * size, items + child * size)) {
            return;
        }
        swap_items(items + root * size, items + child * size, size);
    }
}

void sort_items(void *items, int32_t count, size_t size, sort_before before)
{
    if (count < 2) {
        return;
    }
    char *bytes = items;
    for (size_t root = (size_t)count / 2; root-- > 0;) {
        sift_down(bytes, root, (size_t)count, size, before);
    }
    for (size_t end = (size_t)count - 1; end > 0; end--) {
        swap_items(bytes, bytes + end * size, size);
        sift_down(bytes, 0, end, size, before);
    }
}
