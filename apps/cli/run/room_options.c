// Which options of `thorp run` go with a room, and with each other.
#include "run/room.h"

typedef struct pairing {
    const char *name;
    bool for_host, for_guest, alone;
} pairing;

static const pairing pairings[] = {
    {"--room", true, true, false},     {"--name", true, true, false},
    {"--password", true, true, false}, {"--take-content", true, true, false},
    {"--ca-file", true, true, false},  {"--wait", true, true, false},
    {"--players", true, false, false}, {"--speed", true, false, false},
    {"--twin", false, false, true},
};

int room_check_options(const arguments *given)
{
    bool hosts = option_given(given, "--host");
    bool joins = option_given(given, "--join");
    if (hosts && joins) {
        return complain("--host and --join both name a server; keep one");
    }
    for (size_t i = 0; i < sizeof pairings / sizeof *pairings; i++) {
        const pairing *p = &pairings[i];
        if (!option_given(given, p->name) || (hosts   ? p->for_host
                                              : joins ? p->for_guest
                                                      : p->alone)) {
            continue;
        }
        if (p->alone) {
            return complain("%s cannot be used in a room, where the players check each other",
                            p->name);
        }
        if (!joins) {
            return complain("%s needs --host URL%s", p->name, p->for_guest ? " or --join URL" : "");
        }
        caution("%s has no effect with --join: the host decides that", p->name);
    }
    return STATUS_OK;
}
