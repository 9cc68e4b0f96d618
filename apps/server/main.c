// thorp-server: holds rooms until a signal stops it.
#include "common/messages.h"
#include "common/threads.h"
#include "options.h"
#include "thorp/hooks.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

enum {
    LONGEST_WAIT_MS = 100,
    // For requests that are not players, and for files.
    OTHER_DESCRIPTORS = 512,
    DEFAULT_CONNECTIONS = 4096,
};

static volatile sig_atomic_t stop_asked;

static void ask_to_stop(int number)
{
    (void)number;
    stop_asked = 1;
}

static void catch_signals(void)
{
    struct sigaction stop = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGINT, &stop, NULL);
    // Under nohup it stays ignored.
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        sigaction(SIGHUP, &stop, NULL);
    }
    // A closed log or a limit on file size then fails one write, and the rooms go on.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void allow_descriptors(int32_t connections)
{
    struct rlimit limit;
    rlim_t wanted = (rlim_t)connections + OTHER_DESCRIPTORS;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static thorp_result make_rules(void *context, const void *save, size_t size, thorp_rules **out,
                               thorp_error *error)
{
    (void)context;
    thorp_result result = thorp_rules_create(NULL, out, error);
    result = result ? result : thorp_rules_enable_plugins(*out, error);
    result = result ? result : thorp_rules_add_save(*out, save, size, error);
    result = result ? result : thorp_rules_finish(*out, error);
    if (result != THORP_OK) {
        thorp_rules_destroy(*out);
        *out = NULL;
    }
    return result;
}

// With the time in front, unless systemd's journal adds it.
THORP_FORMAT(1) static void log_event(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_log_line(stderr, !getenv("JOURNAL_STREAM"), format, values);
    va_end(values);
}

static void log_for_server(void *context, const char *line)
{
    (void)context;
    log_event("%s", line);
}

static void announce(const thorp_server *server, const settings *s)
{
    thorp_server_facts facts;
    thorp_server_describe(server, &facts, sizeof facts);
    log_event("thorp-server %s started; players reach it at %s; %s%s", thorp_version(),
              facts.public_url, s->server.rooms_dir ? "rooms are kept in " : "rooms are not kept",
              s->server.rooms_dir ? s->server.rooms_dir : "");
    if (facts.max_connections < s->rooms.max_connections) {
        log_event("warning: the limit on open files leaves room for %d connections, not %d",
                  facts.max_connections, s->rooms.max_connections);
    }
    printf("listening on %s\n", facts.bound_url);
    fflush(stdout);
}

static int serve(settings *s)
{
    s->server.log = log_for_server;
    s->rooms.rules_maker.make = make_rules;
    if (!s->rooms.max_connections) {
        s->rooms.max_connections = DEFAULT_CONNECTIONS;
    }
    allow_descriptors(s->rooms.max_connections);
    umask(S_IRWXG | S_IRWXO);
    catch_signals();

    thorp_error error;
    thorp_server *server = NULL;
    if (thorp_server_create(&s->server, &server, &error) != THORP_OK) {
        return complain("%s", error.message);
    }
    announce(server, s);
    while (!stop_asked) {
        thorp_server_poll(server, LONGEST_WAIT_MS);
    }
    bool kept = thorp_server_stop(server, &error) == THORP_OK;
    thorp_server_destroy(server);
    if (!kept) {
        return complain("%s", error.message);
    }
    log_event("stopped");
    return 0;
}

static int serve_on_threads(settings *s)
{
    int status = s->rooms.simulate ? threads_start(s->threads, &s->rooms.tasks) : STATUS_OK;
    status = status == STATUS_OK ? serve(s) : status;
    thorp_threads_stop(&s->rooms.tasks);
    return status;
}

int main(int count, char **words)
{
    program_name = "thorp-server";
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    settings s;
    switch (settings_read(&s, count, words)) {
    case REQUEST_SERVE:
        return serve_on_threads(&s);
    case REQUEST_ANSWERED:
        return fflush(stdout) == 0 ? 0 : STATUS_BAD_INPUT;
    default:
        return STATUS_BAD_INPUT;
    }
}
