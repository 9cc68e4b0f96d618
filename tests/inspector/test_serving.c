// The inspector as a browser meets it, over a socket of the test's own. It also runs on Windows.
#define _POSIX_C_SOURCE 200809L
#include "base/testing.h"
#include "inspector/channel.h"
#include "inspector/output.h"
#include "thorp/files.h"
#include "thorp/inspector.h"
#include "thorp/thorp.h"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <netinet/in.h>
#include <sys/select.h>
#include <sys/socket.h>
#endif

#define SERVED_TEST(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

static thorp_error error;
static thorp_rules *rules;
static thorp_world *world;
static thorp_inspector *inspector;
static int port;
static output response;

static void serve(void)
{
    assert_int_equal(thorp_inspector_serve(&inspector, world, 0, &error), THORP_OK);
}

static thorp_world *make_world(void)
{
    thorp_world *made = NULL;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    assert_int_equal(thorp_world_create(&def, &made, &error), THORP_OK);
    return made;
}

static int open_world(void **state)
{
    (void)state;
    assert_false(thorp_rules_create(NULL, &rules, &error) ||
                 thorp_rules_add_path(rules, THORP_SOURCE_DIR "/content/base", &error) ||
                 thorp_rules_finish(rules, &error));
    world = make_world();
    serve();
    port = (int)strtol(strrchr(thorp_inspector_address(inspector), ':') + 1, NULL, 10);
    return 0;
}

static int close_world(void **state)
{
    (void)state;
    thorp_inspector_destroy(inspector);
    inspector = NULL;
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    output_free(&response);
    return 0;
}

static channel dial(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    channel c = (channel)socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect((int)c, (struct sockaddr *)&address, sizeof address), 0);
    return c;
}

static void say(channel c, const char *text)
{
    assert_int_equal(channel_write(c, text, strlen(text)), strlen(text));
}

// Fills `response`, and returns its status.
static int await_response(channel c)
{
    output_free(&response);
    for (int count = 0, turns = 0; count != CHANNEL_ENDED; turns++) {
        assert_true(turns < 100000);
        serve();
        char bytes[1 << 16];
        fd_set waiting;
        FD_ZERO(&waiting);
        FD_SET((unsigned)c, &waiting);
        if (select((int)c + 1, &waiting, NULL, NULL, &(struct timeval){.tv_usec = 1000}) > 0) {
            count = channel_read(c, bytes, sizeof bytes);
            output_add(&response, bytes, count > 0 ? (size_t)count : 0);
        }
    }
    channel_close(c);
    output_add(&response, "", 1);
    assert_contains(response.data, "HTTP/1.1 ");
    return (int)strtol(response.data + strlen("HTTP/1.1 "), NULL, 10);
}

// Each @ in `head` stands for the port.
static int ask(const char *head)
{
    output text = {0};
    for (const char *c = head; *c; c++) {
        output_format(&text, *c == '@' ? "%d" : "%c", *c == '@' ? port : *c);
    }
    channel c = dial();
    say(c, text.data ? text.data : "");
    output_free(&text);
    return await_response(c);
}

static int get(const char *path)
{
    char head[300];
    snprintf(head, sizeof head, "GET %s HTTP/1.1\r\nHost: 127.0.0.1:@\r\n\r\n", path);
    return ask(head);
}

static thorp_json *get_json(const char *path)
{
    thorp_json *json = NULL;
    assert_int_equal(get(path), 200);
    const char *body = strstr(response.data, "\r\n\r\n") + 4;
    assert_int_equal(thorp_json_parse(NULL, path, body, strlen(body), &json, &error), THORP_OK);
    return json;
}

TEST(it_listens_on_loopback_alone)
{
    channel listener;
    int32_t chosen = 0;
    struct sockaddr_in address;
    assert_int_equal(channel_listen(&chosen, &listener, &error), THORP_OK);
    assert_int_equal(
        getsockname((int)listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    assert_int_equal(ntohl(address.sin_addr.s_addr), INADDR_LOOPBACK);
    channel_stop_listening(listener);
}

TEST(only_its_own_page_may_read_and_nothing_may_write)
{
    static const struct {
        int status;
        const char *head;
    } cases[] = {
        {200, "GET / HTTP/1.1\r\nHost: 127.0.0.1:@\r\nSec-Fetch-Site: none\r\n\r\n"},
        {200, "GET / HTTP/1.1\r\nhost: LocalHost:@\r\nOrigin: http://localhost:@\r\n\r\n"},
        {403, "GET / HTTP/1.0\r\n\r\n"},
        {403, "GET / HTTP/1.1\r\nHost: rebound.example:@\r\n\r\n"},
        {403, "GET / HTTP/1.1\r\nHost: localhost:@.example\r\n\r\n"},
        {403, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"},
        {403, "GET / HTTP/1.1\r\nHost: other.example\r\nHost: localhost:@\r\n\r\n"},
        {403, "GET / HTTP/1.1\r\n\r\nHost: localhost:@\r\n\r\n"},
        {403, "GET / HTTP/1.1\r\nHost: localhost:@\r\nORIGIN: http://other.example\r\n\r\n"},
        {403, "GET / HTTP/1.1\r\nHost: localhost:@\r\nOrigin: http://localhost:1\r\n\r\n"},
        {403, "GET / HTTP/1.1\r\nHost: localhost:@\r\nOrigin: null\r\n\r\n"},
        {403, "GET / HTTP/1.1\r\nHost: localhost:@\r\nSec-Fetch-Site: same-site\r\n\r\n"},
        {405, "POST / HTTP/1.1\r\nHost: localhost:@\r\nContent-Length: 2\r\n\r\n{}"},
        {404, "GET /../CMakeLists.txt HTTP/1.1\r\nHost: localhost:@\r\n\r\n"},
        {404, "GET /goal?number=99999 HTTP/1.1\r\nHost: localhost:@\r\n\r\n"},
        {400, "GET / HTTP/1.1\r\nHost : localhost:@\r\n\r\n"},
        {400, "GET\r\n\r\n"},
        {400, "\r\n\r\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (ask(cases[i].head) != cases[i].status) {
            fail_msg("%s gave %.12s", cases[i].head, response.data);
        }
        assert_int_equal(strstr(response.data, "<canvas") != NULL, cases[i].status == 200);
    }
}

TEST(looking_changes_nothing_whatever_is_asked)
{
    static const char *const paths[] = {"/content",
                                        "/follies",
                                        "/goal?number=1",
                                        "/why?id=3",
                                        "/why?id=99999999999999999999999",
                                        "/entity?id=-1",
                                        "/creatures?goal=-1",
                                        "/creatures?goal=99999&skip=x",
                                        "/frame?&&x=-9&y=&width=1e9&height",
                                        "/frame?x=99999999999&width=99999999999&height=99999999999",
                                        "/frame?width=512&height=512&selected=3"};
    thorp_world *unseen = make_world();
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        assert_false(thorp_world_step(world, 500, &error) || thorp_world_step(unseen, 500, &error));
        thorp_json_destroy(get_json(paths[i]));
    }
    assert_int_equal(thorp_world_compare(world, unseen, &error), THORP_OK);
    thorp_world_destroy(unseen);
}

TEST(a_frame_holds_the_view_and_its_terrain)
{
    thorp_rect area = {10, 20, 90, 70};
    thorp_json *frame = get_json("/frame?x=10&y=20&width=90&height=70");
    int32_t count = thorp_world_view(world, area, NULL, 0, sizeof(thorp_entity));
    assert_true(count > 100);
    assert_int_equal(thorp_json_count(thorp_json_get(frame, "entities")), count);
    const char *digits = thorp_json_text(thorp_json_get(frame, "terrain"));
    for (int32_t i = 0; i < area.width * area.height; i++, digits += 2) {
        thorp_cell at = {area.x + i % area.width, area.y + i / area.width};
        assert_int_equal(strtol((char[]){digits[0], digits[1], 0}, NULL, 16),
                         thorp_world_terrain(world, at));
    }
    thorp_json_destroy(frame);
}

TEST(slow_idle_and_departed_visitors_hold_nothing_up)
{
    channel idle[20];
    char head[100];
    snprintf(head, sizeof head,
             "GET /frame?width=512&height=512 HTTP/1.1\r\nHost: localhost:%d\r\n\r\n", port);
    for (size_t i = 0; i < sizeof idle / sizeof *idle; i++) {
        idle[i] = dial();
        say(idle[i], i % 10 ? "GET" : head);
        serve();
    }
    channel departed = dial();
    say(departed, head);
    channel_close(departed);
    channel slow = dial();
    for (const char *c = head; *c; c++) {
        say(slow, (char[]){*c, 0});
        serve();
    }
    assert_int_equal(await_response(slow), 200);

    static char endless[20000];
    memset(endless, 'x', sizeof endless - 1);
    assert_int_equal(ask(endless), 431);
    for (size_t i = 0; i < sizeof idle / sizeof *idle; i++) {
        channel_close(idle[i]);
    }
}

TEST(a_port_that_cannot_be_had_is_named)
{
    thorp_inspector *second = NULL;
    assert_int_equal(thorp_inspector_serve(&second, world, port, &error), THORP_ERROR_FILE);
    assert_contains(error.message, "in use");
    assert_int_equal(thorp_inspector_serve(&second, world, 65536 + port, &error),
                     THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_inspector_serve(&second, NULL, 0, &error), THORP_ERROR_ARGUMENT);
    assert_null(second);

    assert_int_equal(get("/style.css"), 200);
    thorp_inspector_destroy(inspector);
    inspector = NULL;
    assert_int_equal(thorp_inspector_serve(&inspector, world, port, &error), THORP_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_listens_on_loopback_alone),
        SERVED_TEST(only_its_own_page_may_read_and_nothing_may_write),
        SERVED_TEST(looking_changes_nothing_whatever_is_asked),
        SERVED_TEST(a_frame_holds_the_view_and_its_terrain),
        SERVED_TEST(slow_idle_and_departed_visitors_hold_nothing_up),
        SERVED_TEST(a_port_that_cannot_be_had_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
