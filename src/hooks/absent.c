// The whole library in a build with neither wabt nor Lua. The rules get no runtime, and so refuse
// plugins.
#include "thorp/hooks.h"

thorp_result thorp_rules_enable_plugins(thorp_rules *rules, thorp_error *error)
{
    (void)rules;
    (void)error;
    return THORP_OK;
}
