#include "kernel/sharing.h"

#include "kernel/world.h"

enum {
    MOST_SHARES = 256
};

typedef struct batch {
    share_work *work;
    void *context;
    int32_t bounds[MOST_SHARES + 1];
} batch;

int32_t world_threads(const world *w)
{
    return w->def.tasks.run ? max_i32(w->def.tasks.workers, 1) : 1;
}

static void do_share(void *work, int32_t share, int32_t thread)
{
    const batch *b = work;
    b->work(b->context, b->bounds[share], b->bounds[share + 1], thread);
}

// The shares start large, and shrink so that the threads finish together. Returns their number.
static int32_t cut_shares(batch *b, int32_t count, int32_t least, int32_t threads)
{
    int32_t shares = 0;
    for (int32_t end = b->bounds[0] = 0; end < count; b->bounds[++shares] = end) {
        int32_t left = count - end;
        int64_t size = divide_up(left, min_i32(2 * threads, MOST_SHARES - shares));
        end += clamp_i32(size, min_i32(least, left), left);
    }
    return shares;
}

void world_share(world *w, int32_t count, int32_t least, share_work *work, void *context)
{
    enum {
        FEWEST_SHARES = 4 // fewer are not worth waking other threads for
    };
    if (world_threads(w) == 1 || count < FEWEST_SHARES * least) {
        work(context, 0, count, 0);
        return;
    }
    batch b = {work, .context = context};
    int32_t shares = cut_shares(&b, count, least, world_threads(w));
    bool was_batching = w->index_is_batching;
    index_batch(w, false);
    w->shared_out = true;
    w->def.tasks.run(w->def.tasks.context, do_share, &b, shares);
    w->shared_out = false;
    index_batch(w, was_batching);
}
