// Opens no device, so the game is silent.
#include "sound.h"

sound *sound_open(sound_report report, void *context)
{
    if (report) {
        report(context, "This build has no sound.");
    }
    return NULL;
}

void sound_close(sound *s)
{
    (void)s;
}

void sound_load(sound *s, const char *const *mods, int32_t count)
{
    (void)s, (void)mods, (void)count;
}

void sound_set_volumes(sound *s, sound_volumes volumes)
{
    (void)s, (void)volumes;
}

void sound_play(sound *s, const char *name)
{
    (void)s, (void)name;
}

void sound_note_events(sound *s, const thorp_world *world)
{
    (void)s, (void)world;
}

void sound_update(sound *s, const thorp_world *world, const sound_view *view)
{
    (void)s, (void)world, (void)view;
}
