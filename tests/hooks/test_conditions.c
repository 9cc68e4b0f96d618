// A plugin's condition can be asked at any time and on any thread, and leaves no trace.
#include "assembling.h"

#include <pthread.h>

enum {
    WORKERS = 3
};

static const char nap_goal[] =
    "{'name': 'Nap', 'steps': [{'do': 'wait', 'hours': 0.02}],"
    " 'selectors': [{'priority': 'JOB_URGENT', 'conditions': [{'type': 'DROWSY'}]}]}";

// Every way to write that there is.
#define GLOBAL "(global $g (mut i64) (i64.const 0))"
#define SCRIBBLE                                                                                   \
    COUNT_AT("0")                                                                                  \
    "(global.set $g (i64.add (global.get $g) (i64.const 1)))"                                      \
    "(i64.store offset=65520 (i32.const 8) (i64.const -1))"                                        \
    "(i32.store8 (i32.const 65535) (i32.const 3)) (i32.store16 (i32.const 9) (i32.const 3))"       \
    "(i64.store8 (i32.const 20) (i64.const 3)) (i64.store16 (i32.const 30) (i64.const 3))"         \
    "(i64.store32 (i32.const 40) (i64.const 3))"                                                   \
    "(memory.fill (i32.const 100) (i32.const 7) (i32.const 50))"                                   \
    "(memory.copy (i32.const 200) (i32.const 100) (i32.const 50))"                                 \
    "(call $read_town (i32.const 300) (i32.const 44))"
#define FIRST_TIME                                                                                 \
    "(i32.and (i32.eq (i32.load (i32.const 0)) (i32.const 1))"                                     \
    "(i64.eq (global.get $g) (i64.const 1)))"
#define READ_TOWN IMPORT("read_town", "(param i32 i32)")

// Asks for explanations all the time in one town and never in another.
static town *assert_asking_changes_nothing(const char *fields, const char *reason)
{
    town *asked = plugin_town(nap_goal, fields);
    town *left_alone = plugin_town(nap_goal, fields);
    for (int i = 0; i < 5; i++) {
        town_step(asked, 7);
        uint64_t before = thorp_world_digest(asked->world);
        assert_contains(town_why(asked, "ada"), reason);
        assert_true(thorp_world_digest(asked->world) == before);
    }
    town_step(left_alone, 35);
    assert_int_equal(thorp_world_compare(asked->world, left_alone->world, NULL), THORP_OK);
    assert_string_equal(town_text(asked, "plugins.trial/rule.state"), "running");
    town_close(asked);
    return left_alone;
}

TEST(what_a_condition_writes_is_undone)
{
    town *t = assert_asking_changes_nothing(
        READ_TOWN MEMORY GLOBAL CONDITION("DROWSY", SCRIBBLE FIRST_TIME), "Nap");
    assert_true(town_number(t, "time.Nap") > 20);
    town_close(t);
}

TEST(a_fault_in_a_condition_disables_the_plugin)
{
#define FAILING(body) READ_TOWN RANDOM COMMAND MEMORY GLOBAL CONDITION("DROWSY", SCRIBBLE body)
    static const char *const cases[][2] = {
        {FAILING("unreachable"), "in the condition DROWSY, it trapped"},
        {FAILING("(loop (br 0)) (i32.const 1)"), "out of fuel"},
        {FAILING("(i64.store (i32.const 65530) (i64.const 1)) (i32.const 1)"), "bad pointer"},
        {FAILING("(call $random (i32.const 9))"), "called random, which a condition may not"},
        {FAILING("(call $command (i32.const 9))"), "called command, which a condition may not"},
        {FAILING("(memory.grow (i32.const 1))"), "grew its memory"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        town *t = plugin_town(nap_goal, cases[i][0]);
        assert_true(town_await(t, "plugin_disabled", HOUR) < 9);
        assert_contains(town_text(t, "plugins.trial/rule.reason"), cases[i][1]);
        town_step(t, 9);
        assert_int_equal(town_number(t, "time.Nap"), 0);
        town_close(t);
    }
}

TEST(a_fault_that_only_why_meets_is_its_reason_and_no_more)
{
    // Ada lies down before the condition goes wrong, and then has nothing to ask.
    static const char long_nap[] =
        "[{'name': 'Rest', 'steps': [{'do': 'wait', 'hours': 9}],"
        "  'selectors': [{'priority': 'HIGHEST'}]},"
        " {'name': 'Nap', 'steps': [{'do': 'wait', 'hours': 1}],"
        "  'selectors': [{'priority': 'LOWEST', 'conditions': [{'type': 'DROWSY'}]}]}]";
    town *t = plugin_town(
        long_nap, MEMORY HOOK("tick", COUNT_AT("0")) CONDITION(
                      "DROWSY", "(loop (br_if 0 (i32.gt_u (i32.load (i32.const 0)) (i32.const 9))))"
                                "(i32.const 1)"));
    town_step(t, 20);
    uint64_t before = thorp_world_digest(t->world);
    assert_contains(town_why(t, "ada"),
                    "DROWSY of the plugin trial/rule failed: it ran out of fuel");
    assert_true(thorp_world_digest(t->world) == before);
    town_step(t, 5);
    assert_string_equal(town_text(t, "plugins.trial/rule.state"), "running");
    town_close(t);
}

TEST(no_condition_runs_before_on_start)
{
    town *t =
        plugin_town(nap_goal, MEMORY HOOK("start", COUNT_AT("0")) CONDITION(
                                  "DROWSY", "(i32.div_u (i32.const 1) (i32.load (i32.const 0)))"));
    assert_contains(town_why_goal(t, "ada", "Nap"), "trial/rule, which is not running");
    town_step(t, 20);
    assert_true(town_number(t, "time.Nap") > 10);
    town_close(t);
}

TEST(why_gives_the_plugins_own_reason)
{
    town *t = plugin_town(nap_goal, IMPORT("explain", "(param i32)") MEMORY
                          "(data (i32.const 0) 'the sun is up')" HOOK("hour", "unreachable")
                              CONDITION("DROWSY", "(call $explain (i32.const 0)) (i32.const 0)"));
    town_step(t, 5);
    assert_contains(town_why_goal(t, "ada", "Nap"), "the sun is up");
    town_step(t, HOUR);
    assert_contains(town_why_goal(t, "ada", "Nap"), "trial/rule, which is not running");
    town_close(t);
}

typedef struct share {
    thorp_task task;
    void *work;
    int32_t worker, count;
} share;

static void *do_share(void *given)
{
    const share *s = given;
    for (int32_t i = s->count - 1 - s->worker; i >= 0; i -= WORKERS) {
        s->task(s->work, i, s->worker);
    }
    return NULL;
}

static void run_on_threads(void *context, thorp_task task, void *work, int32_t count)
{
    pthread_t threads[WORKERS];
    share shares[WORKERS];
    ++*(int *)context;
    for (int32_t i = 0; i < WORKERS; i++) {
        shares[i] = (share){task, work, i, count};
        assert_int_equal(pthread_create(&threads[i], NULL, do_share, &shares[i]), 0);
    }
    for (int32_t i = 0; i < WORKERS; i++) {
        pthread_join(threads[i], NULL);
    }
}

// Steps a crowd on one thread, and its copy on several. Returns the first.
static town *compare_with_threads(town *t)
{
    for (int i = 0; i < 300; i++) {
        town_do(t, "{'do': 'spawn', 'at': [%d, %d]}", i % 20, 8 + i / 20);
    }
    int batches = 0;
    thorp_bytes save;
    thorp_world *threaded;
    thorp_world_def def = {sizeof def, t->rules, .tasks = {run_on_threads, &batches, WORKERS}};
    assert_int_equal(thorp_world_save(t->world, &save, NULL), THORP_OK);
    assert_int_equal(thorp_world_load(&def, save.data, save.size, &threaded, NULL), THORP_OK);
    for (int i = 0; i < 60; i++) {
        town_step(t, 1);
        assert_int_equal(thorp_world_step(threaded, 1, NULL), THORP_OK);
        assert_true(thorp_world_digest(t->world) == thorp_world_digest(threaded));
    }
    assert_true(batches > 0);
    thorp_world_destroy(threaded);
    thorp_bytes_free(&save);
    return t;
}

static town *assert_threads_change_nothing(const char *fields)
{
    return compare_with_threads(plugin_town(nap_goal, fields));
}

#ifdef THORP_WITH_LUA
TEST(threads_change_neither_a_scripts_answers_nor_its_fault)
{
    static const char *const scripts[] = {
        "thorp.condition('DROWSY', function(id) for _ = 1, id % 900 do local _ = {} end return id "
        "% 3 > 0 end)",
        "thorp.condition('DROWSY', function(id) return assert(id < 0x800, 'at ' .. id) end)"};
    for (size_t i = 0; i < 2; i++) {
        thorp_rules *rules = plugin_rules(nap_goal, NULL);
        assert_int_equal(
            thorp_rules_add_file(rules, "rule.lua", scripts[i], strlen(scripts[i]), NULL),
            THORP_OK);
        town *t = compare_with_threads(town_open_with(rules, 1, hamlet));
        assert_string_equal(town_text(t, "plugins.trial/rule.state"), i ? "disabled" : "running");
        assert_true(town_number(t, "time.Nap") > 0);
        town_close(t);
    }
}
#endif

#define LOW_BITS(mask) "(i32.and (i32.wrap_i64 (local.get $who)) (i32.const " mask "))"
#define COSTLY "(memory.fill (i32.const 400) (i32.const 0) (i32.const 65000))"

TEST(threads_change_no_answer)
{
    town *t = assert_threads_change_nothing(READ_TOWN MEMORY GLOBAL CONDITION(
        "DROWSY", SCRIBBLE COSTLY "(select " FIRST_TIME "(i32.const 0)" LOW_BITS("16") ")"));
    assert_true(town_number(t, "time.Nap") > 100 * 40);
    assert_string_equal(town_text(t, "plugins.trial/rule.state"), "running");
    town_close(t);
}

TEST(threads_change_neither_when_nor_why_a_condition_stops_its_plugin)
{
    // Those before the 128th have their nap. Threads begin with later ones, which fail otherwise.
    town *t = assert_threads_change_nothing(MEMORY CONDITION(
        "DROWSY",
        "(if " LOW_BITS("0x1000") "(unreachable))"
                                  "(loop (br_if 0 " LOW_BITS("0x800") ")) (i32.const 1)"));
    assert_contains(town_text(t, "plugins.trial/rule.reason"), "DROWSY, it ran out of fuel");
    assert_true(town_number(t, "time.Nap") > 0);
    town_close(t);
}

static char asked[1 << 16];

static bool note_subject(void *context, const thorp_world *world, thorp_id subject,
                         const thorp_json *parameters)
{
    (void)context, (void)world, (void)parameters;
    size_t length = strlen(asked);
    snprintf(asked + length, sizeof asked - length, " %u", (unsigned)subject);
    return subject % 5 == 0;
}

// Otherwise a fault or an empty reserve could come on one machine and not on another.
TEST(a_search_asks_the_same_conditions_after_a_load)
{
    thorp_rules *rules = plugin_rules("{'name': 'Chat', 'selectors': [{'priority': 'JOB_URGENT', "
                                      "'conditions': [{'type': 'ME'}]}],"
                                      " 'cooldown': 0.1, 'steps': [{'do': 'find_company', 'goal': "
                                      "'Listen', 'when': {'type': 'NOTED'}}]}",
                                      MEMORY CONDITION("ME", "(i32.eqz " LOW_BITS("0x70") ")"));
    thorp_condition_def noted = {sizeof noted, "NOTED", .holds = note_subject};
    assert_int_equal(thorp_rules_add_condition(rules, &noted, NULL), THORP_OK);
    town *t = town_open_with(rules, 1, hamlet);
    for (int i = 0; i < 60; i++) {
        town_do(t, "{'do': 'spawn', 'at': [%d, %d]}", 12 + i % 8, 12 + i / 8);
    }
    town_step(t, HOUR);
    thorp_world *copy;
    assert_int_equal(thorp_world_reload(t->world, t->rules, &copy, NULL), THORP_OK);
    asked[0] = '\0';
    town_step(t, HOUR);
    char *unbroken = strdup(asked);
    asked[0] = '\0';
    assert_int_equal(thorp_world_step(copy, HOUR, NULL), THORP_OK);
    assert_true(strlen(unbroken) > 200);
    assert_true(strcmp(unbroken, asked) == 0);
    free(unbroken);
    thorp_world_destroy(copy);
    town_close(t);
}

static const char *asks_condition(const thorp_world *world, const thorp_command_call *call)
{
    thorp_bytes why;
    assert_int_equal(thorp_world_explain(world, call->target, &why, NULL), THORP_OK);
    *(int *)call->context += strstr(why.data, "that DROWSY does not hold") != NULL;
    thorp_bytes_free(&why);
    return NULL;
}

// The check of a command can ask a condition of the plugin that is giving it.
TEST(a_condition_within_a_hook_leaves_the_hook_unharmed)
{
    thorp_rules *rules = plugin_rules(
        nap_goal, READ_TOWN COMMAND MEMORY GLOBAL
        "(data (i32.const 500) '{" Q "do" Q ":" Q "probe" Q "," Q "target" Q ":" Q "ada" Q
        "}')" CONDITION("DROWSY", SCRIBBLE "(i32.const 0)")
            HOOK("tick", "(i32.store (i32.const 0) (i32.const 41))"
                         "(if (i32.eqz (call $command (i32.const 500))) (unreachable))"
                         "(if (i32.ne (i32.load (i32.const 0)) (i32.const 41)) (unreachable))"));
    int answers = 0;
    thorp_command_def probe = {sizeof probe, "probe", &answers, .check = asks_condition};
    assert_int_equal(thorp_rules_add_command(rules, &probe, NULL), THORP_OK);
    town *t = town_open_with(rules, 1, hamlet);
    town_step(t, 5);
    assert_true(answers >= 5);
    assert_string_equal(town_text(t, "plugins.trial/rule.state"), "running");
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(what_a_condition_writes_is_undone),
        SCRATCH_TEST(a_fault_in_a_condition_disables_the_plugin),
        SCRATCH_TEST(a_fault_that_only_why_meets_is_its_reason_and_no_more),
        SCRATCH_TEST(no_condition_runs_before_on_start),
        SCRATCH_TEST(why_gives_the_plugins_own_reason),
#ifdef THORP_WITH_LUA
        SCRATCH_TEST(threads_change_neither_a_scripts_answers_nor_its_fault),
#endif
        SCRATCH_TEST(threads_change_no_answer),
        SCRATCH_TEST(threads_change_neither_when_nor_why_a_condition_stops_its_plugin),
        SCRATCH_TEST(a_search_asks_the_same_conditions_after_a_load),
        SCRATCH_TEST(a_condition_within_a_hook_leaves_the_hook_unharmed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
