// Starts the defs with which a host adds to the rules.
#include "base/answer.h"
#include "thorp/host.h"
#include "thorp/runtime.h"

void thorp_action_def_init(thorp_action_def *def, size_t size)
{
    def_init(def, size);
}

void thorp_condition_def_init(thorp_condition_def *def, size_t size)
{
    def_init(def, size);
}

void thorp_score_def_init(thorp_score_def *def, size_t size)
{
    def_init(def, size);
}

void thorp_command_def_init(thorp_command_def *def, size_t size)
{
    def_init(def, size);
}

void thorp_runtime_def_init(thorp_runtime_def *def, size_t size)
{
    def_init(def, size);
}
