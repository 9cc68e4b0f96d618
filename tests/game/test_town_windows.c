// The town's interface, used through its widgets: what it shows, and the commands that it gives.
#include "game/player.h"
#include "play/play_state.h"
#include "town/windows.h"

#include <thorp/files.h>
#include <thorp/save.h>

static const char *const hamlet =
    "{'start':{'month':2,'hour':9},'nomads':true,'map':{'paint':[{'rect':[0,0,64,3],'terrain':'"
    "water'}]},"
    "'buildings':[{'id':'barn','type':'barn','at':[20,20],'stock':{'berries':900}},"
    "{'id':'post','type':'trading_post','at':[20,3],'stock':{'wool':90}},"
    "{'id':'hall','type':'town_hall','at':[40,10]},{'id':'field','type':'field','at':[4,30]}],"
    "'creatures':[{'id':'ada','at':[30,30],'name':'Ada Fernlow','age':30,'sex':'female'},"
    "{'id':'bo','at':[31,30],'name':'Bo Fernlow','age':30,'joins':'partner','workplace':'post'},"
    "{'at':[32,30],'name':'Cy Fernlow','age':2,'sex':'male','joins':'child'}]}";

// The smallest screen, at half size to be quick.
static player *sit_at(town *t)
{
    return player_sit(t, 480, 270, 0.5F, false);
}

static player *sit_at_hamlet(const char *mod)
{
    return sit_at(town_open(mod, "%s", hamlet));
}

static void inspect(player *p, const char *label)
{
    hud_visit(p->hud, town_id(p->town, label));
    player_look(p);
}

static void a_preview_says_why_not_and_a_click_then_builds_nothing(void **state)
{
    (void)state;
    player *p = sit_at_hamlet(NULL);
    player_click(p, "bottom/homes");
    player_click(p, "shelf/buildings.wood_house");
    player_stroke(p, 22, 22, 22, 22);
    assert_sees(p, "A barn is in the way.");
    assert_int_equal(town_number(p->town, "building_counts.wood_house"), 0);
    player_key(p, KEY_ROTATE);
    player_stroke(p, 40, 40, 40, 40);
    thorp_entity site =
        hud_entity(p->hud, thorp_world_building_at(p->town->world, (thorp_cell){40, 40}));
    assert_int_equal(site.facing, THORP_WEST);
    assert_sees(p, "Sites wait for builders");
    assert_sees(p, "Sites lack 16 logs");
    assert_true(town_ui_close_top(p->hud));
    assert_false(town_ui_close_top(p->hud));
    player_leave(p);
}

static void a_click_on_a_citizen_says_why_and_leads_to_the_family(void **state)
{
    (void)state;
    player *p = sit_at_hamlet(NULL);
    p->sees_map = true;
    camera_set_scale(&p->camera, 32);
    camera_look_at(&p->camera, 30, 30);
    player_look(p);
    player_drag(p, player_cell(p, 30, 30), player_cell(p, 30, 30));
    p->sees_map = false;
    player_look(p);
    assert_sees(p, "Ada Fernlow");
    assert_sees(p, "Food 100");
    player_wait(p, 30);
    assert_sees(p, "No labouring needs doing");
    player_click(p, "inspector/tab.1");
    assert_sees(p, "Husband, 30");
    player_click(p, "inspector/link.Son");
    assert_sees(p, "Child, aged 2");
    player_click(p, "inspector/follow");
    assert_int_equal(p->camera.followed, p->hud->selected);
    player_leave(p);
}

static void a_death_is_announced_logged_and_explained(void **state)
{
    (void)state;
    player *p = sit_at(town_open(NULL, "{'start':{'month':4},'creatures':[{'at':[9,9],'name':"
                                       "'Ada %%s','age':30,'sex':'female','needs':{'FOOD':0}}]}"));
    player_wait(p, 25 * HOUR);
    assert_sees(p, "Nobody is left alive");
    assert_sees(p, "news.");
    player_key(p, KEY_LOG);
    player_click(p, "Ada %s died of starvation.");
    player_look(p);
    assert_sees(p, "Died of starvation");
    assert_sees(p, "she carries no food");
    player_leave(p);
}

static void several_events_alike_make_one_sentence(void **state)
{
    (void)state;
    player *p = sit_at_hamlet(NULL);
    assert_string_equal(hud_event_sentence(p->hud, "death", "cold", 0, 3),
                        "3 people died of cold.");
    assert_string_equal(hud_event_sentence(p->hud, "demolished", "barn", 0, 2),
                        "Demolished: Barn. (2 times)");
    player_leave(p);
}

static void a_wide_window_can_be_closed_beside_the_inspector(void **state)
{
    (void)state;
    player *p = sit_at_hamlet(NULL);
    player_key(p, KEY_SCHEDULE);
    inspect(p, "ada");
    player_click(p, "schedule/close");
    assert_int_equal(p->hud->window, WINDOW_NONE);
    player_leave(p);
}

static void a_translation_rewords_an_achievement(void **state)
{
    (void)state;
    player *p = player_sit(town_open(NULL, "%s", hamlet), 640, 360, 0.5F, false);
    player_click(p, "bottom/achievements");
    player_look(p);
    assert_sees(p, "See 30 years go by");
    assert_sees(p, "Reach 50 people.");
    player_leave(p);
}

static void windows_turn_clicks_into_commands(void **state)
{
    (void)state;
    player *p = sit_at_hamlet(NULL);
    town *t = p->town;
    player_key(p, KEY_PROFESSIONS);
    player_click(p, "hire.farmer.more");
    assert_int_equal(town_number(t, "head_counts.farmer"), 1);
    player_key(p, KEY_STOCKS);
    player_click(p, "limit.food.less");
    assert_int_equal(town_number(t, "limits.food"), 4500);
    player_click(p, "usual.food");
    assert_int_equal(town_number(t, "limits.food"), 4600);
    player_click(p, "set.berries");
    assert_int_equal(town_number(t, "limits.berries"), 1000);
    player_key(p, KEY_SCHEDULE);
    player_click(p, "schedule/SLEEP");
    assert_string_equal(town_text(t, "schedules.Working day.12.2"), "SLEEP");
    player_click(p, "schedule/usual");
    assert_int_equal(thorp_json_count(town_get(t, "schedules.Working day.12")), 2);
    player_key(p, KEY_SCHEDULE);
    inspect(p, "field");
    player_click(p, "inspector/staff.less");
    player_click(p, "inspector/prioritise");
    player_click(p, "inspector/pause");
    thorp_entity field = town_entity(t, "field");
    assert_true(field.staff == 1 && field.prioritised && field.paused);
    player_click(p, "bottom/priorities");
    player_click(p, "priorities/resume");
    assert_false(town_entity(t, "field").paused);
    player_key(p, KEY_SPEED_5);
    assert_int_equal(play_speed(p->def.play), 5);
    player_leave(p);
}

static void merchants_and_nomads_get_their_answers(void **state)
{
    (void)state;
    player *p = sit_at_hamlet(
        "{'patches':[{'section':'buildings','name':'trading_post','field':'trade','set':{'"
        "merchants':"
        "'grocer','every_hours':1}},{'section':'nomads','set':{'every_hours':1,'when':[]}}]}");
    player_wait(p, 3 * HOUR);
    player_click(p, "notice.merchant/open");
    player_look(p);
    player_click(p, "take.wheat.more");
    assert_false(player_sees(p, "trade/deal"));
    player_click(p, "trade/match");
    player_click(p, "trade/deal");
    assert_int_equal(town_number(p->town, "stock.wheat"), 5);
    assert_int_equal(town_number(p->town, "stock.wool"), 88);
    town_ui_close_top(p->hud);
    player_frame(p);
    player_click(p, "notice.nomads/open");
    player_click(p, "nomads/accept");
    assert_int_equal(town_number(p->town, "population"), 6);
    player_leave(p);
}

static void the_warning_of_a_wall_leads_to_it(void **state)
{
    (void)state;
    player *p = sit_at(
        town_open(NULL, "{'map':{'size':[128,128],'paint':[{'rect':[100,0,1,128],'terrain':'rock'},"
                        "{'rect':[100,20,1,1],'terrain':'ground'}]},'creatures':[{'at':[30,90]}],"
                        "'buildings':[{'type':'barn','at':[110,6],'stock':{'fish':300}}],"
                        "'commands':[{'do':'place','type':'wall','at':[100,20]}]}"));
    player_wait(p, 2 * HOUR);
    player_click(p, "notice.cut_off/open");
    player_look(p);
    SDL_Point wall = camera_to_screen(&p->camera, 100, 20);
    assert_true(SDL_PointInRect(&wall, &(SDL_Rect){160, 70, 160, 130}));
    player_leave(p);
}

static void a_refused_command_is_told_in_plain_words(void **state)
{
    (void)state;
    player *p = sit_at_hamlet(NULL);
    for (int i = 0; i < 2; i++) {
        hud_send(p->hud, "{\"do\":\"build\",\"type\":\"wood_house\",\"at\":[40,40]}");
    }
    player_look(p);
    assert_sees(p, "A wooden house is in the way.");
    player_leave(p);
}

static char last_sent[256];

static int32_t send_later(play *game, const char *command)
{
    SDL_strlcpy(last_sent, command, sizeof last_sent);
    return ++game->sent;
}

static void clicks_add_up_before_their_answers_and_a_refusal_undoes_them(void **state)
{
    (void)state;
    player *p = sit_at_hamlet(NULL);
    play_kind slow = *p->def.play->kind;
    slow.send = send_later;
    p->def.play->kind = &slow;
    player_key(p, KEY_PROFESSIONS);
    player_click(p, "hire.builder.more");
    player_click(p, "hire.builder.more");
    assert_non_null(strstr(last_sent, "\"count\":2"));
    play_add_answer(p->def.play, 1, 0, NULL);
    play_add_outcome(
        p->def.play, 2,
        &(thorp_event){.detail = "Cannot set_head_count: the host forbids it.",
                       .because = "{\"code\":\"text\",\"text\":\"the host forbids it\"}"});
    player_look(p);
    assert_sees(p, "The host forbids it.");
    player_click(p, "hire.builder.more");
    assert_non_null(strstr(last_sent, "\"count\":1"));
    player_leave(p);
}

static void a_recording_can_be_looked_into_but_not_changed(void **state)
{
    (void)state;
    player *p = sit_at_hamlet(NULL);
    uint64_t digest = thorp_world_digest(p->town->world);
    // Nothing here steps or destroys the replay: it only has to be there.
    p->def.play->replay = (thorp_replay *)p;
    player_look(p);
    assert_false(player_sees(p, "bottom/homes"));
    player_key(p, KEY_DEMOLISH);
    player_stroke(p, 22, 22, 22, 22);
    player_key(p, KEY_SCHEDULE);
    player_click(p, "schedule/SLEEP");
    player_key(p, KEY_PROFESSIONS);
    assert_false(player_sees(p, ".more"));
    inspect(p, "field");
    assert_sees(p, "What it waits for");
    assert_false(player_sees(p, "inspector/demolish"));
    assert_int_equal(p->def.play->sent, 0);
    assert_int_equal(thorp_world_digest(p->town->world), digest);
    p->def.play->replay = NULL;
    player_leave(p);
}

static void a_reloaded_mod_s_building_profession_item_and_need_appear(void **state)
{
    (void)state;
    player *p = sit_at_hamlet(NULL);
    inspect(p, "ada");
    thorp_rules *rules = town_rules(NULL);
    assert_int_equal(thorp_rules_add_path(rules, THORP_SOURCE_DIR "/examples/mods/thirst", NULL),
                     0);
    assert_int_equal(
        thorp_rules_add_path(rules, THORP_SOURCE_DIR "/examples/mods/mushroom_farm", NULL), 0);
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    assert_int_equal(play_reload(p->def.play, rules, NULL), THORP_OK);
    words_use(rules, "de");
    player_look(p);
    assert_sees(p, "Wasser ");
    player_click(p, "bottom/food");
    player_point(p, player_find(p, "shelf/buildings.mushroom_farm"));
    assert_sees(p, "Makes Austernpilze");
    player_click(p, "Pilzzucht");
    player_stroke(p, 40, 40, 40, 40);
    player_key(p, KEY_PROFESSIONS);
    assert_sees(p, "hire.mushroom_grower.more");
    player_leave(p);
}

static void open_everything(player *p)
{
    p->hud->guide_open = true;
    for (hud_window window = WINDOW_NONE + 1; window < WINDOW_COUNT; window++) {
        hud_toggle_window(p->hud, window);
        player_look(p);
        assert_sees(p, hud_windows[window].title);
    }
    for (int shelf = 0; shelf <= content_menu_count(p->hud->rules); shelf++) {
        player_key(p, KEY_BUILD);
    }
    for (int32_t kind = THORP_CREATURE; kind <= THORP_BUILDING; kind++) {
        hud_visit(p->hud, thorp_world_next(p->town->world, kind, 0));
        player_look(p);
        assert_sees(p, "inspector/locate");
    }
}

static void content_with_no_interface_or_a_muddled_one_still_plays(void **state)
{
    (void)state;
    static const char bare[] = "{\"kinds\":[{\"name\":\"ant\"}],\"terrain\":[{\"name\":\"soil\"}],"
                               "\"buildings\":[{\"name\":\"ant_hill\"}]}";
    thorp_rules *rules = NULL;
    assert_int_equal(thorp_rules_create(NULL, &rules, NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_file(rules, "ants.json", bare, strlen(bare), NULL), THORP_OK);
    player *p = sit_at(town_open_with(
        rules, 1, "{'creatures':[{'at':[1,1]}],'buildings':[{'type':'ant_hill','at':[4,4]}]}"));
    player_click(p, "bottom/other");
    assert_sees(p, "Ant hill");
    open_everything(p);
    player_leave(p);
    p = sit_at_hamlet("{'interface':{'top_bar':['nothing'],'seasons':['only']}}");
    open_everything(p);
    player_leave(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preview_says_why_not_and_a_click_then_builds_nothing),
        cmocka_unit_test(a_click_on_a_citizen_says_why_and_leads_to_the_family),
        cmocka_unit_test(a_death_is_announced_logged_and_explained),
        cmocka_unit_test(several_events_alike_make_one_sentence),
        cmocka_unit_test(a_wide_window_can_be_closed_beside_the_inspector),
        cmocka_unit_test(a_translation_rewords_an_achievement),
        cmocka_unit_test(windows_turn_clicks_into_commands),
        cmocka_unit_test(merchants_and_nomads_get_their_answers),
        cmocka_unit_test(the_warning_of_a_wall_leads_to_it),
        cmocka_unit_test(a_refused_command_is_told_in_plain_words),
        cmocka_unit_test(clicks_add_up_before_their_answers_and_a_refusal_undoes_them),
        cmocka_unit_test(a_recording_can_be_looked_into_but_not_changed),
        cmocka_unit_test(a_reloaded_mod_s_building_profession_item_and_need_appear),
        cmocka_unit_test(content_with_no_interface_or_a_muddled_one_still_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
