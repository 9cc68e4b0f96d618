// Runs a scenario or continues a save with the core alone, and prints digests along the way. It is
// standard C, so that the same program runs on every platform.
#include "thorp/thorp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static thorp_error error;

static void check(thorp_result result)
{
    if (result != THORP_OK) {
        fprintf(stderr, "probe: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void check_file(bool done, const char *path)
{
    if (!done) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

static thorp_bytes read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    check_file(file && fseek(file, 0, SEEK_END) == 0, path);
    long size = ftell(file);
    check_file(size > 0 && fseek(file, 0, SEEK_SET) == 0, path);
    thorp_bytes bytes = {.data = calloc((size_t)size + 1, 1), .size = (size_t)size};
    check_file(bytes.data && fread(bytes.data, bytes.size, 1, file) == 1 && !fclose(file), path);
    return bytes;
}

static void write_save(const thorp_world *world, const char *path)
{
    thorp_bytes save;
    check(thorp_world_save(world, &save, &error));
    FILE *file = fopen(path, "wb");
    check_file(file && fwrite(save.data, save.size, 1, file) == 1 && !fclose(file), path);
    thorp_bytes_free(&save);
}

static void add_files(thorp_rules *rules, char **paths)
{
    check(thorp_rules_begin_mod(rules, "base", &error));
    for (; *paths; paths++) {
        thorp_bytes file = read_file(*paths);
        check(thorp_rules_add_file(rules, *paths, file.data, file.size, &error));
        thorp_bytes_free(&file);
    }
}

static void run_to(thorp_world *world, int64_t last_tick, int64_t interval)
{
    for (int64_t now; (now = thorp_world_tick(world)) < last_tick;) {
        int64_t next = now + interval - now % interval;
        check(thorp_world_step(world, (next < last_tick ? next : last_tick) - now, &error));
        if (next <= last_tick) {
            printf("%lld %016llx\n", (long long)next,
                   (unsigned long long)thorp_world_digest(world));
        }
    }
}

int main(int count, char **words)
{
    bool fresh = count > 7 && strcmp(words[1], "run") == 0;
    if (!fresh && (count != 5 || strcmp(words[1], "continue") != 0)) {
        fputs("Usage: probe run LAST_TICK INTERVAL SCENARIO SAVE_TICK SAVE CONTENT_FILE...\n"
              "       probe continue LAST_TICK INTERVAL SAVE\n",
              stderr);
        return 2;
    }
    int64_t last_tick = strtoll(words[2], NULL, 10);
    int64_t interval = strtoll(words[3], NULL, 10);
    interval = interval > 0 ? interval : last_tick;
    thorp_bytes start = read_file(words[4]);

    thorp_rules *rules;
    check(thorp_rules_create(NULL, &rules, &error));
    if (fresh) {
        add_files(rules, words + 7);
    } else {
        check(thorp_rules_add_save(rules, start.data, start.size, &error));
    }
    check(thorp_rules_finish(rules, &error));

    thorp_world *world;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    def.seed = 1;
    if (fresh) {
        def.scenario = start.data;
        def.scenario_size = start.size;
        def.scenario_path = words[4];
        check(thorp_world_create(&def, &world, &error));
        run_to(world, strtoll(words[5], NULL, 10), interval);
        write_save(world, words[6]);
    } else {
        check(thorp_world_load(&def, start.data, start.size, &world, &error));
    }
    run_to(world, last_tick, interval);
    check(thorp_world_audit(world, &error));

    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    thorp_bytes_free(&start);
    return EXIT_SUCCESS;
}
