// A plugin that is ready to run: its module, and the functions that Thorp calls.
#ifndef THORP_HOOKS_PLUGIN_H
#define THORP_HOOKS_PLUGIN_H

#include "hooks/language.h"
#include "machine.h"
#include "module.h"

typedef struct plugin {
    program program;
    module module;
    machine_code *code;
    uint32_t initialize; // or 0
} plugin;

program *plugin_load(const char *name, const void *bytes, size_t size, thorp_error *refusal);
void plugin_destroy(program *loaded);

#endif
