// Each allocation of a small run fails in turn: the result is an error code, and nothing leaks.
#include "save/small_town.h"

#include <sys/wait.h>
#include <unistd.h>

#define TRY(call) (result = result == THORP_OK ? (call) : result)

static thorp_result free_after(thorp_result result, thorp_bytes *bytes)
{
    thorp_bytes_free(bytes);
    return result;
}

static thorp_result read_rules(const thorp_allocator *allocator, void *context)
{
    const thorp_bytes *save = context;
    thorp_rules *content = NULL;
    thorp_result result = thorp_rules_create(allocator, &content, NULL);
    TRY(thorp_rules_add_save(content, save->data, save->size, NULL));
    TRY(thorp_rules_finish(content, NULL));
    thorp_rules_destroy(content);
    return result;
}

static thorp_result run_town(const thorp_allocator *allocator, void *context)
{
    thorp_world_def def = *(thorp_world_def *)context;
    def.allocator = *allocator;
    thorp_world *w = NULL;
    thorp_result result = thorp_world_create(&def, &w, NULL);
    TRY(thorp_world_step(w, 600, NULL));
    TRY(thorp_world_command(w, "{\"do\":\"remove\",\"target\":\"barn\"}", NULL, NULL));
    TRY(thorp_world_command(w, "{\"do\":\"remove\",\"target\":\"ada\"}", NULL, NULL));
    TRY(thorp_world_set_chunk(w, "host", "bytes", 5, NULL));
    TRY(thorp_world_step(w, 600, NULL));
    thorp_world_destroy(w);
    return result;
}

static thorp_result load_and_look(const thorp_allocator *allocator, void *context)
{
    const thorp_bytes *save = context;
    thorp_world_def def = town_def(NULL);
    def.allocator = *allocator;
    thorp_world *w = NULL;
    thorp_bytes out = {0};
    thorp_result result = thorp_world_load(&def, save->data, save->size, &w, NULL);
    TRY(free_after(thorp_world_summary(w, &out, NULL), &out));
    TRY(free_after(thorp_world_report(w, &out, NULL), &out));
    TRY(free_after(thorp_world_chronicle(w, &out, NULL), &out));
    TRY(free_after(thorp_world_explain(w, thorp_world_find(w, "bo"), &out, NULL), &out));
    TRY(free_after(thorp_world_explain(w, thorp_world_find(w, "hut"), &out, NULL), &out));
    TRY(thorp_world_preview(w, "{\"do\":\"build\",\"type\":\"wall\",\"at\":[20,31]}", NULL));
    TRY(thorp_world_audit(w, NULL));
    thorp_world_destroy(w);
    return result;
}

static thorp_result read_saves(const thorp_allocator *allocator, void *context)
{
    const thorp_bytes *saves = context;
    thorp_bytes first = {saves[0].data, saves[0].size, *allocator};
    thorp_bytes out = {0};
    thorp_result result = THORP_OK;
    TRY(free_after(thorp_save_dump(allocator, first.data, first.size, &out, NULL), &out));
    TRY(free_after(thorp_save_diff(allocator, first.data, first.size, saves[1].data, saves[1].size,
                                   20, &out, NULL),
                   &out));
    TRY(free_after(thorp_save_chunk(allocator, first.data, first.size, "host", &out, NULL), &out));
    return result;
}

static thorp_result load_dropping(const thorp_allocator *allocator, void *context)
{
    const thorp_bytes *save = context;
    thorp_world_def def = town_def(NULL);
    def.allocator = *allocator;
    thorp_world *w = NULL;
    thorp_bytes dropped;
    thorp_result result =
        thorp_world_load_dropping(&def, save->data, save->size, &w, &dropped, NULL);
    thorp_world_destroy(w);
    return free_after(result, &dropped);
}

// A copy of the process is refused each request, which saves doing the work up to it again.
static void *forking_resize(void *context, void *block, size_t size)
{
    counting_memory *memory = context;
    if (size > 0 && memory->fail_at == 0) {
        pid_t copy = fork();
        int status = 0;
        if (copy == 0) {
            memory->fail_at = memory->requests + 1;
        } else if (copy < 0 || waitpid(copy, &status, 0) != copy || status != 0) {
            fail_msg("refusing request %d ended with status %d", memory->requests + 1, status);
        }
    }
    return counting_resize(context, block, size);
}

static void assert_survives(thorp_result (*work)(const thorp_allocator *, void *), void *context)
{
    counting_memory memory = {0};
    thorp_result result = work(&(thorp_allocator){forking_resize, &memory}, context);
    if (memory.fail_at > 0) {
        _exit(result != THORP_ERROR_MEMORY || memory.live_blocks != 0);
    }
    assert_int_equal(result, THORP_OK);
    assert_int_equal(memory.live_blocks, 0);
    assert_true(memory.requests > 5);
    print_message("%d allocations\n", memory.requests);
}

TEST(creating_commanding_and_stepping_survive)
{
    thorp_world_def def = town_def(NULL);
    assert_survives(run_town, &def);
}

TEST(generating_the_stock_town_survives)
{
    static const char scenario[] =
        "{\"map\": {\"generate\": 48}, \"wildlife\": true, \"buildings\":"
        " {\"id\": \"barn\", \"type\": \"barn\", \"at\": [20, 20]},"
        " \"creatures\": {\"id\": \"ada\", \"at\": [24, 29]}}";
    thorp_world_def def = town_def(NULL);
    def.scenario = scenario;
    def.scenario_size = sizeof scenario - 1;
    assert_survives(run_town, &def);
}

TEST(loading_looking_and_reading_saves_survive)
{
    thorp_world *w = town_at(NULL, 700);
    thorp_bytes earlier = save_of(w);
    step(w, 700);
    assert_ok(thorp_world_set_chunk(w, "host", "bytes", 5, &failure));
    thorp_bytes saves[] = {save_of(w), earlier};
    assert_survives(read_rules, saves);
    assert_survives(load_and_look, saves);
    assert_survives(read_saves, saves);
    thorp_bytes_free(&saves[0]);
    thorp_bytes_free(&saves[1]);
    thorp_world_destroy(w);
}

TEST(dropping_a_mod_survives)
{
    thorp_rules *modded = stock_with("{'buildings': [{'name': 'kiln'}]}");
    thorp_world *w = town_at(modded, 20);
    assert_ok(thorp_world_command(w, "{\"do\":\"place\",\"type\":\"kiln\",\"at\":[9,20]}", NULL,
                                  &failure));
    thorp_bytes save = save_of(w);
    assert_survives(load_dropping, &save);
    thorp_bytes_free(&save);
    thorp_world_destroy(w);
    thorp_rules_destroy(modded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_commanding_and_stepping_survive),
        cmocka_unit_test(generating_the_stock_town_survives),
        cmocka_unit_test(loading_looking_and_reading_saves_survive),
        cmocka_unit_test(dropping_a_mod_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
