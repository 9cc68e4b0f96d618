#include "socket/metrics.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

static void introduce(FILE *out, const char *name, const char *help)
{
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name,
            strstr(name, "_total") ? "counter" : "gauge");
}

static void write_totals(FILE *out, const thorp_rooms *rooms, const gateway *g, const shelf *kept)
{
    thorp_rooms_counters c;
    thorp_rooms_describe(rooms, &c, sizeof c);
    const struct {
        const char *name;
        int64_t value;
        const char *help;
    } totals[] = {
        {"thorp_rooms", c.rooms, "Open rooms."},
        {"thorp_players", c.players, "Players in rooms."},
        {"thorp_connections", g->players.count, "Open WebSockets."},
        {"thorp_connections_limit", g->most_players, "WebSockets that may be open."},
        {"thorp_held_bytes", c.held_bytes, "Saves, commands and simulated worlds in memory."},
        {"thorp_kept_rooms", kept->rooms, "Rooms in the rooms folder."},
        {"thorp_unkept_rooms", c.unkept_rooms, "Open rooms whose last keep failed."},
        {"thorp_kept_bytes", kept->bytes, "Size of the rooms folder."},
        {"thorp_kept_bytes_limit", kept->most_bytes, "Size that the rooms folder may have."},
        {"thorp_rooms_opened_total", c.rooms_opened, "Rooms opened or reopened."},
        {"thorp_joins_total", c.joins, "Players let into a room."},
        {"thorp_received_bytes_total", c.bytes_received, "Payload from players."},
        {"thorp_sent_bytes_total", c.bytes_sent, "Payload to players."},
        {"thorp_ticks_total", c.ticks, "Ticks that the rooms' clocks have given out."},
        {"thorp_commands_total", c.commands, "Commands accepted."},
        {"thorp_checks_total", c.checks, "Comparisons of digests."},
        {"thorp_desyncs_total", c.desyncs, "Towns found to differ."},
        {"thorp_stalls_total", c.stalls, "Times that a room went on without a player."},
        {"thorp_towns_received_total", c.towns_received, "Towns that players handed in."},
        {"thorp_towns_sent_total", c.towns_sent, "Towns sent to players."},
        {"thorp_keeps_total", c.keeps, "Rooms written to the rooms folder."},
        {"thorp_failed_keeps_total", c.failed_keeps, "Rooms that could not be written."},
        {"thorp_failed_accepts_total", g->accept_failures, "Times that descriptors ran out."},
    };
    for (size_t i = 0; i < sizeof totals / sizeof *totals; i++) {
        introduce(out, totals[i].name, totals[i].help);
        fprintf(out, "%s %" PRId64 "\n", totals[i].name, totals[i].value);
    }
}

static void write_reasons(FILE *out, const thorp_rooms *rooms, const gateway *g)
{
    introduce(out, "thorp_disconnects_total", "Players' connections that ended.");
    for (int32_t reason = THORP_REASON_NONE + 1; thorp_reason_name(reason); reason++) {
        fprintf(out, "thorp_disconnects_total{reason=\"%s\"} %" PRId64 "\n",
                thorp_reason_name(reason), thorp_rooms_ended(rooms, reason));
    }
    introduce(out, "thorp_rejections_total", "Connections that never reached the rooms.");
    for (drop_cause cause = 0; cause < DROP_CAUSES; cause++) {
        fprintf(out, "thorp_rejections_total{reason=\"%s\"} %" PRId64 "\n", drop_cause_name(cause),
                g->drops[cause]);
    }
}

void metrics_write(FILE *out, const thorp_rooms *rooms, const gateway *g, const shelf *kept)
{
    introduce(out, "thorp_build_info", "The versions that the server speaks.");
    fprintf(out, "thorp_build_info{version=\"%s\",protocol=\"%d\",simulation=\"%d\"} 1\n",
            thorp_version(), THORP_PROTOCOL_VERSION, thorp_simulation_version());
    write_totals(out, rooms, g, kept);
    write_reasons(out, rooms, g);
    // Without %f, whose decimal point follows the locale of a game that is its own server.
    struct timespec used = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    introduce(out, "process_cpu_seconds_total", "CPU time of the process.");
    fprintf(out, "process_cpu_seconds_total %lld.%03ld\n", (long long)used.tv_sec,
            used.tv_nsec / 1000000);
}
