// What `thorp new --plugin` and `--script` add to a mod. CMake makes these from the files of the
// same names.
#ifndef THORP_CLI_TEMPLATE_FILES_H
#define THORP_CLI_TEMPLATE_FILES_H

extern const char template_thorp_plugin_h[], template_whistle_c[], template_whistle_json[];
extern const char template_whistle_lua[], template_tune_json[], template_luarc_json[],
    template_thorp_lua[];

#endif
