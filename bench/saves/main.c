// Times loading, digesting, saving and compressing one save, in CPU time.
// Usage: save_bench SAVE
#include "thorp/files.h"
#include "thorp/hooks.h"
#include "thorp/thorp.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    SLICES_TIMED = 100
};

static thorp_error error;

// Prints the time since the last call.
static void lap(const char *what, thorp_result result)
{
    static clock_t began;
    if (result != THORP_OK) {
        fprintf(stderr, "%s: %s\n", what, error.message);
        exit(EXIT_FAILURE);
    }
    printf("%-22s %6.0f ms\n", what, 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC);
    began = clock();
}

int main(int count, char **words)
{
    if (count != 2) {
        fputs("Usage: save_bench SAVE\n", stderr);
        return 2;
    }
    thorp_bytes save;
    thorp_rules *rules;
    thorp_world *world;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    lap("read and decompress", thorp_save_read(words[1], &save, &error));
    bool failed = thorp_rules_create(NULL, &rules, &error) ||
                  thorp_rules_enable_plugins(rules, &error) ||
                  thorp_rules_add_save(rules, save.data, save.size, &error) ||
                  thorp_rules_finish(rules, &error);
    lap("rules", failed ? error.code : THORP_OK);
    def.rules = rules;
    lap("load", thorp_world_load(&def, save.data, save.size, &world, &error));
    thorp_bytes_free(&save);

    uint64_t digest = thorp_world_digest(world);
    lap("digest", THORP_OK);
    for (uint64_t turn = 0; turn < SLICES_TIMED; turn++) {
        (void)thorp_world_digest_slice(world, turn);
    }
    lap("100 slices of a digest", THORP_OK);
    lap("save", thorp_world_save(world, &save, &error));
    size_t plain = save.size;
    lap("compress", thorp_save_compress(&save, &error));

    uint64_t slices = 1;
    for (uint64_t first = thorp_world_digest_slice(world, 0);
         thorp_world_digest_slice(world, slices) != first;) {
        slices++;
    }
    printf("%llu slices\n", (unsigned long long)slices);

    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    printf("%d people on %d x %d cells, digest %016llx: %zu bytes, %zu compressed\n",
           town.population, town.width, town.height, (unsigned long long)digest, plain, save.size);
    thorp_bytes_free(&save);
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    return EXIT_SUCCESS;
}
