// A game that finds the stock content and uses the extensions. It is valid as C and as C++.
#include <thorp/files.h>
#include <thorp/steward.h>
#include <thorp/thorp.h>

#include <stdio.h>

int main(void)
{
    thorp_error error;
    thorp_bytes folder = {NULL, 0, {NULL, NULL}};
    thorp_bytes save = folder;
    thorp_rules *rules = NULL;
    thorp_world *world = NULL;
    bool failed =
        thorp_stock_content(NULL, &folder, &error) || thorp_rules_create(NULL, &rules, &error) ||
        thorp_rules_add_path(rules, folder.data, &error) || thorp_rules_finish(rules, &error);

    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    failed = failed || thorp_world_create(&def, &world, &error) ||
             thorp_steward_appoint(world, true, &error) || thorp_world_step(world, 600, &error) ||
             thorp_world_save(world, &save, &error) || thorp_save_compress(&save, &error);
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    thorp_bytes_free(&save);
    thorp_bytes_free(&folder);
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    return failed;
}
