// `thorp mod`: the mod manager on the command line.
#include "support/command.h"

#ifdef THORP_WITH_MODS

#include "common/mod_sources.h"
#include "input/load.h"
#include "support/progress.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef thorp_result (*manager_call)(const thorp_mods_def *def, const char *const *operands,
                                     thorp_bytes *answer, thorp_error *error);

typedef struct action {
    const char *name, *usage;
    int least_operands, most_operands;
    const char *options; // those beside --json, each followed by a space
    manager_call call;
    void (*print)(const thorp_json *mod, const char *title);
    const char *if_none;
} action;

static const char *text_at(const thorp_json *mod, const char *key)
{
    const char *text = thorp_json_text(json_member(mod, key));
    return text ? text : "";
}

static void print_found(const thorp_json *mod, const char *title)
{
    print_line(stdout, "%-28s %-10s %s", title, text_at(mod, "state"), text_at(mod, "description"));
}

static void print_installed(const thorp_json *mod, const char *title)
{
    print_line(stdout, "%-28s %s", title, text_at(mod, "description"));
    const thorp_json *edited = json_member(mod, "edited");
    for (int32_t i = 0; i < thorp_json_count(edited); i++) {
        print_line(stdout, "  edited: %s", thorp_json_text(thorp_json_at(edited, i)));
    }
    if (*text_at(mod, "problem")) {
        print_line(stdout, "  problem: %s", text_at(mod, "problem"));
    }
}

static void print_change(const thorp_json *mod, const char *title)
{
    const char *done = text_at(mod, "action");
    const char *former = strcmp(done, "updated") == 0 ? text_at(mod, "former_version") : "";
    const char *reason = text_at(mod, "reason");
    bool kept = thorp_json_type(json_member(mod, "former_kept")) == THORP_JSON_TRUE;
    print_line(stdout, "%-9s %s%s%s%s%s%s", done, title, *former ? ", from " : "", former,
               *reason ? ": " : "", reason, kept ? "; your copy is in .replaced/" : "");
}

static void print_archive(const thorp_json *mod, const char *title)
{
    print_line(stdout, "%-28s %s, %s bytes", title, text_at(mod, "url"), text_at(mod, "size"));
}

static thorp_result call_list(const thorp_mods_def *def, const char *const *operands,
                              thorp_bytes *answer, thorp_error *error)
{
    (void)operands;
    return thorp_mods_list(def, answer, error);
}

// Its operands are the folder, and then the archive.
static thorp_result call_pack(const thorp_mods_def *def, const char *const *operands,
                              thorp_bytes *answer, thorp_error *error)
{
    thorp_mods_def own = *def;
    own.folder = operands[0];
    return operands[1] ? thorp_mods_pack(&own, operands[1], answer, error)
                       : thorp_error_set(error, THORP_ERROR_ARGUMENT, "pack needs --out FILE.zip");
}

static thorp_result call_index(const thorp_mods_def *def, const char *const *operands,
                               thorp_bytes *answer, thorp_error *error)
{
    thorp_mods_def own = *def;
    own.folder = operands[0];
    return thorp_mods_index(&own, answer, error);
}

#define CHANGING "--force --dry-run "

static const action actions[] = {
    {"search", "[WORD]...", 0, INT_MAX, "", thorp_mods_search, print_found, "No mod matches."},
    {"install", "MOD...", 1, INT_MAX, CHANGING, thorp_mods_install, print_change, "Nothing to do."},
    {"list", "", 0, 0, "", call_list, print_installed, "No mod is installed."},
    {"update", "[NAME]...", 0, INT_MAX, CHANGING, thorp_mods_update, print_change,
     "No mod has a newer version."},
    {"remove", "NAME...", 1, INT_MAX, CHANGING, thorp_mods_remove, print_change, "Nothing to do."},
    {"pack", "FOLDER --out FILE.zip", 1, 1, "--out ", call_pack, print_archive, ""},
    {"index", "FOLDER", 1, 1, "", call_index, print_archive, "The folder has no archive."},
    {0},
};

// NULL after a complaint.
static const action *find_action(const arguments *given)
{
    nearest_name nearest = {.word = given->operands[0]};
    const action *a = actions;
    for (; a->name && strcmp(a->name, nearest.word) != 0; a++) {
        nearest_name_offer(&nearest, a->name);
    }
    if (!a->name) {
        complain("thorp mod has no action \"%s\"%s", nearest.word,
                 nearest.best ? nearest.hint : "; --help lists them");
        return NULL;
    }
    int count = given->operand_count - 1;
    if (count < a->least_operands || count > a->most_operands) {
        complain("usage: thorp mod %s %s", a->name, a->usage);
        return NULL;
    }
    for (const char *const *o = (const char *[]){"--force", "--dry-run", "--out", NULL}; *o; o++) {
        if (option_given(given, *o) && !strstr(a->options, *o)) {
            complain("thorp mod %s does not take %s", a->name, *o);
            return NULL;
        }
    }
    return a;
}

static bool show_progress(void *context, const char *what, int64_t done, int64_t total)
{
    (void)context;
    if (total > 0) {
        char printable[128];
        thorp_text_escape(what, printable, sizeof printable);
        progress_show(smaller(done, total), total, "%s", printable);
    }
    return interrupt_status() == 0;
}

static int print_answer(const action *a, thorp_bytes *answer, const arguments *given)
{
    if (option_given(given, "--json")) {
        fputs(answer->data, stdout);
        return STATUS_OK;
    }
    thorp_error error;
    thorp_json *root = take_json(answer, &error);
    if (!root) {
        return print_error(stderr, &error);
    }
    const thorp_json *mods = json_member(root, "mods");
    for (int32_t i = 0; i < thorp_json_count(mods); i++) {
        const thorp_json *mod = thorp_json_at(mods, i);
        const char *version = text_at(mod, "version");
        char *title = format_string("%s%s%s", text_at(mod, "name"), *version ? " " : "", version);
        a->print(mod, title);
        free(title);
    }
    if (thorp_json_count(mods) == 0) {
        puts(a->if_none);
    } else if (option_given(given, "--dry-run")) {
        puts("That is the plan. Nothing was changed.");
    }
    thorp_json_destroy(root);
    return STATUS_OK;
}

// The library knows nothing of options and variables, so the way out is named here.
static int explain(const action *a, const thorp_mods_def *def, const char *const *operands,
                   const thorp_error *error)
{
    bool has_link = false;
    for (; *operands; operands++) {
        has_link |= strncasecmp(*operands, "nxm://", 6) == 0;
    }
    const char *advice = "";
    if (error->code == THORP_ERROR_OCCUPIED && strstr(a->options, "--force")) {
        advice = " --force goes ahead, and keeps your copy in .replaced/.";
    } else if (has_link && !(def->nexus_game && def->nexus_key)) {
        advice = " Set THORP_NEXUS_GAME and THORP_NEXUS_KEY.";
    } else if (!def->indexes[0] &&
               (strstr(error->message, "no index") || strstr(error->message, "nor in an index"))) {
        advice = " Give --index URL, or set THORP_MOD_INDEX.";
    }
    int status = complain("%s%s", error->message, advice);
    return interrupt_status() ? interrupt_status() : status;
}

static int perform(const action *a, thorp_mods_def def, const arguments *given)
{
    const char *const *operands = given->operands + 1;
    const char *packing[] = {operands[0], option_text(given, "--out"), NULL};
    thorp_bytes answer = {0};
    thorp_error error;
    interrupt_catch();
    thorp_result result = a->call(&def, packing[1] ? packing : operands, &answer, &error);
    progress_clear();
    int status = result ? explain(a, &def, operands, &error) : print_answer(a, &answer, given);
    thorp_bytes_free(&answer);
    return status;
}

static int manage(const arguments *given)
{
    const action *a = find_action(given);
    int64_t megabytes = 0;
    if (!a || !option_integer(given, "--max-size", 1, 1 << 20, &megabytes)) {
        return STATUS_BAD_INPUT;
    }
    const char **indexes = allocate((size_t)given->option_count + 1, sizeof *indexes);
    for (int i = 0; i < given->option_count; i++) {
        indexes[i] = option_text_at(given, "--index", i);
    }
    mod_sources sources;
    mod_sources_read(&sources, load_program());
    thorp_mods_def def = sources.def;
    def.folder = option_given(given, "--into") ? option_text(given, "--into") : def.folder;
    def.indexes = indexes[0] ? indexes : def.indexes;
    def.most_bytes = megabytes << 20;
    def.progress = show_progress;
    def.flags = (option_given(given, "--force") ? THORP_MODS_FORCE : 0U) |
                (option_given(given, "--dry-run") ? THORP_MODS_DRY_RUN : 0U);
    int status = def.folder || a->print == print_archive
                     ? perform(a, def, given)
                     : complain("you have no home folder to keep mods in; give --into FOLDER");
    mod_sources_free(&sources);
    free(indexes);
    return status;
}

const command mod_command = {
    .name = "mod",
    .summary = "find, install, update, remove and publish mods",
    .operands = "ACTION [ARGUMENT]...",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .options =
        (const option[]){
            {"--index", "URL", "an index, or its path; may be repeated (default $THORP_MOD_INDEX)"},
            {"--into", "FOLDER", "where mods are installed (default: the game's mods folder)"},
            {"--out", "FILE", "the archive that pack writes"},
            {"--force", NULL, "replace or remove an edited mod, and keep it in .replaced/"},
            {"--dry-run", NULL, "say what would change, and change nothing"},
            {"--max-size", "MIB", "the most that a mod may take, packed or not (default 512)"},
            {"--json", NULL, "print the result as JSON"},
            {NULL, NULL, NULL}},
    .details =
        "The actions:\n"
        "  search   lists the mods in an index that have all the given words\n"
        "  install  takes NAME, NAME@VERSION, an archive, a folder, a URL or an nxm:// link\n"
        "  list     shows the installed mods in load order, and your edits to them\n"
        "  update   takes the named mods, or all, to their newest versions\n"
        "  remove   removes the named mods\n"
        "  pack     makes a zip archive of a mod's folder\n"
        "  index    writes index.json for the archives in a folder\n\n"
        "An nxm:// link needs the game's name on Nexus Mods in $THORP_NEXUS_GAME, and your\n"
        "API key in $THORP_NEXUS_KEY or in the file nexus-key beside the mods folder.\n",
    .examples = "  thorp mod install gems --index https://example.org/mods/\n"
                "  thorp mod pack my-mod --out site/my-mod-1.0.zip\n"
                "  thorp mod index site\n",
    .run = manage,
};

#endif
