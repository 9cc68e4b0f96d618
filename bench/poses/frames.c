// The C side of the bindings' benchmark: a frame is one tick, and then every creature's position.
// It is a library, so that a binding can take turns with it in one process, on a twin of its world.
#include <thorp/thorp.h>

// Returns a sum of all the positions, for the binding to match, or -1 on failure.
THORP_API int64_t poses_bench_frames(thorp_world *world, int32_t frames);

int64_t poses_bench_frames(thorp_world *world, int32_t frames)
{
    static thorp_pose poses[20000];
    const int32_t capacity = sizeof poses / sizeof *poses;
    int64_t sum = 0;
    for (int32_t frame = 0; frame < frames; frame++) {
        if (thorp_world_step(world, 1, NULL) != THORP_OK) {
            return -1;
        }
        int32_t count = thorp_world_poses(world, poses, capacity, sizeof *poses);
        if (count > capacity) {
            return -1;
        }
        for (const thorp_pose *p = poses; p < poses + count; p++) {
            sum +=
                (p->at.x + p->at.y) * 256 + (p->next.x - p->at.x + p->next.y - p->at.y) * p->stride;
        }
    }
    return sum;
}
