// Prints the warnings that the game's forecast gives of a saved town without its steward, one a
// line. It stops once a death or a loss of workers is foretold.
#include "play/forecast.h"
#include "support/system.h"

#include <thorp/files.h>
#include <thorp/save.h>
#include <thorp/steward.h>

#include <stdio.h>
#include <stdlib.h>

static thorp_error error;

static void must(bool succeeded)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static bool has_death(const outlook *o)
{
    bool found = false;
    for (int i = 0; i < o->omen_count; i++) {
        found |= o->omens[i].is_death;
    }
    return found;
}

int main(int count, char **words)
{
    if (count != 2) {
        fputs("Usage: forecast_bench SAVE\n", stderr);
        return 2;
    }
    thorp_bytes save;
    thorp_rules *rules;
    thorp_world *world;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    must(thorp_save_read(words[1], &save, &error) == THORP_OK &&
         thorp_rules_create(NULL, &rules, &error) == THORP_OK &&
         thorp_rules_add_save(rules, save.data, save.size, &error) == THORP_OK &&
         thorp_rules_finish(rules, &error) == THORP_OK);
    def.rules = rules;
    must(thorp_world_load(&def, save.data, save.size, &world, &error) == THORP_OK &&
         thorp_steward_appoint(world, false, &error) == THORP_OK);
    thorp_bytes_free(&save);

    forecast *f = forecast_begin(world, &error);
    must(f != NULL);
    static outlook o;
    while (!o.is_over && !outlook_dwindles(&o) && !has_death(&o)) {
        SDL_Delay(10);
        forecast_read(f, &o);
    }
    error = o.trouble;
    must(o.trouble.code == THORP_OK);
    for (int i = 0; i < o.omen_count; i++) {
        printf("%s %s\n", o.omens[i].is_death ? "death" : "shortage", o.omens[i].name);
    }
    if (outlook_dwindles(&o)) {
        printf("workers %d to %d\n", o.after[0].adults, o.after[o.years].adults);
    }
    forecast_destroy(f);
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    return EXIT_SUCCESS;
}
