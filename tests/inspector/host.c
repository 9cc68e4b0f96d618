// A game for the browser's test to look into. It prints the inspector's address and stands still.
// A line of input is a number of ticks to play, or a command, which one tick follows.
// "watch" looks for follies from then on.
// Usage: inspected_host [MOD_FOLDER] MOD_TEXT SCENARIO_TEXT
#define _POSIX_C_SOURCE 200809L
#include <thorp/files.h>
#include <thorp/inspector.h>
#include <thorp/thorp.h>

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static thorp_error error;

static void must(thorp_result result)
{
    if (result != THORP_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

int main(int count, char **words)
{
    thorp_bytes stock;
    thorp_rules *rules;
    thorp_world *world;
    thorp_world_def def;
    thorp_inspector *inspector = NULL;
    must(thorp_stock_content(words[0], &stock, &error));
    must(thorp_rules_create(NULL, &rules, &error));
    must(thorp_rules_add_path(rules, stock.data, &error));
    must(count > 3 ? thorp_rules_add_path(rules, words[1], &error) : THORP_OK);
    const char *mod = words[count - 2];
    must(thorp_rules_begin_mod(rules, "test", &error));
    must(thorp_rules_add_file(rules, "test.json", mod, strlen(mod), &error));
    must(thorp_rules_finish(rules, &error));
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    def.scenario = words[count - 1];
    def.scenario_size = strlen(def.scenario);
    must(thorp_world_create(&def, &world, &error));
    must(thorp_inspector_serve(&inspector, world, 0, &error));
    puts(thorp_inspector_address(inspector));
    fflush(stdout);
    setvbuf(stdin, NULL, _IONBF, 0);
    for (char line[1000];;) {
        if (poll(&(struct pollfd){.events = POLLIN}, 1, 16) > 0) {
            if (!fgets(line, sizeof line, stdin)) {
                break;
            }
            if (strcmp(line, "watch\n") == 0) {
                thorp_world_watch(world, true);
                continue;
            }
            bool is_command = line[0] == '{';
            must(is_command ? thorp_world_command(world, line, NULL, &error) : THORP_OK);
            must(thorp_world_step(world, is_command ? 1 : strtol(line, NULL, 10), &error));
        }
        must(thorp_inspector_serve(&inspector, world, 0, &error));
    }
    thorp_inspector_destroy(inspector);
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    thorp_bytes_free(&stock);
    return 0;
}
