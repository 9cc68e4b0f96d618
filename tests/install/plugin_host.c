// A game in plain C that links the plugin runtime, and loads the smallest plugin.
#include <thorp/hooks.h>

#include <stdio.h>

static const char idle[] = "\0asm\1\0\0\0"
                           "\1\4\1\x60\0\0"                    // types
                           "\3\2\1\0"                          // functions
                           "\5\3\1\0\1"                        // memory
                           "\7\x14\2\6memory\2\0\7on_tick\0\0" // exports
                           "\n\4\1\2\0\v";                     // code

int main(void)
{
    thorp_error error;
    thorp_rules *rules = NULL;
    bool failed = thorp_rules_create(NULL, &rules, &error) ||
                  thorp_rules_enable_plugins(rules, &error) ||
                  thorp_rules_add_file(rules, "idle.wasm", idle, sizeof idle - 1, &error) ||
                  thorp_rules_finish(rules, &error);
    if (failed) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    thorp_rules_destroy(rules);
    return failed;
}
