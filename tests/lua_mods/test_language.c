// Lua in a script gives Lua's answers, and where Lua leaves one open, the same on every machine.
#include "lua_mods/scripting.h"

#include <stdio.h>

static const char helpers[] =
    "local CONSTANT, built = {name = 'c'}, 0\n"
    "local function add(n) built = built + 1 CONSTANT[built] = n end\n"
    "add(1) add(2) add(3)\n"
    "local function keys(t) local all = {}\n"
    "  for k in pairs(t) do all[#all + 1] = tostring(k) end return table.concat(all, ',') end\n"
    "local function sorted(t, by) table.sort(t, by) return table.concat(t, ',') end\n";

TEST(expressions_have_their_values)
{
    static const char *const cases[][2] = {
        {"keys {b = 1, a = 1, [10] = 1, [2] = 1, [2.5] = 1, [true] = 1, [false] = 1, B = 1, ab = "
         "1}",
         "2,2.5,10,B,a,ab,b,false,true"},
        {"keys(CONSTANT), #CONSTANT, next(CONSTANT, 3)", "1,2,3,name 3 name c"},
        {"keys {[-1] = 1, [1 << 40] = 1, [65536] = 1, [65535] = 1, [-0.5] = 1, [2^33] = 1, a = 1}",
         "-1,-0.5,65535,65536,8589934592,1099511627776,a"},
        {"(function(t) t[1 << 40] = 1 t[-7] = 2 t[-7] = nil t[0.5] = 3 "
         "return t[2^40], t[-7], t[1 / 2], t[-1], next(t, 0.5) end) {[-1] = 4}",
         "1 nil 3 4 1099511627776 1"},
        {"(function(t) for i = 1, 70000 do t[i] = i end table.insert(t, 7) "
         "return #t, table.remove(t), table.unpack(t, 65535, 65537) end) {}",
         "70001 7 65535 65536 65537"},
        {"(function(t) for i = 1, 999 do t[-i] = i t[3 - i] = nil end return keys(t) end) {}",
         "-999,-998,-997"},
        {"type{}, type --[[ ]] {1}, ({{2}})[1][1], not{}, {} == {}, (0 or{3}), #({4, 5})",
         "table table 2 false false 0 2"},
        {"keys {[CONSTANT[CONSTANT[2]]] = 1; [ [[x]] ] = 1, [nil or -3] = 1, [1 < 2] = 1, "
         "[({[-1] = 7})[-1]] = 1, [1 | 8] = 1, [(function() return 5, 6 end)()] = 1}",
         "-3,2,5,7,9,x,true"},
        {"next({}), next({z = 1, y = 2})", "nil y 2"},
        {"#'four', #{1, 2, 3} + 1, -#CONSTANT, #CONSTANT.name", "4 4 -3 1"},
        {"#{1, 2, nil, 4}, #{[4] = 4, [2] = 2, [1] = 1}, #{nil, nil, 3}", "4 4 0"},
        {"7 % 3, -7 % 3, 2 * 7 % 4, 7 % 4 % 2, 7 % -#CONSTANT, 5.5 % 2, 9 % (7 % 4 + 1)",
         "1 2 2 1 -2 1.5 1"},
        {"7 / 2, 7 // 2, 8 / 2 / 2, 8 / -2 ^ 2, 7.0 // 2", "3.5 3 2.0 -2.0 3.0"},
        {"2 ^ 10, -2 ^ 2, 2 ^ 3 ^ 2, 2 ^ -1, 81 ^ 0.5, 10 % 2 ^ 2",
         "1024.0 -4.0 512.0 0.5 9.0 2.0"},
        {"'#%^/\\'#', [==[#]]%]==] --[[ # ' ]] .. \"/\" -- it's #\n", "#%^/'# #]]%/"},
        {"tostring({}), ('%s %5.2f %d%%'):format(print, 1 / 3, 7), 1e100, 0.1 .. ''",
         "table function  0.33 7% 1e+100 0.1"},
        {"'a' < 'b', 'b' <= 'a' .. 'z', 'a\\0b' > 'a\\0a', '2' >= 1 .. '', 1 < 2 == true, 2.5>-1",
         "true false true true true true"},
        {"3 < 1 | 4, 3 < 1 << 2, 8 >> 1 >= 2 + 2, 2 < #CONSTANT, 1 < 5 % 3, 1 > 0x1p-1, 1 <= 1e+0",
         "true true true true true true true"},
        {"(function() local const <const>, b < --[[>]] close > = 8, nil "
         "return 3 < const >> 1, 9 < const end)()",
         "true false"},
        {"1 | 2 | 4, 6 & 3 | 8, 1 ~ 3 | 4.0, 1|~-3, 1 << 2 | 1", "7 10 6 3 5"},
        {"sorted({3, 1, 2, 5, 4}), sorted({'b', 'a', 'B'})", "1,2,3,4,5 B,a,b"},
        {"sorted({'bb', 'c', 'aa', 'a', 'ab'}, function(a, b) return #a < #b end)", "c,a,bb,aa,ab"},
        {"(function(t) table.insert(t, 1, 0) table.insert(t, 9) return table.remove(t, 2), "
         "table.remove(t), table.unpack(t) end) {1, 2}",
         "1 9 0 2"},
        {"select('#', 1, 2), table.pack(1, nil).n, ('a.b'):find('.', 1, true), ('ab'):rep(2, "
         "'-'):upper()",
         "2 2 2 AB-AB"},
        {"math.floor(2.5), math.max(1, 3), math.sqrt(16), tonumber('0x10'), utf8.len('Zo\\u{eb}')",
         "2 3 4.0 16 3"},
        {"(function() local n = 0 local function add() n = n + 1 end add() add() return n end)()",
         "2"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[1024];
        snprintf(text, sizeof text, "%s" ON_TICK("print('<', %s) print('>')"), helpers,
                 cases[i][0]);
        town *t = script_town(NULL, text);
        town_step(t, 1);
        assert_running(t);
        snprintf(text, sizeof text, "< %s ", cases[i][1]);
        assert_contains(t->log, text);
        town_close(t);
    }
}

TEST(putting_texts_in_order_is_paid_for_by_their_length)
{
    static const char *const ways[] = {"_ = a < b",        "_ = a <= b",       "_ = a > b",
                                       "_ = a >= b",       "_ = a<(b)",        "_ = a < 1 .. b",
                                       "_ = a < 0xa .. b", "table.sort {a, b}"};
    for (size_t i = 0; i < 2 * sizeof ways / sizeof *ways; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "local a = ('\\0'):rep(%d) local b = a .. 'x'\n" ON_TICK(
                     "local _ for i = 1, 1000 do %s end"),
                 i % 2 ? 4000 : 40, ways[i / 2]);
        town *t = script_town(NULL, text);
        town_step(t, 1);
        if (i % 2) {
            assert_contains(town_text(t, "plugins.trial/rule.reason"), "ran out of fuel");
        } else {
            assert_running(t);
        }
        town_close(t);
    }
}

TEST(a_file_is_the_same_content_however_it_was_saved)
{
    static const char plain[] = "-- \xc3\xa9\nthorp.on_tick(print)\n";
    static const char wide[] =
        "\xff\xfe-\0-\0 \0\xe9\0\r\0\n\0t\0h\0o\0r\0p\0.\0o\0n\0_\0t\0i\0c\0k\0(\0"
        "p\0r\0i\0n\0t\0)\0\n\0";
    static const char marked[] = "\xef\xbb\xbf-- \xc3\xa9\r\nthorp.on_tick(print)\r";
    const char *const files[] = {plain, wide, marked};
    const size_t sizes[] = {sizeof plain, sizeof wide, sizeof marked};
    uint64_t fingerprints[3];
    for (size_t i = 0; i < 3; i++) {
        thorp_rules *rules = town_rules(NULL);
        assert_int_equal(thorp_rules_enable_plugins(rules, NULL), THORP_OK);
        assert_int_equal(
            thorp_rules_add_file(rules, i ? "a.LUA" : "a.lua", files[i], sizes[i] - 1, NULL),
            THORP_OK);
        assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
        fingerprints[i] = thorp_rules_fingerprint(rules);
        assert_true(fingerprints[i] == fingerprints[0]);
        thorp_rules_destroy(rules);
    }
}

TEST(any_number_is_a_key_of_the_state_across_a_load)
{
    town *t =
        script_town(NULL, STATE("seen = {[-3] = 0}") ON_TICK(
                              "local seen, n = state.seen, thorp.town.tick "
                              "seen[n << 32] = n seen[(n - 2) << 32] = nil seen[-3] = seen[-3] + 1 "
                              "for k, v in pairs(seen) do print('<', k, v) end"));
    town_step(t, 40);
    town_reload(t);
    town_log_clear(t);
    town_step(t, 1);
    assert_contains(t->log, "< -3 41 ");
    assert_int_equal(town_log_count(t, "< "), 3);
    town_close(t);
}

TEST(a_constructor_has_at_most_a_thousand_keyed_fields)
{
    static char text[16384];
    for (int count = 1000; count <= 1001; count++) {
        int length = snprintf(text, sizeof text, ON_TICK("") "\nlocal t = {t = {[0] = 0},");
        for (int i = 0; i < count; i++) {
            length += snprintf(text + length, sizeof text - (size_t)length, "[-%d]=1,", i);
        }
        snprintf(text + length, sizeof text - (size_t)length, "}");
        thorp_rules *rules = script_rules(NULL, text);
        thorp_error error = {0};
        assert_int_equal(thorp_rules_finish(rules, &error) == THORP_OK, count == 1000);
        assert_contains(error.message, count == 1000 ? "" : "more than 1000 fields");
        thorp_rules_destroy(rules);
    }
}

// Without its cells, the command would cost less than a tick returns.
TEST(a_command_is_paid_for_by_its_cells)
{
    town *t = town_open_with(
        script_rules(NULL, ON_TICK("thorp.commands.cancel {rect = {0, 0, 128, 128}}")), 1,
        "{'map': {'size': [128, 128]}}");
    town_step(t, 2000);
    assert_running(t);
    town_step(t, 1000);
    assert_contains(town_text(t, "plugins.trial/rule.reason"), "fuel");
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_have_their_values),
        cmocka_unit_test(putting_texts_in_order_is_paid_for_by_their_length),
        cmocka_unit_test(any_number_is_a_key_of_the_state_across_a_load),
        cmocka_unit_test(a_constructor_has_at_most_a_thousand_keyed_fields),
        cmocka_unit_test(a_command_is_paid_for_by_its_cells),
        cmocka_unit_test(a_file_is_the_same_content_however_it_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
