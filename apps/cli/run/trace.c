// The trace: what the creatures with a label do, as JSON Lines.
#include "run/trace.h"

#include <inttypes.h>
#include <string.h>

// The keys under which an event's name and detail appear.
typedef struct traced {
    const char *type, *name_key, *detail_key;
} traced;

static const traced traced_events[] = {
    {"step", NULL, NULL},
    {"goal_start", "goal", NULL},
    {"goal_end", "goal", "result"},
    {"action_start", "goal", NULL},
    {"action_end", "goal", "result"},
    {"death", "cause", NULL},
};

static void print_member(FILE *out, const char *key, const char *value)
{
    if (key && value) {
        fprintf(out, ",\"%s\":", key);
        print_json_string(out, value);
    }
}

void trace_event(FILE *out, const thorp_world *world, const thorp_event *event)
{
    const traced *form = NULL;
    for (size_t i = 0; !form && i < sizeof traced_events / sizeof *traced_events; i++) {
        form = strcmp(event->type, traced_events[i].type) == 0 ? &traced_events[i] : NULL;
    }
    const char *who = form ? thorp_world_label(world, event->subject) : NULL;
    if (!who) {
        return;
    }
    fprintf(out, "{\"tick\":%" PRId64, event->tick);
    print_member(out, "who", who);
    fprintf(out, ",\"at\":%s", spell_cell(event->at, ",").text);
    print_member(out, "event", event->type);
    print_member(out, form->name_key, event->name);
    print_member(out, "action", event->action);
    print_member(out, form->detail_key, event->detail);
    fputs("}\n", out);
}
