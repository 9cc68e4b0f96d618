// Times the steward's turns in one saved town, in CPU time, with the commands that they give.
// Usage: steward_bench SAVE
#include "thorp/files.h"
#include "thorp/steward.h"
#include "thorp/thorp.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    TURNS = 20
};

static thorp_error error;
static int commands;

static void must(thorp_result result)
{
    if (result != THORP_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static thorp_result carry(void *world, const char *command, thorp_error *refusal)
{
    commands++;
    return thorp_world_command(world, command, NULL, refusal);
}

int main(int count, char **words)
{
    if (count != 2) {
        fputs("Usage: steward_bench SAVE\n", stderr);
        return 2;
    }
    thorp_bytes save;
    thorp_rules *rules;
    thorp_world *world;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    must(thorp_save_read(words[1], &save, &error));
    must(thorp_rules_create(NULL, &rules, &error));
    must(thorp_rules_add_save(rules, save.data, save.size, &error));
    must(thorp_rules_finish(rules, &error));
    def.rules = rules;
    must(thorp_world_load(&def, save.data, save.size, &world, &error));
    thorp_bytes_free(&save);

    double total = 0;
    double longest = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        int64_t ticks = thorp_steward_next_turn(world) - thorp_world_tick(world);
        must(thorp_world_step(world, ticks, &error));
        clock_t began = clock();
        must(thorp_steward_play(world, carry, world, &error));
        double spent = 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC;
        total += spent;
        longest = spent > longest ? spent : longest;
    }
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    printf("%d people, %d turns, %d commands: %.2f ms a turn, the longest %.2f ms\n",
           town.population, TURNS, commands, total / TURNS, longest);
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    return EXIT_SUCCESS;
}
