// The stock sounds, mods' files whole and broken, and the device.
#include "files/scratch.h"
#include "game/listening.h"

#define CLICK "{\"click\": {\"seconds\": 0.5, \"layers\": {\"tone\": 500, \"decay\": 0.05}}}"

static void assert_clean(const bank_sound *s, const sound_clip *clip)
{
    int peak = 0;
    int jump = 0;
    double sum = 0;
    for (int32_t i = 1; i < clip->frames; i++) {
        peak = SDL_max(peak, abs(clip->samples[i]));
        jump = SDL_max(jump, abs(clip->samples[i] - clip->samples[i - 1]));
        sum += clip->samples[i];
    }
    int first = clip->samples[0];
    int last = clip->samples[clip->frames - 1];
    bool has_seam = s->recipe.loop ? abs(first - last) > jump : first != 0 || last != 0;
    if (peak < 29000 || peak >= INT16_MAX || has_seam || fabs(sum / clip->frames) > 330) {
        fail_msg("%s has peak %d, mean %g, and ends %d and %d", s->name, peak, sum / clip->frames,
                 first, last);
    }
}

TEST(the_stock_sounds_are_clean_and_name_stock_content)
{
    listener *l = listener_open(STOCK_MOD, NULL);
    town *t = town_open(NULL, "{'map': {'size': [64, 64]}, 'start': {'month': 4, 'hour': 12}}");
    bank_check_names(l->bank, t->rules, 0);
    assert_string_equal(l->reports, "");
    for (int32_t i = 0; i < l->bank->count; i++) {
        const bank_sound *s = l->bank->sounds[i];
        assert_true(s->take_count > 0 || s->recipe.tune.chords.count > 0);
        for (int32_t take = 0; take < s->take_count; take++) {
            assert_clean(s, &s->takes[take]);
        }
    }
    static const char *const asked_for[] = {"click", "open",   "close",
                                            "place", "refuse", "demolish"};
    for (size_t i = 0; i < SDL_arraysize(asked_for); i++) {
        assert_non_null(bank_playable(l->bank, asked_for[i]));
    }
    levels menu = listen_to(l, NULL, NULL, 6);
    assert_true(menu.left > 0.01 && menu.peak < 0.8);
    mixer_set_volumes(l->mixer, (sound_volumes){100, 100, 100, 0});
    listen_to(l, NULL, NULL, 3);
    levels meadow = listen_to(l, t, &(sound_view){32, 32, 40, 22, false}, 6);
    assert_true(meadow.left > 0.003 && meadow.peak < 0.8);
    town_close(t);
    listener_close(l);
}

// A second of 8-bit mono at 8 kHz, which is far from what the mixer uses.
static void put_wav(const char *path)
{
    static const char header[] =
        "RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0"
        "\1\0\x08\0data\x40\x1f\0\0";
    unsigned char bytes[44 + 8000];
    memcpy(bytes, header, sizeof header);
    for (int i = 0; i < 8000; i++) {
        bytes[44 + i] = (unsigned char)(128 + 100 * sin(i / 5.0));
    }
    put_file(path, "");
    assert_int_equal(thorp_file_write(path, bytes, sizeof bytes, NULL), THORP_OK);
}

TEST(a_recording_replaces_a_sound_or_adds_one)
{
    put_file("first/sounds/a.sound", CLICK);
    put_wav("my möd/sounds/click.WAV");
    put_wav("my möd/sounds/songs/my song.wav");
    put_file("my möd/sounds/a.sound",
             "\xef\xbb\xbf// Mine.\r\n{\"my song\": {\"channel\": \"music\"},}\r\n");
    listener *l = listener_open("first", "my möd");
    assert_string_equal(l->reports, "");
    assert_in_range(bank_playable(l->bank, "click")->takes[0].frames, 43000, 45000);
    assert_true(listen_to(l, NULL, NULL, 1.5).left > 0.1);
    listener_close(l);
}

TEST(misspelt_content_is_named)
{
    put_file("typos/sounds/a.sound", "{\"a\": {\"kinds\": [\"wolf\", \"wulf\"]},\n"
                                     " \"b\": {\"status\": \"burnin\"},\n"
                                     " \"c\": {\"when\": {\"temperature\": true}}}");
    listener *l = listener_open("typos", NULL);
    town *t = town_open(NULL, "{'map': {'size': [8, 8]}}");
    bank_check_names(l->bank, t->rules, 1);
    assert_string_equal(l->reports, "");
    bank_check_names(l->bank, t->rules, 0);
    assert_string_equal(
        l->reports, "typos/sounds/a.sound:1:26: error: there is no \"wulf\" in kinds\n"
                    "typos/sounds/a.sound:2:18: error: there is no \"burnin\" in statuses\n"
                    "typos/sounds/a.sound:3:32: error: there is no \"temperature\" in statuses\n");
    town_close(t);
    listener_close(l);
}

TEST(an_ogg_file_plays)
{
    listener *l = listener_open(THORP_SOURCE_DIR "/tests/game/ogg_mod", NULL);
    assert_string_equal(l->reports, "");
    director_play(l->director, "beep");
    assert_true(listen_to(l, NULL, NULL, 0.2).left > 0.05);
    listener_close(l);
}

TEST(a_broken_file_is_named_and_the_earlier_sound_stays)
{
    static const char *const cases[][3] = {
        {"click.wav", "RIFF and nothing more", "click.wav: error: this is no WAV or OGG file"},
        {"click.ogg", "OggS and nothing more", "click.ogg: error: this is no WAV or OGG file"},
        {"click.wav", "", "it is empty"},
        {"b.sound", "{\"click\": ", "b.sound:1:"},
        {"b.sound", "[]", "b.sound: error: expected an object"},
        {"b.sound", "{\"click\": 3}", "b.sound:1:11: error: expected an object"},
        {"b.sound", "{\"click\": {\"volum\": 1}}", "unknown key \"volum\""},
        {"b.sound", "{\"click\": {\"volume\": 1e99}}", "\"volume\" takes a number from 0 to 100"},
        {"b.sound", "{\"click\": {\"every\": [5, 1]}}", "[least, most]"},
        {"b.sound", "{\"click\": {\"events\": [1]}}", "a name in quotes"},
        {"b.sound", "{\"click\": {\"when\": {\"night\": \"yes\"}}}", "\"night\" takes a number"},
        {"b.sound", "{\"click\": {\"layers\": {\"decay\": 1}}}", "either \"tone\" or \"noise\""},
        {"b.sound", "{\"click\": {\"layers\": {\"tone\": 99}}}", "\"length\" or \"decay\""},
        {"b.sound", "{\"click\": {\"layers\": {\"tone\": 99, \"length\": 9, \"count\": 999}}}",
         "too long to make"},
        {"b.sound", "{\"song\": {\"tune\": {\"chords\": 1, \"lead\": \"oboe\"}}}",
         "sound \"oboe\""},
    };
    put_file("first/sounds/a.sound", CLICK);
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        char path[64];
        snprintf(path, sizeof path, "second/sounds/%s", cases[i][0]);
        put_file(path, cases[i][1]);
        listener *l = listener_open("first", "second");
        assert_contains(l->reports, cases[i][2]);
        assert_int_equal(bank_playable(l->bank, "click")->takes[0].frames, SOUND_RATE / 2);
        listener_close(l);
        remove(path);
    }
}

static void use_every_call(sound *s)
{
    sound_play(s, "click");
    sound_load(s, (const char *[]){STOCK_MOD, "no such mod"}, 2);
    sound_set_volumes(s, (sound_volumes){500, -5, 50, 50});
    sound_play(s, "no such sound");
    sound_note_events(s, NULL);
    sound_update(s, NULL, NULL);
    sound_load(s, (const char *[]){STOCK_MOD}, 1);
    sound_close(s);
}

TEST(no_device_is_no_error)
{
    listener l = {0};
    SDL_setenv("SDL_AUDIODRIVER", "none of that name", 1);
    sound *s = sound_open(keep_report, &l);
    assert_null(s);
    assert_contains(l.reports, "Playing without sound");
    use_every_call(s);
}

TEST(sounds_can_be_reloaded_and_closed_while_they_are_being_made)
{
    listener l = {0};
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    sound *s = sound_open(keep_report, &l);
    assert_non_null(s);
    use_every_call(s);
    assert_string_equal(l.reports, "");
}

static bool holds_sound(const char *path)
{
    thorp_bytes bytes = {0};
    thorp_file_read(path, THORP_MAX_CONTENT_FILE, &bytes, NULL);
    bool found = false;
    for (size_t i = 0; i < bytes.size; i++) {
        found |= bytes.data[i] != 0;
    }
    thorp_bytes_free(&bytes);
    return found;
}

TEST(a_sound_reaches_the_device)
{
    put_file("mod/sounds/a.sound", CLICK);
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", "heard.raw", 1);
    sound *s = sound_open(NULL, NULL);
    assert_non_null(s);
    sound_load(s, (const char *[]){"mod"}, 1);
    for (int tries = 0; tries < 6000 && !holds_sound("heard.raw"); tries++) {
        sound_update(s, NULL, NULL);
        sound_play(s, "click");
        SDL_Delay(10);
    }
    sound_close(s);
    assert_true(holds_sound("heard.raw"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stock_sounds_are_clean_and_name_stock_content),
        SCRATCH_TEST(a_recording_replaces_a_sound_or_adds_one),
        cmocka_unit_test(misspelt_content_is_named),
        cmocka_unit_test(an_ogg_file_plays),
        SCRATCH_TEST(a_broken_file_is_named_and_the_earlier_sound_stays),
        cmocka_unit_test(no_device_is_no_error),
        cmocka_unit_test(sounds_can_be_reloaded_and_closed_while_they_are_being_made),
        SCRATCH_TEST(a_sound_reaches_the_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
