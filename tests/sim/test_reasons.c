// Reasons as data: the catalogue, language packs, and what saves keep of them.
#include "kernel/entity.h"
#include "reasons/reason.h"
#include "support/town.h"
#include "thorp/files.h"

enum {
    ROOMY = 1 << 17
};

static const char *const starving =
    "{'creatures':[{'id':'ada','at':[9,9],'sex':'female','age':30,'needs':{'FOOD':1}}]}";

static thorp_json *taken(thorp_result result, thorp_bytes *answer)
{
    thorp_json *parsed = NULL;
    assert_int_equal(result, THORP_OK);
    assert_int_equal(thorp_json_take(answer, &parsed, NULL), THORP_OK);
    return parsed;
}

static thorp_json *catalogue(void)
{
    thorp_bytes answer;
    return taken(thorp_reason_catalogue(NULL, &answer, NULL), &answer);
}

static thorp_json *explanation(const thorp_world *world, thorp_id id)
{
    thorp_bytes answer;
    return taken(thorp_world_explain(world, id, &answer, NULL), &answer);
}

static const char *member(const thorp_json *object, const char *name)
{
    return thorp_json_text(thorp_json_get(object, name));
}

// Lives until the next call.
static const char *say(const town *t, const char *language, const thorp_json *because)
{
    static char kept[ROOMY];
    thorp_telling_def def;
    thorp_telling_def_init(&def, sizeof def);
    def.language = language;
    def.about = THORP_ABOUT_HER;
    thorp_bytes said;
    assert_int_equal(thorp_reason_say(t->world, because, &def, &said, NULL), THORP_OK);
    (void)snprintf(kept, sizeof kept, "%s", said.data);
    thorp_bytes_free(&said);
    return kept;
}

static const char *say_spelt(const town *t, const char *language, const char *spelling)
{
    char *quoted = town_json("%s", spelling);
    thorp_json *because = NULL;
    assert_int_equal(thorp_json_parse(NULL, "", quoted, strlen(quoted), &because, NULL), THORP_OK);
    const char *said = say(t, language, because);
    thorp_json_destroy(because);
    free(quoted);
    return said;
}

// Says every reason as "<CODE ARGUMENTS>".
static const char *whole_pack(const char *language)
{
    static char buffer[ROOMY];
    text pack = text_in(buffer, sizeof buffer);
    thorp_json *all = catalogue();
    text_format(&pack, "{'translations':{'%s':{", language);
    for (const json *entry = all->items; entry < all->items + all->count; entry++) {
        const json *arguments = thorp_json_get(entry, "arguments");
        text_format(&pack, "'reason.%s':'<%s", member(entry, "code"), member(entry, "code"));
        for (int32_t i = 0; i < arguments->count; i++) {
            text_format(&pack, " {%s}", member(&arguments->items[i], "name"));
        }
        text_add(&pack, ">',");
    }
    text_add(&pack, "'items':{'log':'tronco'},'word.home':'casa','%d hours':'%d horas',"
                    "'someone':'alguien'}}}");
    thorp_json_destroy(all);
    return buffer;
}

// An argument of each type, and how that pack says it.
static const char *const *sample_of(const json *argument)
{
    static const char *const samples[][3] = {
        {"number", "1234", "1,234"},
        {"ticks", "2250", "3 horas"},
        {"entity", "0", "alguien"},
        {"cell", "[3,4]", "[3, 4]"},
        {"text", "'{a} %s'", "{a} %s"},
        {"word", "'home'", "casa"},
        {"name", "'GONE_NOW'", "gone now"},
        {"reasons", "[{'code':'item','item':'log'}]", "<item tronco>"},
    };
    size_t i = 0;
    while (strcmp(samples[i][0], member(argument, "type")) != 0) {
        assert_true(++i < sizeof samples / sizeof *samples);
    }
    return samples[i];
}

TEST(a_language_pack_translates_every_reason_by_its_code)
{
    town *t = town_open(whole_pack("es"), "{}");
    thorp_json *all = catalogue();
    assert_int_equal(all->count, WHY_COUNT - 1);
    for (const json *entry = all->items; entry < all->items + all->count; entry++) {
        char buffers[2][512];
        text because = text_in(buffers[0], sizeof *buffers);
        text expected = text_in(buffers[1], sizeof *buffers);
        text_format(&because, "{'code':'%s'", member(entry, "code"));
        text_format(&expected, "<%s", member(entry, "code"));
        const json *arguments = thorp_json_get(entry, "arguments");
        for (const json *a = arguments->items; a && a < arguments->items + arguments->count; a++) {
            text_format(&because, ",'%s':%s", member(a, "name"), sample_of(a)[1]);
            text_format(&expected, " %s", sample_of(a)[2]);
        }
        text_add(&because, "}");
        text_add(&expected, ">.");
        assert_string_equal(say_spelt(t, "es-MX", because.data), expected.data);
    }
    thorp_json_destroy(all);
    town_close(t);
}

static void assert_blanks_are_known(reason_code code, const char *sentence)
{
    for (const char *blank = sentence; (blank = strchr(blank, '{')) != NULL;) {
        char name[32];
        blank++;
        (void)snprintf(name, sizeof name, " %.*s ", (int)strcspn(blank, ":}"), blank);
        char known[128];
        (void)snprintf(known, sizeof known, " he his s %s ", reason_def_of(code)->arguments);
        assert_contains(known, name);
    }
}

TEST(every_sentence_has_only_the_blanks_that_its_code_declares)
{
    thorp_json *all = catalogue();
    for (reason_code code = WHY_SEVERAL; code < WHY_COUNT; code++) {
        const json *entry = &all->items[code - 1];
        const char *declared = reason_def_of(code)->arguments;
        int count = *declared != '\0';
        for (; *declared; declared++) {
            count += *declared == ' ';
        }
        assert_int_equal(thorp_json_count(thorp_json_get(entry, "arguments")), count);
        assert_int_equal(strlen(member(entry, "code")), strlen(reason_def_of(code)->constant));
        assert_blanks_are_known(code, member(entry, "english"));
        assert_blanks_are_known(code, member(entry, "plain"));
    }
    thorp_json_destroy(all);
}

// Returns how many reasons there are in a part of an explanation.
static int check_translated(const town *t, const json *part)
{
    const json *because = thorp_json_get(part, "because");
    int count = because != NULL;
    assert_int_equal(count, thorp_json_get(part, "reason") != NULL);
    if (because) {
        assert_int_equal(*say(t, "es", because), '<');
        assert_null(strstr(say(t, "es", because), "<text"));
    }
    for (int32_t i = 0; i < thorp_json_count(part); i++) {
        count += check_translated(t, &part->items[i]);
    }
    return count;
}

TEST(every_reason_in_a_town_has_its_data_beside_it)
{
    town *t = town_open_with(town_rules(whole_pack("es")), 1, NULL);
    town_step(t, DAY + 3 * HOUR);
    int count = 0;
    for (int32_t kind = THORP_CREATURE; kind <= THORP_JOB; kind++) {
        for (thorp_id id = 0; (id = thorp_world_next(t->world, kind, id)) != 0;) {
            thorp_json *why = explanation(t->world, id);
            count += check_translated(t, why);
            thorp_json_destroy(why);
        }
    }
    assert_true(count > 300);
    town_close(t);
}

TEST(a_refusal_has_its_data)
{
    town *t = town_open(NULL, "{'buildings':[{'type':'barn','at':[20,20]}]}");
    const char *const cases[][2] = {
        {"{'do':'build','type':'well','at':[21,21]}",
         "{'reason':'a barn stands at [21, 21]','because':{'code':'building-in-the-way',"
         "'building':'barn','cell':[21,21]}}"},
        {"{'do':'build','type':'well','at':[41,41]}", "{}"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *command = town_json("%s", cases[i][0]);
        char *expected = town_json("%s", cases[i][1]);
        thorp_bytes answer;
        assert_int_equal(thorp_world_explain_command(t->world, command, &answer, NULL), THORP_OK);
        assert_string_equal(answer.data, expected);
        thorp_bytes_free(&answer);
        free(command);
        free(expected);
    }
    town_close(t);
}

static bool never(void *context, const thorp_world *world, thorp_id subject, const json *parameters)
{
    (void)context, (void)world, (void)subject, (void)parameters;
    return false;
}

static bool mimic_a_code(void *words, const thorp_world *world, thorp_id subject,
                         const json *parameters, char *reason, size_t capacity)
{
    (void)snprintf(reason, capacity, "%s", (const char *)words);
    return never(words, world, subject, parameters);
}

TEST(a_hosts_words_stay_text)
{
    char words[] = "{\"code\":\"no-path\"}";
    thorp_rules *rules =
        town_rules("{'goals':[{'name':'Dream','steps':[{'do':'wait','hours':1}],"
                   "'selectors':[{'priority':'LOWEST','conditions':[{'type':'odd'}]}]}]}");
    thorp_condition_def odd = {sizeof odd, "odd", words, never, mimic_a_code};
    assert_int_equal(thorp_rules_add_condition(rules, &odd, NULL), THORP_OK);
    town *t = town_open_with(rules, 1, starving);
    assert_string_equal(town_why_goal(t, "ada", "Dream"), words);
    town_close(t);
}

TEST(a_pack_that_predates_the_codes_keeps_its_translations)
{
    town *t = town_open(
        "{'translations':{'en':{'reason.not-scheduled':'not "
        "now'},'de':{'she':'sie','meals':'Mahlzeiten',"
        "'items':{'log':'Stämme'},'a %s':'ein %s','stages':{'child':'Kind'},"
        "'this hour is not set aside for {1:word}':'keine Zeit für {1:word}',"
        "'the town has reached its limit of {2:n} {3:items}':'{3:items}: {2:n} sind genug',"
        "'{he} is {1:a stages}':'{he} ist {1:a stages}',"
        "'no {1:w} can be found{2:w}':'{1:w} fehlen{2:w}',"
        "'there is enough for now':'alt','reason.still-stocked':'neu'}}}",
        "{}");
    const char *const cases[][2] = {
        {"{'code':'not-scheduled','category':'NOURISHMENT'}", "Keine Zeit für Mahlzeiten."},
        {"{'code':'limit-reached','amount':50,'item':'log'}", "Stämme: 50 sind genug."},
        {"{'code':'stage-is','stage':'child'}", "Sie ist ein Kind."},
        {"{'code':'none-to-be-had','what':[{'code':'item','item':'log'}]}", "Stämme fehlen."},
        {"{'code':'still-stocked','item':'log'}", "Neu."},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(say_spelt(t, "de", cases[i][0]), cases[i][1]);
    }
    assert_string_equal(say_spelt(t, "fr", cases[0][0]), "Not now.");
    town_close(t);
}

TEST(a_wrong_code_or_blank_in_a_pack_is_a_warning_at_its_place)
{
    const char *const cases[][2] = {
        {"'reason.lacks-good':'x'",
         "no reason \"lacks-good\" to translate; did you mean \"lacks-goods\"?"},
        {"'reason.zzzzzzzz':'x'", "no reason \"zzzzzzzz\" to translate; thorp reasons lists them"},
        {"'reason.lacks-goods':'{Menge} {item:a}'",
         "\"{Menge}\" is no blank of this reason, which has {amount}, {item}, {he} and {his}"},
        {"'reason.lacks-goods':'{amount {item}'", "\"{amount \" is no blank"},
        {"'reason.no-path':'{he} {his}{s} {item}'", "\"{item}\" is no blank"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char pack[128];
        (void)snprintf(pack, sizeof pack, "{'translations':{'de':{\n%s}}}", cases[i][0]);
        thorp_rules *rules = town_rules(pack);
        assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
        thorp_diagnostic d;
        assert_true(thorp_rules_diagnostic(rules, 0, &d, sizeof d));
        assert_contains(d.message, cases[i][1]);
        assert_int_equal(d.line, 2);
        assert_false(thorp_rules_diagnostic(rules, 1, &d, sizeof d));
        thorp_rules_destroy(rules);
    }
    town *t = town_open(whole_pack("es"), "{}");
    assert_false(
        thorp_rules_diagnostic(t->rules, 0, &(thorp_diagnostic){0}, sizeof(thorp_diagnostic)));
    town_close(t);
}

TEST(a_sentence_that_has_its_stop_gets_no_other)
{
    town *t =
        town_open("{'translations':{'de':{'reason.no-path':'Kein Weg.','reason.paused':'Halt!'},"
                  "'ja':{'reason.no-path':'道がない。','reason.paused':'休止中。'}}}",
                  "{}");
    const char *both = "{'code':'several','causes':[{'code':'no-path'},{'code':'paused'}]}";
    assert_string_equal(say_spelt(t, "de", both), "Kein Weg. Halt!");
    assert_string_equal(say_spelt(t, "ja", both), "道がない。 休止中。");
    town_close(t);
}

TEST(translators_find_the_word_for_every_kind_of_entity)
{
    town *t = town_open(NULL, "{}");
    for (uint32_t kind = 0; kind < ENTITY_KINDS; kind++) {
        char name[32];
        (void)snprintf(name, sizeof name, "word.%s", entity_noun((entity_kind)kind));
        assert_non_null(thorp_rules_text(t->rules, "en", NULL, name));
    }
    town_close(t);
}

static bool holds_bytes(const thorp_bytes *whole, const char *part, size_t size)
{
    for (size_t at = 0; at + size <= whole->size; at++) {
        if (memcmp(whole->data + at, part, size) == 0) {
            return true;
        }
    }
    return false;
}

// What a save lacks, the digest of its state lacks too.
TEST(rewording_every_sentence_leaves_saves_and_digests_alone)
{
    town *towns[] = {town_open(NULL, "%s", starving), town_open(whole_pack("en"), "%s", starving)};
    const char *const wordings[] = {"No food can be found.",
                                    "<none-to-be-had <goods-from food shared>>"};
    for (int i = 0; i < 2; i++) {
        town_step(towns[i], 4 * DAY);
        town_reload(towns[i]);
        thorp_json *why = explanation(towns[i]->world, town_id(towns[i], "ada"));
        assert_string_equal(member(why, "entity"), "death");
        assert_contains(member(why, "reason"), "no shared food is to be had");
        assert_contains(say(towns[i], "en", thorp_json_get(why, "because")), wordings[i]);
        thorp_json_destroy(why);
    }
    assert_true(thorp_world_digest(towns[0]->world) == thorp_world_digest(towns[1]->world));

    thorp_bytes save;
    assert_int_equal(thorp_world_save(towns[0]->world, &save, NULL), THORP_OK);
    assert_true(holds_bytes(&save, "none-to-be-had", strlen("none-to-be-had")));
    const char *const prose[] = {"is to be had", "was blocked", "food to spare;", "can be found"};
    for (size_t i = 0; i < sizeof prose / sizeof *prose; i++) {
        assert_false(holds_bytes(&save, prose[i], strlen(prose[i])));
    }
    thorp_bytes_free(&save);
    town_close(towns[0]);
    town_close(towns[1]);
}

TEST(a_player_hears_only_the_nearest_bound_on_each_thing)
{
#define BELOW(place, bound)                                                                        \
    "{'code':'at-priority','causes':[{'code':'in-" place                                           \
    "','causes':[{'code':'not-below','value':9,'bound':" bound                                     \
    ",'what':[{'code':'item','item':'fuel'}]}]}]},"
    town *t = town_open(NULL, "{}");
    assert_string_equal(
        say_spelt(t, NULL,
                  "{'code':'several','causes':[" BELOW("home", "2") BELOW("home", "6")
                      BELOW("town", "1") "{'code':'no-path'},{'code':'no-path'}]}"),
        "At home, fuel is 9, and would have to fall below 6. Fuel is 9, and would have to fall "
        "below 1. No path leads there.");
    town_close(t);
}

TEST(a_comparison_is_rounded_only_where_it_stays_true)
{
#define FUEL(code, value, bound)                                                                   \
    "{'code':'" code "','value':" value ",'bound':" bound ",'what':[{'code':'item','item':'fuel'}" \
    "]}"
    const char *const cases[][2] = {
        {FUEL("not-exactly", "0.4", "0"), "Fuel is 0.4, not exactly 0."},
        {FUEL("not-below", "0.7", "0.25"), "Fuel is 0.7, and would have to fall below 0.25."},
        {FUEL("not-at-least", "49.7", "50"), "Fuel is 49.7, and would have to reach 50."},
        {FUEL("not-at-least", "1249.7", "2000"), "Fuel is 1,250, and would have to reach 2,000."},
    };
    town *t = town_open(NULL, "{}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(say_spelt(t, NULL, cases[i][0]), cases[i][1]);
    }
    town_close(t);
}

TEST(an_article_suits_its_noun)
{
    town *t = town_open(NULL, "{'buildings':[{'id':'o','type':'orchard','at':[20,20]}]}");
    char *command = town_json("{'do':'build','type':'well','at':[21,21]}");
    thorp_bytes answer;
    thorp_json *why = taken(thorp_world_explain_command(t->world, command, &answer, NULL), &answer);
    assert_string_equal(member(why, "reason"), "an orchard stands at [21, 21]");
    assert_string_equal(say_spelt(t, NULL, "{'code':'stock-is-fixed','building':'orchard'}"),
                        "The stock of an orchard cannot be set.");
    thorp_json_destroy(why);
    free(command);
    town_close(t);
}

TEST(a_name_that_a_death_kept_follows_a_rename)
{
    town *t = town_open("{'renames':{'items':{'timber':'tool'}},"
                        "'translations':{'en':{'items':{'tool':'Axes'}}}}",
                        "{}");
    assert_string_equal(say_spelt(t, NULL, "{'code':'stores-full','item':'timber'}"),
                        "No store has room for axes.");
    town_close(t);
}

TEST(a_death_in_the_first_frozen_save_still_explains_itself)
{
    thorp_bytes save;
    assert_int_equal(thorp_save_read(THORP_SOURCE_DIR
                                     "/tests/save/frozen/format-1-simulation-001.thorp",
                                     &save, NULL),
                     THORP_OK);
    town *t = town_open(NULL, "{}");
    thorp_world_destroy(t->world);
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = t->rules;
    thorp_bytes dropped;
    assert_int_equal(
        thorp_world_load_dropping(&def, save.data, save.size, &t->world, &dropped, NULL), THORP_OK);
    town_reload(t);
    thorp_json *why = explanation(t->world, 707);
    assert_contains(member(why, "reason"),
                    "\"Eat at once\" was blocked: it carries no food to spare;");
    assert_string_equal(member(thorp_json_get(why, "because"), "code"), "text");
    assert_string_equal(say(t, "de", thorp_json_get(why, "because")), member(why, "reason"));
    thorp_json_destroy(why);
    thorp_bytes_free(&dropped);
    thorp_bytes_free(&save);
    town_close(t);
}

TEST(a_translation_cannot_multiply_without_end)
{
    town *t = town_open(
        "{'translations':{'en':{'reason.in-town':'{causes}{causes}{causes}{causes} {open'}}}",
        "{}");
    heap h = heap_make(NULL);
    arena a = {.heap = &h};
    reasons why = reasons_begin(&h);
    for (int i = 0; i < JSON_MOST_DEPTH; i++) {
        SAY(&why, WHY_IN_TOWN);
    }
    SAY(&why, WHY_NO_PATH);
    for (int i = 0; i < JSON_MOST_DEPTH; i++) {
        SAY_END(&why);
    }
    assert_contains(say(t, "en", reasons_finish(&why, &a)), "no path leads there {open");
    arena_free(&a);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_language_pack_translates_every_reason_by_its_code),
        cmocka_unit_test(every_sentence_has_only_the_blanks_that_its_code_declares),
        cmocka_unit_test(every_reason_in_a_town_has_its_data_beside_it),
        cmocka_unit_test(a_refusal_has_its_data),
        cmocka_unit_test(a_hosts_words_stay_text),
        cmocka_unit_test(a_pack_that_predates_the_codes_keeps_its_translations),
        cmocka_unit_test(a_wrong_code_or_blank_in_a_pack_is_a_warning_at_its_place),
        cmocka_unit_test(a_sentence_that_has_its_stop_gets_no_other),
        cmocka_unit_test(translators_find_the_word_for_every_kind_of_entity),
        cmocka_unit_test(rewording_every_sentence_leaves_saves_and_digests_alone),
        cmocka_unit_test(a_player_hears_only_the_nearest_bound_on_each_thing),
        cmocka_unit_test(a_comparison_is_rounded_only_where_it_stays_true),
        cmocka_unit_test(an_article_suits_its_noun),
        cmocka_unit_test(a_name_that_a_death_kept_follows_a_rename),
        cmocka_unit_test(a_death_in_the_first_frozen_save_still_explains_itself),
        cmocka_unit_test(a_translation_cannot_multiply_without_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
