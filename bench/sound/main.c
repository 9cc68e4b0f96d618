// Plays half a minute of a save with the camera on one of its workplaces, and gives the CPU time
// that sound takes. RAW receives what is heard, as 16-bit stereo at 44.1 kHz.
// Usage: sound_bench MOD SAVE [RAW]
#include "sound/director.h"
#include "thorp/files.h"
#include "thorp/thorp.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    SECONDS = 30,
    FRAME_RATE = 60,
    SAMPLES = 2 * SOUND_RATE / FRAME_RATE,
};

// Milliseconds of CPU time since the last call.
static double lap(void)
{
    static clock_t began;
    clock_t before = began;
    began = clock();
    return 1000.0 * (double)(began - before) / CLOCKS_PER_SEC;
}

static void print_report(void *context, const char *message)
{
    fprintf(context, "%s\n", message);
}

static thorp_world *open_save(const char *path, thorp_rules **rules)
{
    thorp_error error;
    thorp_bytes save = {0};
    thorp_world *world = NULL;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    if (!thorp_save_read(path, &save, &error) && !thorp_rules_create(NULL, rules, &error) &&
        !thorp_rules_add_save(*rules, save.data, save.size, &error) &&
        !thorp_rules_finish(*rules, &error)) {
        def.rules = *rules;
        thorp_world_load(&def, save.data, save.size, &world, &error);
    }
    thorp_bytes_free(&save);
    if (!world) {
        print_report(stderr, error.message);
        exit(EXIT_FAILURE);
    }
    return world;
}

static sound_view view_of_work(const thorp_world *world)
{
    thorp_entity e = {0};
    thorp_id id = thorp_world_next(world, THORP_BUILDING, 0);
    while (thorp_world_entity(world, id, &e, sizeof e) && e.workers == 0) {
        id = thorp_world_next(world, THORP_BUILDING, id);
    }
    return (sound_view){(float)e.area.x, (float)e.area.y, 40, 22, false};
}

static void play(director *d, mixer *m, thorp_world *world, FILE *raw)
{
    sound_view view = view_of_work(world);
    double directing = 0;
    double mixing = 0;
    for (int frame = 0; frame < SECONDS * FRAME_RATE; frame++) {
        int16_t samples[SAMPLES];
        thorp_world_step(world, 1, NULL);
        lap();
        director_note_events(d, world);
        director_update(d, world, &view);
        directing += lap();
        mixer_render(m, samples, SAMPLES / 2);
        mixing += lap();
        if (raw) {
            fwrite(samples, sizeof samples, 1, raw);
        }
    }
    printf("listening %.2f ms a second\nmixing    %.2f ms a second\n", directing / SECONDS,
           mixing / SECONDS);
}

int main(int count, char **words)
{
    if (count != 3 && count != 4) {
        fputs("Usage: sound_bench MOD SAVE [RAW]\n", stderr);
        return 2;
    }
    FILE *raw = count == 4 ? fopen(words[3], "wb") : NULL;
    if (count == 4 && !raw) {
        perror(words[3]);
        return 2;
    }
    thorp_rules *rules = NULL;
    thorp_world *world = open_save(words[2], &rules);
    lap();
    sound_bank *bank = bank_load((const char *[]){words[1]}, 1, print_report, stderr);
    printf("reading   %.1f ms\n", lap());
    while (!bank_collect(bank)) {
        SDL_Delay(10);
    }
    printf("making    %.0f ms\n", lap());
    mixer *m = mixer_create();
    mixer_set_volumes(m, (sound_volumes){100, 100, 100, 100});
    director *d = director_create(bank, m, 1);
    play(d, m, world, raw);
    director_destroy(d);
    mixer_destroy(m);
    bank_destroy(bank);
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    return raw && fclose(raw) != 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
