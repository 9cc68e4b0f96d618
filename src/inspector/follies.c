#include "inspector/follies.h"

#include "thorp/save.h"

#include <string.h>

static void keep(folly_log *log, const thorp_event *folly)
{
    output *entry = &log->entries[log->count++ % MOST_FOLLIES];
    output_free(entry);
    output_format(entry, "{\"tick\":%lld,\"subject\":%llu,\"at\":{", (long long)folly->tick,
                  (unsigned long long)folly->subject);
    output_place(entry, folly->at.x, folly->at.y);
    output_format(entry, "}");
    output_member(entry, "kind", folly->name);
    output_member(entry, "reason", folly->detail);
    output_format(entry, "}");
}

void folly_log_listen(folly_log *log, const thorp_world *world)
{
    int64_t tick = thorp_world_tick(world);
    if (thorp_world_identity(world) != log->town || tick < log->tick) {
        folly_log_clear(log);
    }
    thorp_event event;
    for (int32_t i = 0; tick > log->tick && thorp_world_event(world, i, &event, sizeof event);
         i++) {
        if (strcmp(event.type, "folly") == 0) {
            keep(log, &event);
        }
    }
    log->town = thorp_world_identity(world);
    log->tick = tick;
}

void folly_log_write(const folly_log *log, output *out)
{
    const char *separator = "";
    output_format(out, "[");
    for (int64_t i = log->count - 1; i >= 0 && i >= log->count - MOST_FOLLIES; i--) {
        const output *entry = &log->entries[i % MOST_FOLLIES];
        if (!entry->failed) {
            output_format(out, "%s", separator);
            output_add(out, entry->data, entry->size);
            separator = ",";
        }
    }
    output_format(out, "]");
}

void folly_log_clear(folly_log *log)
{
    for (int i = 0; i < MOST_FOLLIES; i++) {
        output_free(&log->entries[i]);
    }
    *log = (folly_log){0};
}
