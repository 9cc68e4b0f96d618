// `thorp new`: starts a mod that works, with a scenario that proves it and schemas for an editor.
#include "common/folders.h"
#include "common/system.h"
#include "mods/given_rules.h"
#include "mods/template_files.h"
#include "support/destination.h"
#include "thorp/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_MOD_NAME = 100
};

static const char manifest[] = "{\n"
                               "  \"$schema\": \".schemas/manifest.json\",\n"
                               "  \"name\": %s,\n"
                               "  \"version\": \"0.1.0\",\n"
                               "  \"format\": 1,\n"
                               "  \"description\": \"Citizens stretch in the morning.\",\n"
                               "  \"depends\": {\"base\": \"0.1\"}\n"
                               "}\n";

typedef struct sample {
    const char *path, *text;
} sample;

static const sample plugin_samples[] = {
    {"hooks/thorp_plugin.h", template_thorp_plugin_h},
    {"hooks/whistle.c", template_whistle_c},
    {"goals/whistle.json", template_whistle_json},
};

static const sample script_samples[] = {
    {"hooks/whistle.lua", template_whistle_lua}, {"goals/whistle.json", template_whistle_json},
    {"scenarios/tune.json", template_tune_json}, {".schemas/thorp.lua", template_thorp_lua},
    {".luarc.json", template_luarc_json},
};

static const sample samples[] = {
    {"content.json",
     "{\n"
     "  \"$schema\": \".schemas/content.json\",\n"
     "  \"statuses\": [{\"name\": \"limber\"}],\n"
     "  \"patches\": [\n"
     "    {\n"
     "      \"section\": \"kinds\", \"name\": \"citizen\", \"field\": \"speed_modifiers\",\n"
     "      \"append\": {\"when\": {\"type\": \"STATUS\", \"status\": \"limber\"}, \"percent\": "
     "110}\n"
     "    }\n"
     "  ],\n"
     "  \"translations\": {\n"
     "    \"en\": {\"goals\": {\"Stretch\": \"Stretching\"}, \"statuses\": {\"limber\": "
     "\"Limber\"}}\n"
     "  }\n"
     "}\n"},
    {"goals/stretch.json", "{\n"
                           "  \"$schema\": \"../.schemas/goals.json\",\n"
                           "  \"name\": \"Stretch\",\n"
                           "  \"selectors\": [\n"
                           "    {\n"
                           "      \"conditions\": [\n"
                           "        {\"type\": \"HOUR\", \"from\": 6, \"to\": 9},\n"
                           "        {\"not\": {\"type\": \"STATUS\", \"status\": \"limber\"}}\n"
                           "      ],\n"
                           "      \"priority\": \"JOB_URGENT\"\n"
                           "    }\n"
                           "  ],\n"
                           "  \"steps\": [\n"
                           "    {\"do\": \"wait\", \"hours\": 0.2},\n"
                           "    {\"do\": \"affect\", \"statuses\": {\"limber\": 12}}\n"
                           "  ]\n"
                           "}\n"},
    {"scenarios/morning.json", "{\n"
                               "  \"$schema\": \"../.schemas/scenario.json\",\n"
                               "  \"mods\": [\"..\"],\n"
                               "  \"days\": 0.1,\n"
                               "  \"map\": {\"size\": [32, 32]},\n"
                               "  \"start\": {\"month\": 4, \"hour\": 8},\n"
                               "  \"creatures\": [{\"id\": \"ada\", \"at\": [10, 10]}],\n"
                               "  \"expect\": [{\"path\": \"time.Stretch\", \"at_least\": 1}]\n"
                               "}\n"},
};

// Hidden folders are no part of a mod's content.
static const char *const folders[] = {"goals", "scenarios", ".schemas"};
static const char *const schemas[] = {"content", "goals", "manifest", "scenario"};

static bool is_empty_folder(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    bool empty = true;
    for (const struct dirent *entry; empty && (entry = readdir(folder)) != NULL;) {
        empty = !strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..") ||
                !strcmp(entry->d_name, ".git");
    }
    closedir(folder);
    return empty;
}

// The last part of the path, quoted as JSON; NULL after a complaint.
static char *quoted_name(const char *folder)
{
    char *real = realpath(folder, NULL);
    char *path = format_string("%s", real ? real : folder);
    for (size_t end = strlen(path); end > 0 && is_separator(path[end - 1]); end--) {
        path[end - 1] = 0;
    }
    const char *name = file_name(path);
    bool usable = *name && strlen(name) <= LONGEST_MOD_NAME && strcmp(name, "base") != 0;
    for (const char *at = name; *at; at++) {
        usable = usable && *at != ':' && (unsigned char)*at >= ' ' && *at != '\x7f';
    }
    size_t size = thorp_json_quote(name, NULL, 0) + 1;
    char *quoted = usable ? allocate(size, 1) : NULL;
    if (quoted) {
        thorp_json_quote(name, quoted, size);
    } else {
        complain("a mod is named after its folder, and cannot be named \"%s\"; use up to %d bytes, "
                 "no colon, and not \"base\"",
                 name, LONGEST_MOD_NAME);
    }
    free(real);
    free(path);
    return quoted;
}

static int make_folder(const char *root, const char *name)
{
    char *path = format_string("%s/%s", root, name);
    int status =
        create_folder(path) ? STATUS_OK : complain("cannot make \"%s\": %s", path, strerror(errno));
    free(path);
    return status;
}

static int make_folders(const char *root)
{
    if (!create_folder(root) && errno != EEXIST) {
        return complain("cannot make \"%s\": %s", root, strerror(errno));
    }
    if (!is_empty_folder(root)) {
        return complain("\"%s\" is in use; a new mod needs a new or empty folder", root);
    }
    int status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < sizeof folders / sizeof *folders; i++) {
        status = make_folder(root, folders[i]);
    }
    return status;
}

// Frees `text`.
static int put_file(const char *root, const char *name, char *text)
{
    char *path = format_string("%s/%s", root, name);
    int status = write_text(path, text, strlen(text));
    free(path);
    return status;
}

static int put_samples(const char *root, const sample *list, size_t count)
{
    int status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < count; i++) {
        status = put_file(root, list[i].path, format_string("%s", list[i].text));
    }
    return status;
}

static int put_code(const char *root, bool as_script)
{
    int status = make_folder(root, "hooks");
    if (status != STATUS_OK) {
        return status;
    }
    return as_script
               ? put_samples(root, script_samples, sizeof script_samples / sizeof *script_samples)
               : put_samples(root, plugin_samples, sizeof plugin_samples / sizeof *plugin_samples);
}

static int put_schemas(const char *root, const thorp_rules *rules)
{
    int status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < sizeof schemas / sizeof *schemas; i++) {
        thorp_error error;
        thorp_bytes schema = {0};
        char *name = format_string(".schemas/%s.json", schemas[i]);
        status = thorp_rules_schema(rules, schemas[i], &schema, &error) == THORP_OK
                     ? put_file(root, name, format_string("%s\n", schema.data))
                     : print_error(stderr, &error);
        thorp_bytes_free(&schema);
        free(name);
    }
    return status;
}

static int start_mod(const arguments *given)
{
    const char *root = given->operands[0];
    bool with_plugin = option_given(given, "--plugin");
    bool with_script = option_given(given, "--script");
    if (with_plugin && with_script) {
        return complain("--script and --plugin write the same example, in Lua and in C; give one");
    }
    thorp_rules *rules = NULL;
    char *name = quoted_name(root);
    int status = name ? load_rules(&(rules_recipe){0}, NULL, &rules) : STATUS_BAD_INPUT;
    status = status == STATUS_OK ? make_folders(root) : status;
    status =
        status == STATUS_OK ? put_file(root, "mod.json", format_string(manifest, name)) : status;
    status =
        status == STATUS_OK ? put_samples(root, samples, sizeof samples / sizeof *samples) : status;
    status =
        status == STATUS_OK && (with_plugin || with_script) ? put_code(root, with_script) : status;
    status = status == STATUS_OK ? put_schemas(root, rules) : status;
    if (status == STATUS_OK) {
        print_line(stdout, "Made the mod %s in %s. In that folder, try:", name, root);
        if (with_plugin) {
            puts("  clang --target=wasm32 -O2 -nostdlib -Wl,--no-entry -o hooks/whistle.wasm "
                 "hooks/whistle.c");
        }
        if (with_script) {
            puts("  thorp run scenarios/tune.json\n"
                 "  thorp-game --mod .");
        }
        puts("  thorp check .\n"
             "  thorp run scenarios/morning.json\n"
             "  thorp graph goals/stretch.json --out stretch.svg");
    }
    thorp_rules_destroy(rules);
    free(name);
    return status;
}

const command new_command = {
    .name = "new",
    .summary = "start a mod",
    .operands = "FOLDER",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const option[]){{"--script", NULL, "add a Lua script, with annotations for an editor"},
                         {"--plugin", NULL, "add a plugin's C source and header"},
                         {NULL, NULL, NULL}},
    .details = "The mod has a goal, a patch, a translation and a scenario to change, and schemas\n"
               "that give an editor completion. The folder must be new or empty.\n",
    .examples = "  thorp new my_mod\n"
                "  thorp new my_mod --script\n"
                "  thorp new my_mod --plugin\n",
    .run = start_mod,
};
