#include "socket/loop.h"

enum {
    // It is also the most that the library hands to one send().
    RECEIVE_BUFFER = LARGEST_FRAME + LWS_PRE,
    // The library rounds a wait down to milliseconds, and would spin through the last one.
    ROUNDING_MICROSECONDS = 500,
};

bool event_loop_open(event_loop *loop, struct lws_context_creation_info *info,
                     lws_callback_function *callback, void *owner)
{
    // It would write to standard error, and its lines hold URLs and so room codes.
    lws_set_log_level(0, NULL);
    loop->protocols[0] = (struct lws_protocols){
        .name = "thorp", .callback = callback, .rx_buffer_size = RECEIVE_BUFFER};
    info->protocols = loop->protocols;
    info->user = owner;
    // Their types differ between versions of the library.
    info->uid = (__typeof__(info->uid))-1;
    info->gid = (__typeof__(info->gid))-1;
    info->pt_serv_buf_size = RECEIVE_BUFFER;
    // With none named, it sends even loopback traffic to $http_proxy.
    info->http_proxy_address = "";
    loop->context = lws_create_context(info);
    return loop->context != NULL;
}

thorp_result event_loop_failure(thorp_error *error)
{
    return thorp_error_set(error, THORP_ERROR_FILE,
                           "Cannot start networking: memory or file descriptors ran out.");
}

void event_loop_close(event_loop *loop)
{
    if (loop->context) {
        lws_context_destroy(loop->context);
        loop->context = NULL;
    }
}

// Timers run before the library waits, so one that is due by then must end that wait itself.
static void ring(lws_sorted_usec_list_t *alarm)
{
    lws_cancel_service(lws_container_of(alarm, event_loop, alarm)->context);
}

// lws_service knows only "do not wait" and "wait for the next timer".
void event_loop_serve(event_loop *loop, int32_t wait_ms)
{
    if (wait_ms <= 0) {
        lws_service(loop->context, -1);
        return;
    }
    lws_sul_schedule(loop->context, 0, &loop->alarm, ring,
                     wait_ms * LWS_US_PER_MS + ROUNDING_MICROSECONDS);
    lws_service(loop->context, 0);
    lws_sul_schedule(loop->context, 0, &loop->alarm, ring, LWS_SET_TIMER_USEC_CANCEL);
}

void *event_loop_owner(struct lws *connection)
{
    return lws_context_user(lws_get_context(connection));
}
