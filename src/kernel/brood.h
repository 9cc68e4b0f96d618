// Ids in order, each as often as it was added. A few lie inline, more in an array, and a crowd in
// several arrays, so that a change moves no more than one array's worth. All zero is an empty one.
#ifndef THORP_KERNEL_BROOD_H
#define THORP_KERNEL_BROOD_H

#include "kernel/entity.h"

enum {
    BROOD_INLINE = 3,
    BROOD_SPLIT = -1,
};

typedef struct brood {
    int32_t count;
    int32_t capacity; // of `many`; 0 while they are `few`, and BROOD_SPLIT once they are in `parts`
    union {
        entity_id few[BROOD_INLINE];
        entity_id *many;
        VECTOR(struct brood_part) parts;
    };
} brood;

void brood_free(heap *h, brood *b);
// Adds nothing when memory ran out.
void brood_add(heap *h, brood *b, entity_id id);
void brood_remove(heap *h, brood *b, entity_id id);
// The smallest above `after`, or 0.
entity_id brood_next(const brood *b, entity_id after);
// Equal for the same ids, however they lie.
uint64_t brood_digest(const brood *b);

#endif
