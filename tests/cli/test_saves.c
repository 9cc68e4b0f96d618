// Saves and recordings through the program: nothing loses a town, and bad files are refused.
#include "cli/program.h"
#include "session/entry.h"
#include "thorp/save.h"

#define TOWN THORP_SOURCE_DIR "/tests/save/town.json"
#define RUN_TOWN "thorp run '" TOWN "' "

TEST(a_save_continues_the_same_compressed_or_not)
{
    uint64_t unbroken = digest_after(RUN_TOWN "--ticks 3000 --json");
    shell(0, RUN_TOWN "--ticks 1234 --save packed && " RUN_TOWN
                      "--ticks 1234 --save plain --no-compress");
    assert_memory_equal(file_text("plain"), "THORPSAV", 8);
    assert_int_equal(digest_after("thorp run --load packed --ticks 1766 --json"), unbroken);
    assert_int_equal(digest_after("cat plain | thorp run --load /dev/stdin --ticks 1766 --json"),
                     unbroken);
    shell(0, "thorp diff packed plain");
    assert_string_equal(file_text("out"), "");
}

TEST(diff_names_the_entity_and_field_and_dump_is_json)
{
    put_scenario("a.json", "");
    put_scenario("b.json", "\"commands\": [{\"do\": \"pause\", \"target\": \"old barn.1\"}],");
    shell(0, "thorp run a.json --ticks 1 --save a && thorp run b.json --ticks 1 --save b");
    shell(1, "thorp diff a b");
    assert_contains(file_text("out"), "building 4: building.paused: false != true\n");
    shell(1, "thorp diff a b --limit 1");
    assert_contains(file_text("err"), "more than 1 differences");
    shell(0, "thorp dump b");
    assert_int_equal(printed_number("tick"), 1);
    assert_contains(file_text("out"), "\"label\":{\"name\":\"old barn.1\",\"target\":4}");
    assert_contains(file_text("out"), "{\"id\":4,\"entity\":\"building\",");
    shell(0,
          "thorp run a.json --seed 18446744073709551615 --ticks 1 --save c >log && thorp dump c");
    assert_contains(file_text("out"), "\"seed\":\"18446744073709551615\"");
    refused("thorp diff a a.json", "not a Thorp save");
    refused("thorp dump missing", "missing");
}

TEST(what_a_mod_took_away_is_listed_and_dropped_only_on_request)
{
    put_file("amber.json", "{\"items\": [{\"name\": \"amber\"}]}");
    put_file("other.json", "{\"items\": [{\"name\": \"resin\"}]}");
    put_file("rename.json", "{\"renames\": {\"items\": {\"amber\": \"resin\"}}}");
    put_scenario(
        "s.json",
        "\"commands\": [{\"do\": \"add_stock\", \"at\": [1, 20], \"stock\": {\"amber\": 5}}],");
    shell(0, "thorp run s.json --mod amber.json --ticks 9 --save town && cp town before");
    shell(0, "rm amber.json && thorp run --load town --ticks 9 --audit --json");
    assert_contains(file_text("out"), "\"amber\":5");
    refused("thorp run --load town --mod other.json --save town", "would drop item \"amber\"");
    assert_contains(file_text("err"), "--drop-missing");
    shell(0, "cmp town before && thorp run --load town --mod other.json --mod rename.json --ticks "
             "9 --json");
    assert_contains(file_text("out"), "\"resin\":5");
    shell(0, "thorp run --load town --mod other.json --drop-missing --ticks 900 --audit");
    assert_contains(file_text("err"), "dropped item \"amber\"");
}

// strace kills the program as it enters each call that saving makes, one after another.
TEST(a_kill_at_any_step_of_a_save_leaves_a_whole_one)
{
    int status = 0;
    waitpid(start_shell("strace -o /dev/null true"), &status, 0);
    if (status != 0) {
        skip();
    }
    shell(0, RUN_TOWN "--ticks 10 --save old && " RUN_TOWN "--ticks 20 --save new");
    shell(0,
          "export ASAN_OPTIONS=detect_leaks=0; cp old town\n"
          "strace -o calls thorp run --load town --ticks 10 --save town >/dev/null 2>&1 || exit 3\n"
          "awk -F'(' '{ n = ++seen[$1] } /\\.tmp/ { on = 1 } on && /^[a-z]/ &&\n"
          "  !/^(brk|m[un]*map|madvise|mremap|clock|futex|sched_yield|exit)/ { print $1, n }' "
          "calls >steps\n"
          "while read -r call number; do cp old town\n"
          "  strace -o /dev/null -e inject=$call:signal=KILL:when=$number \\\n"
          "    thorp run --load town --ticks 10 --save town >/dev/null 2>&1 && exit 4\n"
          "  if cmp -s town old; then echo $call old; else cmp town new || exit 5; echo $call "
          "new; fi\n"
          "done <steps");
    assert_contains(file_text("out"), "write old\nfsync old\n");
    assert_contains(file_text("out"), "fsync new\n");
}

TEST(a_full_disk_leaves_the_previous_save_and_says_so)
{
    shell(0, RUN_TOWN "--ticks 10 --save town && cp town before");
    shell(2, "ulimit -f 4; thorp run --load town --ticks 10 --save town >/dev/null");
    assert_contains(file_text("err"), "cannot write \"town\": File too large");
    shell(0, "cmp town before && ! ls -A | grep tmp");
    shell(2, "thorp run --load town --ticks 10 --save /dev/full");
    assert_contains(file_text("err"), "No space left on device");
    refused("thorp run --load town --ticks 10 --record /dev/full", "No space left on device");
}

TEST(a_read_only_folder_leaves_the_previous_save_and_says_so)
{
    shell(0, "mkdir saves && " RUN_TOWN "--ticks 10 --save saves/town && cp saves/town before");
    // Root writes anywhere, unless it gives that right up.
    refused("chmod a-w saves; trap 'chmod u+w saves' EXIT\n"
            "[ $(id -u) != 0 ] || user='setpriv --bounding-set=-dac_override'\n"
            "$user thorp run --load saves/town --ticks 10 --save saves/town",
            "cannot write \"saves/town\": Permission denied");
    shell(0, "cmp saves/town before");
}

TEST(a_damaged_or_newer_save_is_refused_with_its_cause)
{
    shell(0,
          RUN_TOWN "--ticks 10 --save packed && " RUN_TOWN "--ticks 10 --save plain --no-compress");
    refused("head -c 2000 packed >cut; thorp run --load cut", "cut short");
    refused("head -c 2000 plain >cut; thorp run --load cut", "cut short");
    refused("cat packed packed >twice; thorp dump twice", "something follows its end");
    refused(
        "cp packed bad; printf '\\377\\377' | dd of=bad bs=1 seek=2000 conv=notrunc 2>/dev/null\n"
        "thorp run --load bad",
        "damaged");
    refused("cp plain new; printf '\\3' | dd of=new bs=1 seek=8 conv=notrunc 2>/dev/null\n"
            "thorp run --load new",
            "has format 3");
}

// Neither file takes room on the disk. These messages come from a look at the start alone.
TEST(an_oversized_file_is_refused_unread)
{
    shell(0, RUN_TOWN "--ticks 10 --save plain --no-compress");
    refused("truncate -s 900M zeroes; thorp run --load zeroes", "it is not a Thorp save");
    refused("truncate -s 900M plain; thorp run --load plain", "longer than its header says");
}

TEST(json_with_too_many_values_is_refused_by_name)
{
    refused("{ echo [; yes 0,0,0,0,0, | head -n 800001; } >m; thorp run --mod m",
            "has more than 3000000 values");
    refused("{ echo [; yes 0,0,0,0,0, | head -n 200001; } >m; thorp run --mod m",
            "a list from line 1 has more than 1000000 entries");
    refused("{ echo {; seq -f '\"%g\":0,' 200001; } >m; thorp run --mod m",
            "an object from line 1 has more than 200000 entries");
}

TEST(a_scenario_may_be_larger_than_a_mod)
{
    put_scenario("s.json", "\"expect\": {\"path\": \"population\", \"equals\": 2},");
    shell(1, "head -c 34000000 /dev/zero | tr '\\0' ' ' >>s.json; thorp run s.json --ticks 1");
    assert_contains(file_text("err"), "expected population to be 2");
    shell(0, "thorp check s.json");
    refused("thorp run --mod s.json", "33554432 bytes");
    refused("truncate -s 257M s.json; thorp run s.json", "268435456 bytes");
}

#ifdef THORP_WITH_ZSTD
// A frame of `blocks` times 128 KiB of one byte, which states no size.
static void put_bomb(const char *path, int blocks)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fwrite("\x28\xb5\x2f\xfd\x00\x38", 6, 1, file);
    for (int left = blocks; left > 0; left--) {
        fwrite(left > 1 ? "\x02\x00\x10x" : "\x03\x00\x10x", 4, 1, file);
    }
    assert_int_equal(fclose(file), 0);
}

TEST(a_compression_bomb_is_refused)
{
    put_bomb("small", 2);
    put_bomb("bomb", 100000);
    refused("thorp run --load small", "not a Thorp save");
    refused("thorp run --load bomb", "would decompress to more than the limit");
    shell(0, RUN_TOWN "--ticks 10 --save packed");
    assert_memory_equal(file_text("packed"), "\x28\xb5\x2f\xfd", 4);
}

TEST(a_save_of_vast_empty_land_is_small_and_is_no_bomb)
{
    size_t size = (size_t)100 << 20;
    thorp_bytes land = {.data = calloc(size + 1, 1), .size = size};
    assert_int_equal(thorp_save_compress(&land, NULL), THORP_OK);
    assert_in_range(land.size, 1, size / 32);
    assert_int_equal(thorp_save_decompress(&land, NULL), THORP_OK);
    assert_int_equal(land.size, size);
    thorp_bytes_free(&land);
}
#endif

#ifdef THORP_WITH_SESSION
TEST(a_recording_of_another_simulation_version_gives_its_end)
{
    shell(0, RUN_TOWN "--ticks 700 --record town.rec --save end");
    uint8_t header[RECORDING_HEADER_SIZE];
    recording_header_write(header, 999);
    FILE *file = fopen("town.rec", "r+b");
    assert_non_null(file);
    assert_int_equal(fwrite(header, sizeof header, 1, file), 1);
    assert_int_equal(fclose(file), 0);
    refused("thorp replay town.rec", "opens it at the ticks 0 700;");
    shell(0, "thorp replay town.rec --seek 700 --save reached && thorp diff end reached");
}

TEST(a_recording_of_the_stock_town_replays_in_a_fresh_process)
{
    uint64_t halfway = digest_after("thorp run --ticks 40001 --json");
    uint64_t end = digest_after("thorp run --ticks 50000 --record town.rec --json");
    assert_int_equal(digest_after("thorp replay town.rec --json"), end);
    assert_int_equal(digest_after("thorp replay town.rec --seek 40001 --save moment --json"),
                     halfway);
    assert_int_equal(digest_after("thorp run --load moment --ticks 9999 --json"), end);
    refused("thorp replay town.rec --seek 50001", "runs from tick 0 to 50000");
    refused("thorp replay town.rec --save town.rec", "would overwrite");
    refused("thorp run --load moment --record moment", "would overwrite");
    refused("thorp replay moment", "is a save, not a recording");
}

TEST(a_recording_that_a_kill_cut_short_plays_up_to_the_cut)
{
    shell(0, ": >town.rec; thorp run '" TOWN "' --years 900 --record town.rec --no-compress &\n"
             "while kill -0 $! && [ $(wc -c <town.rec) -lt 300000 ]; do sleep 0.01; done\n"
             "kill -9 $!; wait");
    uint64_t replayed = digest_after("thorp replay town.rec --json");
    assert_contains(file_text("err"), "was cut short");
    assert_true(printed_number("tick") > 0);
    char line[PATH_MAX];
    snprintf(line, sizeof line, "thorp run '%s' --ticks %d --json", TOWN,
             (int)printed_number("tick"));
    assert_int_equal(digest_after(line), replayed);
}
#endif

TEST(unknown_keys_are_in_neither_saves_nor_digests)
{
    put_file("odd.json",
             "{\"items\": [{\"later\": 1, \"name\": \"opal\", \"x-mine\": 2}],"
             "\"goals\": [{\"name\": \"Rest\", \"steps\": [{\"later\": 1, \"do\": "
             "\"wait\", \"hours\": 1}], \"selectors\": {\"later\": 1, \"priority\": \"LOWEST\", "
             "\"conditions\": {\"later\": 1, \"not\": []}}}]}");
    put_scenario("s.json", "\"commands\": [{\"tick\": 9, \"do\": \"pause\", "
                           "\"target\": \"old barn.1\"}],");
    const char *run = "thorp run s.json --mod odd.json --ticks 1 --no-compress --save town --json";
    uint64_t digest = digest_after(run);
    assert_contains(file_text("err"), "unknown key \"later\"");
    shell(0, "grep -q x-mine town && ! grep -q '\"later\"' town");
    shell(0, "sed -i 's/\"later\": 1, //g' odd.json");
    assert_true(digest == digest_after(run));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_save_continues_the_same_compressed_or_not),
        SCRATCH_TEST(diff_names_the_entity_and_field_and_dump_is_json),
        SCRATCH_TEST(what_a_mod_took_away_is_listed_and_dropped_only_on_request),
        SCRATCH_TEST(a_kill_at_any_step_of_a_save_leaves_a_whole_one),
        SCRATCH_TEST(a_full_disk_leaves_the_previous_save_and_says_so),
        SCRATCH_TEST(a_read_only_folder_leaves_the_previous_save_and_says_so),
        SCRATCH_TEST(a_damaged_or_newer_save_is_refused_with_its_cause),
        SCRATCH_TEST(an_oversized_file_is_refused_unread),
        SCRATCH_TEST(json_with_too_many_values_is_refused_by_name),
        SCRATCH_TEST(a_scenario_may_be_larger_than_a_mod),
#ifdef THORP_WITH_ZSTD
        SCRATCH_TEST(a_compression_bomb_is_refused),
        cmocka_unit_test(a_save_of_vast_empty_land_is_small_and_is_no_bomb),
#endif
#ifdef THORP_WITH_SESSION
        SCRATCH_TEST(a_recording_of_another_simulation_version_gives_its_end),
        SCRATCH_TEST(a_recording_of_the_stock_town_replays_in_a_fresh_process),
        SCRATCH_TEST(a_recording_that_a_kill_cut_short_plays_up_to_the_cut),
#endif
        SCRATCH_TEST(unknown_keys_are_in_neither_saves_nor_digests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
