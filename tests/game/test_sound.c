// What is heard where: panning, zoom, volumes, conditions, events and music.
#include "files/scratch.h"
#include "game/listening.h"
#include "sound/composer.h"

#define HUM "'seconds': 0.2, 'layers': {'tone': 200, 'length': 0.2, 'attack': 0.01}"

static const sound_view close_by = {.x = 32, .y = 32, .width = 30, .height = 20};

static listener *open_described(const char *descriptions)
{
    char *json = town_json("%s", descriptions);
    put_file("mod/sounds/all.sound", json);
    free(json);
    listener *l = listener_open("mod", NULL);
    assert_string_equal(l->reports, "");
    return l;
}

static town *open_field(const char *contents)
{
    return town_open(NULL, "{'map': {'size': [64, 64]}, %s}", contents);
}

// Once all fades and echoes have had their time.
static levels settled(listener *l, const town *t, sound_view view)
{
    mixer_clear(l->mixer);
    listen_to(l, t, &view, 2.5);
    return listen_to(l, t, &view, 0.6);
}

TEST(a_source_follows_the_camera_and_fades_with_distance_and_zoom)
{
    listener *l = open_described("{'creak': {'kinds': 'scarecrow', 'every': 0.2, " HUM "}}");
    town *t = open_field("'creatures': [{'kind': 'scarecrow', 'at': [32, 32]}]");
    levels middle = settled(l, t, (sound_view){32.5F, 32.5F, 30, 20, false});
    assert_true(middle.left > 0.1 && fabs(middle.left / middle.right - 1) < 0.2);
    levels on_the_right = settled(l, t, (sound_view){20, 32, 30, 20, false});
    assert_true(on_the_right.right > 1.7 * on_the_right.left);
    assert_true(on_the_right.right < middle.right);
    levels on_the_left = settled(l, t, (sound_view){45, 32, 30, 20, false});
    assert_true(on_the_left.left > 1.7 * on_the_left.right);
    levels from_above = settled(l, t, (sound_view){32, 32, 120, 80, false});
    assert_true(from_above.left > 0 && from_above.left < middle.left / 2);
    assert_true(settled(l, t, (sound_view){32, 32, 400, 300, false}).peak < 0.001);
    assert_true(settled(l, t, (sound_view){2, 2, 30, 20, false}).peak < 0.001);
    assert_true(settled(l, t, (sound_view){32, 32, 30, 20, true}).peak < 0.001);
    town_close(t);
    listener_close(l);
}

TEST(a_crowd_is_little_louder_than_a_few)
{
    listener *l = open_described("{'creak': {'kinds': 'scarecrow', 'every': 0.6, " HUM "}}");
    town *t = open_field("'creatures': [{'kind': 'scarecrow', 'at': [32, 32]}]");
    levels one = listen_to(l, t, &close_by, 5);
    for (int i = 0; i < 900; i++) {
        town_do(t, "{'do': 'spawn', 'kind': 'scarecrow', 'at': [%d, %d]}", 29 + i % 6, 29 + i % 7);
    }
    levels crowd = listen_to(l, t, &close_by, 5);
    assert_true(crowd.left > one.left && crowd.left < 2 * one.left);
    town_close(t);
    listener_close(l);
}

TEST(each_volume_governs_its_own_channel)
{
    static const char *const channels[] = {"ambient", "effects", "music"};
    for (int own = 0; own < 3; own++) {
        char text[200];
        snprintf(text, sizeof text, "{'hum': {'channel': '%s', 'every': 0.2, " HUM "}}",
                 channels[own]);
        listener *l = open_described(text);
        town *t = open_field("'start': {'hour': 8}");
        sound_volumes alone = {100, 100 * (own == 0), 100 * (own == 1), 100 * (own == 2)};
        mixer_set_volumes(l->mixer, alone);
        double full = listen_to(l, t, &close_by, 4).left;
        assert_true(full > 0.03);
        alone.master = 50;
        mixer_set_volumes(l->mixer, alone);
        listen_to(l, t, &close_by, 0.5);
        double half = listen_to(l, t, &close_by, 4).left;
        assert_true(half > full / 8 && half < full / 2);
        mixer_set_volumes(l->mixer, (sound_volumes){100, 100 - alone.ambient, 100 - alone.effects,
                                                    100 - alone.music});
        assert_true(settled(l, t, close_by).peak < 0.001);
        town_close(t);
        listener_close(l);
    }
}

TEST(a_loop_fades_in_and_out_with_its_condition)
{
    listener *l = open_described(
        "{'wind': {'channel': 'ambient', 'loop': true, 'when': {'night': true, 'season': [0, 1]},"
        " 'layers': {'tone': 100, 'length': 1.5, 'attack': 0.5, 'release': 0.5}}}");
    town *day = open_field("'start': {'month': 1, 'hour': 12}");
    town *night = open_field("'start': {'month': 1, 'hour': 1}");
    town *winter_night = open_field("'start': {'month': 10, 'hour': 1}");
    assert_true(listen_to(l, day, &close_by, 1).peak == 0);
    assert_true(listen_to(l, winter_night, &close_by, 1).peak == 0);
    levels rising = listen_to(l, night, &close_by, 3);
    assert_true(rising.left > 0.05 && rising.jump < 0.01);
    assert_true(listen_to(l, NULL, NULL, 5).jump < 0.01);
    assert_true(listen_to(l, NULL, NULL, 1).peak < 0.001);
    town_close(day);
    town_close(night);
    town_close(winter_night);
    listener_close(l);
}

TEST(water_is_heard_from_its_side)
{
    listener *l = open_described("{'lap': {'loop': true, 'terrain': 'water', " HUM "}}");
    town *t = town_open(
        NULL,
        "{'map': {'size': [99, 64], 'paint': [{'rect': [16, 0, 8, 64], 'terrain': 'water'}]}}");
    levels shore = settled(l, t, close_by);
    assert_true(shore.left > 0.02 && shore.left > 1.5 * shore.right);
    assert_true(settled(l, t, (sound_view){80, 32, 30, 20, false}).peak < 0.001);
    town_close(t);
    listener_close(l);
}

static double peak_of_fire(listener *l, town *t, const char *label)
{
    listen_to(l, t, &close_by, 2.5);
    town_do(t, "{'do': 'ignite', 'target': '%s'}", label);
    town_step(t, 1);
    director_note_events(l->director, t->world);
    return listen_to(l, t, &close_by, 0.3).peak;
}

#define HOUSES                                                                                     \
    "'buildings': [{'id': 'far', 'type': 'barn', 'at': [0, 0]},"                                   \
    " {'id': 'near', 'type': 'barn', 'at': [30, 30]},"                                             \
    " {'id': 'hut', 'type': 'wood_house', 'at': [40, 30]}]"

TEST(an_event_sounds_if_it_is_near_and_has_the_name)
{
    listener *l = open_described("{'bell': {'events': 'fire', 'named': 'barn', " HUM "}}");
    town *t = open_field(HOUSES);
    assert_true(peak_of_fire(l, t, "far") == 0);
    assert_true(peak_of_fire(l, t, "hut") == 0);
    assert_true(peak_of_fire(l, t, "near") > 0.1);
    town_close(t);
    listener_close(l);
}

TEST(news_is_heard_everywhere_but_not_twice_running)
{
    listener *l =
        open_described("{'bell': {'events': 'fire', 'everywhere': true, 'every': 4, " HUM "}}");
    town *t = open_field(HOUSES);
    assert_true(peak_of_fire(l, t, "far") > 0.1);
    assert_true(peak_of_fire(l, t, "near") < 0.001);
    assert_true(peak_of_fire(l, t, "hut") > 0.1);
    town_close(t);
    listener_close(l);
}

TEST(a_status_sounds_while_it_lasts)
{
    listener *l = open_described("{'roar': {'loop': true, 'status': 'burning', " HUM "}}");
    town *t = open_field(HOUSES);
    assert_true(settled(l, t, close_by).peak == 0);
    town_do(t, "{'do': 'ignite', 'target': 'near'}");
    assert_true(settled(l, t, close_by).left > 0.1);
    town_close(t);
    listener_close(l);
}

TEST(a_building_sounds_if_it_has_the_type_and_the_status)
{
    listener *l = open_described(
        "{'peal': {'loop': true, 'buildings': 'barn', 'status': 'in_service', " HUM "}}");
    town *t = open_field(HOUSES);
    town_do(t, "{'do': 'set_status', 'target': 'hut', 'status': 'in_service'}");
    assert_true(settled(l, t, close_by).peak == 0);
    town_do(t, "{'do': 'set_status', 'target': 'near', 'status': 'in_service'}");
    assert_true(settled(l, t, close_by).left > 0.1);
    town_close(t);
    listener_close(l);
}

TEST(a_worker_sounds_only_while_at_that_work)
{
    listener *l = open_described(
        "{'knock': {'loop': true, 'animations': 'hammer', 'professions': 'builder', " HUM "}}");
    town *t = open_field("'buildings': [{'type': 'stockpile', 'at': [24, 30],"
                         " 'stock': {'log': 50, 'stone': 50}}],"
                         " 'creatures': [{'id': 'ada', 'at': [30, 36], 'profession': 'builder'}]");
    town_do(t, "{'do': 'build', 'type': 'well', 'at': [32, 32]}");
    assert_true(settled(l, t, close_by).peak == 0);
    const char *doing = NULL;
    for (int tick = 0; tick < 2 * DAY && !(doing && strcmp(doing, "hammer") == 0); tick += 20) {
        town_step(t, 20);
        doing = town_entity(t, "ada").animation;
    }
    assert_true(settled(l, t, close_by).left > 0.1);
    town_close(t);
    listener_close(l);
}

static double peak_of_a_citizens_death(const char *descriptions)
{
    listener *l = open_described(descriptions);
    town *t = open_field("'creatures': [{'at': [32, 32], 'needs': {'FOOD': 0}}]");
    town_await(t, "death", (int64_t)3 * DAY);
    director_note_events(l->director, t->world);
    double peak = listen_to(l, t, &close_by, 0.3).peak;
    town_close(t);
    listener_close(l);
    return peak;
}

#define TOLL_FOR(kind)                                                                             \
    "{'toll': {'events': 'death', 'details': '" kind "', 'everywhere': true, " HUM "}}"

TEST(an_event_can_be_chosen_by_its_detail)
{
    assert_true(peak_of_a_citizens_death(TOLL_FOR("deer")) == 0);
    assert_true(peak_of_a_citizens_death(TOLL_FOR("citizen")) > 0.1);
}

TEST(too_many_sounds_do_not_clip_and_stopping_them_does_not_click)
{
    listener *l = open_described("{'hum': {'volume': 100, 'layers': {'tone': 110, 'length': 1}}}");
    for (int i = 0; i < 1000; i++) {
        director_play(l->director, "hum");
    }
    levels heard = listen_to(l, NULL, NULL, 0.34);
    assert_true(heard.peak > 0.8 && heard.peak < 0.9);
    int16_t before[2];
    int16_t after[2];
    mixer_render(l->mixer, before, 1);
    mixer_clear(l->mixer);
    mixer_render(l->mixer, after, 1);
    assert_true(abs(before[0]) > 3000 && abs(after[0] - before[0]) < 500);
    listener_close(l);
}

TEST(every_piece_keeps_to_its_scale_and_ends_on_its_key)
{
    static music_piece piece;
    sound_tune tune = {"lead", "backing", "bass", 60, 4, 2, {{0, 2, 4, 7, 9}, 5}, {{0}, 16}};
    float last_sum = 0;
    int different = 0;
    for (chance seed = 0; seed < 200; seed++) {
        chance dice = seed;
        for (int i = 0; i < 16; i++) {
            tune.chords.at[i] = (float)(1 + chance_below(&dice, 12));
        }
        composer_write(&tune, seed, &piece);
        assert_in_range(piece.count, 400, COMPOSER_MOST_NOTES);
        float sum = 0;
        for (int i = 0; i < piece.count; i++) {
            int above_key = ((int)piece.notes[i].semitones + 48 - 2) % 12;
            assert_true(01225 >> above_key & 1); // a bit for each note of the scale
            assert_true(i == 0 || piece.notes[i].time >= piece.notes[i - 1].time);
            sum += piece.notes[i].semitones;
        }
        assert_int_equal((int)piece.notes[piece.count - 1].semitones % 12, 2);
        different += sum != last_sum;
        last_sum = sum;
    }
    assert_true(different > 190);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_source_follows_the_camera_and_fades_with_distance_and_zoom),
        SCRATCH_TEST(a_crowd_is_little_louder_than_a_few),
        SCRATCH_TEST(each_volume_governs_its_own_channel),
        SCRATCH_TEST(a_loop_fades_in_and_out_with_its_condition),
        SCRATCH_TEST(water_is_heard_from_its_side),
        SCRATCH_TEST(an_event_sounds_if_it_is_near_and_has_the_name),
        SCRATCH_TEST(news_is_heard_everywhere_but_not_twice_running),
        SCRATCH_TEST(a_status_sounds_while_it_lasts),
        SCRATCH_TEST(a_building_sounds_if_it_has_the_type_and_the_status),
        SCRATCH_TEST(a_worker_sounds_only_while_at_that_work),
        SCRATCH_TEST(an_event_can_be_chosen_by_its_detail),
        SCRATCH_TEST(too_many_sounds_do_not_clip_and_stopping_them_does_not_click),
        cmocka_unit_test(every_piece_keeps_to_its_scale_and_ends_on_its_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
