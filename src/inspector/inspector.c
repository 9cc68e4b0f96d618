// Keeps the browser's connections, and moves each on as far as it can go without waiting. All of it
// runs on the host's thread, between steps, so the world needs no lock.
#include "thorp/inspector.h"

#include "inspector/answers.h"
#include "inspector/channel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_VISITS = 16,
    LONGEST_HEAD = 16384, // other programs' cookies for localhost come along
    LEAST_PORT = 1024,
};

typedef struct visit {
    channel channel;
    char head[LONGEST_HEAD];
    size_t received, sent;
    output response;
} visit;

struct thorp_inspector {
    channel listener;
    int32_t port;
    char address[32];
    visit visits[MOST_VISITS];
    int next_to_yield;
    folly_log follies;
};

static void end_visit(visit *v)
{
    if (v->channel != NO_CHANNEL) {
        channel_close(v->channel);
    }
    output_free(&v->response);
    v->channel = NO_CHANNEL;
    v->received = v->sent = 0;
}

// When all places are taken one gives way, so that idle connections cannot lock the page out.
static visit *make_place(thorp_inspector *in)
{
    for (int i = 0; i < MOST_VISITS; i++) {
        if (in->visits[i].channel == NO_CHANNEL) {
            return &in->visits[i];
        }
    }
    visit *v = &in->visits[in->next_to_yield];
    in->next_to_yield = (in->next_to_yield + 1) % MOST_VISITS;
    end_visit(v);
    return v;
}

// These return false when the visit is over.
static bool hear(thorp_inspector *in, visit *v, const thorp_world *world)
{
    int count = channel_read(v->channel, v->head + v->received, LONGEST_HEAD - 1 - v->received);
    if (count <= 0) {
        return count == 0;
    }
    v->received += (size_t)count;
    v->head[v->received] = '\0';
    bool is_whole = strstr(v->head, "\r\n\r\n") != NULL;
    if (is_whole || v->received == LONGEST_HEAD - 1) {
        request r;
        int status = is_whole ? http_read(v->head, in->port, &r) : HTTP_TOO_LARGE;
        if (status == HTTP_OK) {
            answer_request(&r, world, &in->follies, &v->response);
        } else {
            http_refuse(&v->response, status);
        }
    }
    return !v->response.failed;
}

static bool reply(visit *v)
{
    if (v->sent == v->response.size) {
        // To close with anything unread would reset the connection, and could lose the response.
        return channel_read(v->channel, v->head, LONGEST_HEAD) != CHANNEL_ENDED;
    }
    int count = 1;
    while (count > 0 && v->sent < v->response.size) {
        count = channel_write(v->channel, v->response.data + v->sent, v->response.size - v->sent);
        v->sent += count > 0 ? (size_t)count : 0;
    }
    if (v->sent == v->response.size) {
        channel_finish_writing(v->channel);
    }
    return count != CHANNEL_ENDED;
}

static thorp_result open_inspector(int32_t port, thorp_inspector **out, thorp_error *error)
{
    if (port != 0 && (port < LEAST_PORT || port > UINT16_MAX)) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "The inspector's port must be from 1024 to 65535, or 0 for any, not %d.", (int)port);
    }
    thorp_inspector *in = calloc(1, sizeof *in);
    if (!in) {
        return thorp_error_set(error, THORP_ERROR_MEMORY, "There is no memory for the inspector.");
    }
    in->port = port;
    thorp_result result = channel_listen(&in->port, &in->listener, error);
    if (result != THORP_OK) {
        free(in);
        return result;
    }
    (void)snprintf(in->address, sizeof in->address, "http://127.0.0.1:%d/", (int)in->port);
    for (int i = 0; i < MOST_VISITS; i++) {
        in->visits[i].channel = NO_CHANNEL;
    }
    *out = in;
    return THORP_OK;
}

thorp_result thorp_inspector_serve(thorp_inspector **inspector, const thorp_world *world,
                                   int32_t port, thorp_error *error)
{
    if (!inspector || !world) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "An argument of %s is NULL.", __func__);
    }
    thorp_result result = *inspector ? THORP_OK : open_inspector(port, inspector, error);
    thorp_inspector *in = *inspector;
    if (!in) {
        return result;
    }
    folly_log_listen(&in->follies, world);
    channel arrival;
    for (int i = 0; i < MOST_VISITS / 2 && (arrival = channel_accept(in->listener)) != NO_CHANNEL;
         i++) {
        make_place(in)->channel = arrival;
    }
    for (visit *v = in->visits; v < in->visits + MOST_VISITS; v++) {
        bool goes_on = v->channel != NO_CHANNEL && (v->response.size > 0 || hear(in, v, world));
        if (!goes_on || (v->response.size > 0 && !reply(v))) {
            end_visit(v);
        }
    }
    return THORP_OK;
}

const char *thorp_inspector_address(const thorp_inspector *inspector)
{
    return inspector ? inspector->address : NULL;
}

void thorp_inspector_destroy(thorp_inspector *inspector)
{
    if (!inspector) {
        return;
    }
    for (int i = 0; i < MOST_VISITS; i++) {
        end_visit(&inspector->visits[i]);
    }
    channel_stop_listening(inspector->listener);
    folly_log_clear(&inspector->follies);
    free(inspector);
}
