#include "run/branch.h"

#include "support/destination.h"
#include "support/output.h"

#include <inttypes.h>
#include <string.h>

static bool same_bytes(thorp_bytes a, thorp_bytes b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

branch branch_watch(const arguments *given, const thorp_bytes *origin)
{
    const char *path = option_text(given, "--save");
    thorp_save_facts facts;
    thorp_bytes held = {0};
    if (!option_given(given, "--replace") && would_replace(path, &save_file) &&
        thorp_save_read(path, &held, NULL) == THORP_OK &&
        thorp_save_describe(NULL, held.data, held.size, &facts, sizeof facts, NULL) == THORP_OK) {
        return (branch){
            .held = held, .tick = facts.tick, .passed = origin && same_bytes(held, *origin)};
    }
    thorp_bytes_free(&held);
    return (branch){0};
}

static bool is_saved_in(const thorp_world *world, thorp_bytes held)
{
    thorp_bytes own = {0};
    thorp_bytes lines = {0};
    bool same = thorp_world_save(world, &own, NULL) == THORP_OK &&
                thorp_save_diff(NULL, own.data, own.size, held.data, held.size, 1, &lines, NULL) ==
                    THORP_OK &&
                lines.size == 0;
    thorp_bytes_free(&lines);
    thorp_bytes_free(&own);
    return same;
}

void branch_follow(branch *b, const thorp_world *world)
{
    if (b->held.data && !b->passed && thorp_world_tick(world) == b->tick) {
        b->passed = is_saved_in(world, b->held);
        b->differs = !b->passed;
    }
}

int branch_save(const branch *b, const arguments *given, const thorp_world *world)
{
    const char *path = option_text(given, "--save");
    if (!b->held.data || b->passed ||
        thorp_save_check_path(path, world, thorp_world_tick(world), NULL) != THORP_OK) {
        return write_save(given, world);
    }
    if (b->differs) {
        complain("cannot replace \"%s\": it holds another branch of this town, which differs at "
                 "tick %" PRId64 "; choose another name, or add --replace",
                 path, b->tick);
    } else if (keep_aside(path)) {
        return write_save(given, world);
    }
    save_beside(given, world);
    return STATUS_BAD_INPUT;
}
