// The server: joins the gateway's connections to the rooms, and those to the shelf and the log.
#include "base/def.h"
#include "socket/listener.h"
#include "socket/metrics.h"
#include "socket/worker.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_CONNECTIONS = 4096,
    THREAD_WAIT_MS = 50,
    // Anybody can cause lines by connecting, and they must not fill the disk.
    MOST_LINES_A_SECOND = 1000,
};

static const int64_t default_kept_bytes = INT64_C(4) << 30;

struct thorp_server {
    gateway gateway;
    thorp_rooms *rooms;
    shelf shelf;
    int64_t update_due;

    void (*log)(void *context, const char *line);
    void *log_context;
    int64_t log_second, lines; // that were due in that second

    pthread_t thread;
    bool has_thread, stopped;
    atomic_bool stopping;
    int32_t max_connections;
    char bound_url[THORP_URL_SIZE], local_url[THORP_URL_SIZE], public_url[THORP_URL_SIZE];
};

static void turn_log_over(thorp_server *s, int64_t second)
{
    if (s->lines > MOST_LINES_A_SECOND) {
        char line[80];
        (void)snprintf(line, sizeof line, "%" PRId64 " more lines in that second were left out",
                       s->lines - MOST_LINES_A_SECOND);
        s->log(s->log_context, line);
    }
    s->log_second = second;
    s->lines = 0;
}

static void log_about(void *context, void *about, const char *text)
{
    thorp_server *s = context;
    const peer *p = about;
    if (!s->log || (p && ++s->lines > MOST_LINES_A_SECOND)) {
        return;
    }
    char line[1024];
    (void)snprintf(line, sizeof line, "%s%s%s", p ? p->from : "", p ? ": " : "", text);
    s->log(s->log_context, line);
}

static void wake(void *context, void *about)
{
    (void)context;
    lws_callback_on_writable(((peer *)about)->channel.socket);
}

static thorp_result keep(void *context, const char *code, const void *bytes, size_t size,
                         thorp_error *error)
{
    return shelf_keep(&((thorp_server *)context)->shelf, code, bytes, size, error);
}

static void *start_job(void *context, void (*run)(void *job), void *job)
{
    return worker_start(&((thorp_server *)context)->gateway.loop, run, job);
}

static void finish_job(void *context, void *handle)
{
    (void)context;
    worker_finish(handle);
}

// The rooms may pass the error on to a player, who need not learn the server's paths.
static thorp_result fetch(void *context, const char *code, thorp_bytes *out, thorp_error *error)
{
    thorp_server *s = context;
    thorp_error failure;
    thorp_result result = shelf_fetch(&s->shelf, code, out, &failure);
    if (result != THORP_OK && result != THORP_ERROR_NOT_FOUND) {
        log_about(s, NULL, failure.message);
    }
    return result == THORP_OK ? result : thorp_error_set(error, result, "Its file cannot be read.");
}

static int64_t unkept_rooms(const thorp_server *s)
{
    thorp_rooms_counters counters;
    thorp_rooms_describe(s->rooms, &counters, sizeof counters);
    return counters.unkept_rooms;
}

static int write_health(const thorp_server *s, FILE *out)
{
    int64_t unkept = unkept_rooms(s);
    if (unkept == 0) {
        fputs("ok\n", out);
        return HTTP_STATUS_OK;
    }
    fprintf(out, "%" PRId64 " room%s cannot be kept; the log says why\n", unkept,
            unkept == 1 ? "" : "s");
    return HTTP_STATUS_SERVICE_UNAVAILABLE;
}

static int write_page(void *context, const char *path, FILE *out)
{
    const thorp_server *s = context;
    if (strcmp(path, "/healthz") == 0) {
        return write_health(s, out);
    }
    if (strcmp(path, "/metrics") == 0) {
        metrics_write(out, s->rooms, &s->gateway, &s->shelf);
        return HTTP_STATUS_OK;
    }
    // The same for a room that exists and one that does not.
    fputs("This is a Thorp server. To play, paste an invitation into the game's join screen.\n",
          out);
    return HTTP_STATUS_NOT_FOUND;
}

static void serve(thorp_server *s, int32_t wait)
{
    int64_t now = socket_milliseconds();
    int64_t left = s->update_due - now;
    gateway_serve(&s->gateway, left < wait ? (int32_t)left : wait);
    now = socket_milliseconds();
    s->update_due = now + thorp_rooms_update(s->rooms, now);
    if (now / 1000 != s->log_second) {
        turn_log_over(s, now / 1000);
    }
}

static void *serve_until_stopped(void *context)
{
    thorp_server *s = context;
    while (!s->stopping) {
        serve(s, THREAD_WAIT_MS);
    }
    return NULL;
}

static thorp_result open_rooms(thorp_server *s, const thorp_server_def *def, thorp_error *error)
{
    thorp_rooms_def rooms;
    def_read(&rooms, sizeof rooms, def->rooms);
    rooms.size = sizeof rooms;
    rooms.context = s;
    rooms.wake = wake;
    rooms.log = log_about;
    rooms.start_job = start_job;
    rooms.finish_job = finish_job;
    rooms.keep = def->rooms_dir ? keep : NULL;
    rooms.fetch = def->rooms_dir ? fetch : NULL;
    rooms.max_connections = rooms.max_connections ? rooms.max_connections : DEFAULT_CONNECTIONS;
    s->gateway.most_players = rooms.max_connections;
    if (!socket_random(rooms.secret, sizeof rooms.secret)) {
        return socket_lacks_randomness(error);
    }
    return thorp_rooms_create(&rooms, &s->rooms, error);
}

static void name_urls(thorp_server *s)
{
    address local = listener_local_address(&s->gateway.bound);
    address public = listener_public_address(&s->gateway.bound);
    (void)snprintf(s->bound_url, sizeof s->bound_url,
                   strchr(s->gateway.bound.host, ':') ? "ws://[%s]:%d" : "ws://%s:%d",
                   s->gateway.bound.host, s->gateway.bound.port);
    address_server_url(&local, s->local_url, sizeof s->local_url);
    address_server_url(&public, s->public_url, sizeof s->public_url);
}

static thorp_result start(thorp_server *s, const thorp_server_def *def, thorp_error *error)
{
    int64_t most_kept = def->max_kept_bytes ? def->max_kept_bytes : default_kept_bytes;
    thorp_result result = open_rooms(s, def, error);
    if (result == THORP_OK && def->rooms_dir) {
        result = shelf_open(&s->shelf, def->rooms_dir, most_kept, error);
    }
    if (result != THORP_OK) {
        return result;
    }
    s->gateway.rooms = s->rooms;
    s->gateway.context = s;
    s->gateway.log = log_about;
    s->gateway.write_page = write_page;
    result = gateway_open(&s->gateway, def->bind ? def->bind : "127.0.0.1", def->port, error);
    if (result != THORP_OK) {
        return result;
    }
    s->max_connections = s->gateway.most_players;
    name_urls(s);
    int failure = def->own_thread ? pthread_create(&s->thread, NULL, serve_until_stopped, s) : 0;
    s->has_thread = def->own_thread && !failure;
    return failure ? thorp_error_set(error, THORP_ERROR_FILE,
                                     "Cannot start the server's thread: %s.", strerror(failure))
                   : THORP_OK;
}

void thorp_server_def_init(thorp_server_def *def, size_t size)
{
    def_init(def, size);
}

thorp_result thorp_server_create(const thorp_server_def *given, thorp_server **out,
                                 thorp_error *error)
{
    if (!given || !out) {
        return socket_lacks_argument(error, __func__);
    }
    *out = NULL;
    thorp_server_def def;
    def_read(&def, sizeof def, given);
    if (def.port < 0 || def.port > UINT16_MAX || def.max_kept_bytes < 0) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A server's port is from 0 to 65535, and no limit is below 0.");
    }
    thorp_server *s = calloc(1, sizeof *s);
    if (!s) {
        return error_memory(error);
    }
    s->log = def.log;
    s->log_context = def.context;
    thorp_result result = start(s, &def, error);
    if (result == THORP_OK) {
        *out = s;
    } else {
        thorp_server_destroy(s);
    }
    return result;
}

void thorp_server_poll(thorp_server *server, int32_t wait)
{
    if (server && !server->has_thread && !server->stopped) {
        serve(server, wait);
    }
}

thorp_result thorp_server_stop(thorp_server *server, thorp_error *error)
{
    if (!server) {
        return socket_lacks_argument(error, __func__);
    }
    if (!server->stopped) {
        server->stopped = true;
        server->stopping = true;
        if (server->has_thread) {
            pthread_join(server->thread, NULL);
        }
        if (server->rooms) {
            thorp_rooms_stop(server->rooms);
        }
        gateway_close(&server->gateway);
        turn_log_over(server, 0);
    }
    const thorp_error *failure = &server->shelf.failure;
    return unkept_rooms(server) == 0
               ? THORP_OK
               : thorp_error_set(error, failure->code ? failure->code : THORP_ERROR_MEMORY,
                                 "Not every room was kept. %s", failure->message);
}

void thorp_server_destroy(thorp_server *server)
{
    if (server) {
        (void)thorp_server_stop(server, NULL);
        thorp_rooms_destroy(server->rooms);
        shelf_close(&server->shelf);
        free(server);
    }
}

void thorp_server_describe(const thorp_server *server, thorp_server_facts *out, size_t size)
{
    thorp_server_facts facts = {"", "", "", 0, 0};
    if (server) {
        facts = (thorp_server_facts){server->bound_url, server->local_url, server->public_url,
                                     server->gateway.bound.port, server->max_connections};
    }
    hand_out(out, size, &facts, sizeof facts);
}
