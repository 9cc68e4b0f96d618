// What `thorp new --plugin` adds to a mod. CMake makes these from the files of the same names.
#ifndef THORP_CLI_TEMPLATE_FILES_H
#define THORP_CLI_TEMPLATE_FILES_H

extern const char template_thorp_plugin_h[], template_whistle_c[], template_whistle_json[];

#endif
