// Towns with plugins that are written as WebAssembly text, in which ' stands for ".
#ifndef THORP_TESTS_HOOKS_ASSEMBLING_H
#define THORP_TESTS_HOOKS_ASSEMBLING_H

#include "files/scratch.h"
#include "support/town.h"
#include "thorp/hooks.h"

#define MEMORY "(memory (export 'memory') 1)"
#define IMPORT(name, type) "(import 'thorp_v1' '" name "' (func $" name " " type "))"
#define LOG IMPORT("log", "(param i32)")
#define COMMAND IMPORT("command", "(param i32) (result i32)")
#define RANDOM IMPORT("random", "(param i32) (result i32)")
#define POST IMPORT("post", "(param i32 i64 i32)")
#define HOOK(hook, body) "(func (export 'on_" hook "') " body ")"
#define CONDITION(name, body)                                                                      \
    "(func (export 'condition:" name "') (param $who i64) (result i32) " body ")"
#define ACTION(name, body)                                                                         \
    "(func (export 'action:" name "') (param $who i64) (param $target i64) (param $step i32) "     \
    "(result i32) " body ")"
#define COUNT_AT(address)                                                                          \
    "(i32.store (i32.const " address ") (i32.add (i32.load (i32.const " address ")) (i32.const "   \
    "1)))"
// A quotation mark inside a data segment.
#define Q "\\22"

static const char hamlet[] = "{'map': {'size': [24, 24]}, 'start': {'month': 4, 'hour': 8},"
                             "'buildings': [{'id': 'barn', 'type': 'barn', 'at': [2, 2],"
                             "               'stock': {'berries': 300}}],"
                             "'creatures': [{'id': 'ada', 'at': [10, 12]}]}";

static inline void run_tool(const char *line)
{
    assert_int_equal(system(line), 0); // NOLINT(cert-env33-c): the lines are the tests' own
}

// It is not validated, so that Thorp's own checks are what is tested.
static inline thorp_bytes assemble(const char *fields)
{
    char *text = town_json("(module %s)", fields);
    put_file("plugin.wat", text);
    free(text);
    run_tool("wat2wasm --enable-all --no-check plugin.wat -o plugin.wasm");
    thorp_bytes code;
    assert_int_equal(thorp_file_read("plugin.wasm", 1 << 24, &code, NULL), THORP_OK);
    return code;
}

static inline void add_plugin(thorp_rules *rules, const char *path, const char *fields)
{
    thorp_bytes code = assemble(fields);
    assert_int_equal(thorp_rules_add_file(rules, path, code.data, code.size, NULL), THORP_OK);
    thorp_bytes_free(&code);
}

// Unfinished rules, whose last mod is "trial". `content` may be NULL, and so may `fields`.
static inline thorp_rules *plugin_rules(const char *content, const char *fields)
{
    thorp_rules *rules = town_rules(content);
    assert_int_equal(thorp_rules_enable_plugins(rules, NULL), THORP_OK);
    assert_int_equal(thorp_rules_begin_mod(rules, "trial", NULL), THORP_OK);
    if (fields) {
        add_plugin(rules, "hooks/rule.wasm", fields);
    }
    return rules;
}

static inline town *plugin_town(const char *content, const char *fields)
{
    return town_open_with(plugin_rules(content, fields), 1, hamlet);
}

#endif
