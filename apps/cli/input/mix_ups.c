// Recognises files that are given in the wrong place or have the wrong ending.
#include "input/mix_ups.h"

#include "thorp/files.h"

#include <string.h>
#include <strings.h>

int refuse_save(const char *path, thorp_bytes file, const char *wanted)
{
    if (looks_like_save(file)) {
        return complain("\"%s\" is a save, not %s; continue it with thorp run --load", path,
                        wanted);
    }
    return STATUS_OK;
}

int refuse_recording(const char *path, thorp_bytes file, const char *wanted)
{
    if (looks_like_recording(file)) {
        return complain("\"%s\" is a recording, not %s; play it with thorp replay", path, wanted);
    }
    return STATUS_OK;
}

static void note(findings *found, const char *path, const char *message)
{
    findings_add(found, &(thorp_diagnostic){path, "not-read", message, 1, 1, false});
}

static bool is_in(const char *mod, const char *path, const char *folder)
{
    const char *inside = path + strlen(mod);
    return strncasecmp(inside + strspn(inside, "/"), folder, strlen(folder)) == 0;
}

// Counts the mod's files of one ending that are, or are not, in hooks/. Each gets `message`, unless
// that is NULL.
static size_t visit(const char *mod, const char *ending, bool in_hooks, findings *found,
                    const char *message)
{
    thorp_bytes paths;
    size_t count = 0;
    if (!is_folder(mod) || thorp_folder_list(mod, ending, &paths, NULL) != THORP_OK) {
        return 0;
    }
    for (const char *path = paths.data; *path; path += strlen(path) + 1) {
        bool counts = is_in(mod, path, "hooks/") == in_hooks;
        count += counts;
        if (counts && message) {
            note(found, path, message);
        }
    }
    thorp_bytes_free(&paths);
    return count;
}

bool has_plugin(const char *mod)
{
    return visit(mod, ".wasm", true, NULL, NULL) + visit(mod, ".lua", true, NULL, NULL) > 0;
}

static void note_unread_plugins(const char *mod, findings *found)
{
    static const char *const sources[] = {".c", ".wat"};
    visit(mod, ".wasm", false, found, "this file is not read, because plugins belong in hooks/");
    visit(mod, ".lua", false, found, "this file is not read, because scripts belong in hooks/");
    visit(mod, ".lua.txt", true, found,
          "this file is not read, because its name does not end in .lua");
    for (size_t i = 0; !has_plugin(mod) && i < sizeof sources / sizeof *sources; i++) {
        visit(mod, sources[i], true, found,
              "this plugin has not been built: hooks/ has no .wasm file");
    }
}

void note_unread_files(const char *mod, findings *found)
{
    static const char *const near_misses[] = {".json.txt", ".jsonc", ".json5"};
    thorp_bytes paths;
    if (!is_folder(mod) || thorp_folder_list(mod, ".json", &paths, NULL) != THORP_OK) {
        return;
    }
    note_unread_plugins(mod, found);
    if (!paths.data[0] && !has_plugin(mod)) {
        note(found, mod, "this folder has no .json file, so the mod changes nothing");
    }
    thorp_bytes_free(&paths);
    for (size_t i = 0; i < sizeof near_misses / sizeof *near_misses; i++) {
        if (thorp_folder_list(mod, near_misses[i], &paths, NULL) != THORP_OK) {
            continue;
        }
        for (const char *path = paths.data; *path; path += strlen(path) + 1) {
            if (!is_in(mod, path, "art/")) { // the game reads art/look.jsonc
                note(found, path, "this file is not read, because its name does not end in .json");
            }
        }
        thorp_bytes_free(&paths);
    }
}
