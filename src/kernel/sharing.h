// Handing a step's work to the host's threads.
#ifndef THORP_KERNEL_SHARING_H
#define THORP_KERNEL_SHARING_H

#include "kernel/mechanism.h"

// Does the items from `first` up to `end`. `thread` is below world_threads.
typedef void share_work(void *context, int32_t first, int32_t end, int32_t thread);

int32_t world_threads(const world *w);
// Has `work` do all of `count` items, on any threads. It may change nothing that the work on
// another item reads. No share but the last is smaller than `least`, which is worth a handing over.
void world_share(world *w, int32_t count, int32_t least, share_work *work, void *context);

#endif
