// Sorting that gives the same order everywhere, provided the comparison is a total order.
#ifndef THORP_BASE_SORT_H
#define THORP_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef bool (*sort_before)(const void *a, const void *b);

// In place, in O(n log n), without allocating.
void sort_items(void *items, int32_t count, size_t size, sort_before before);

#endif
