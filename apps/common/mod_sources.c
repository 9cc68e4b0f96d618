#include "common/mod_sources.h"

#include "thorp/files.h"

#include <stdlib.h>

enum {
    LARGEST_KEY_FILE = 4096
};

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

void mod_sources_read(mod_sources *s, const char *program)
{
    *s = (mod_sources){.indexes = {variable("THORP_MOD_INDEX")}};
    thorp_data_path("mods", &s->folder, NULL);
    thorp_stock_content(program, &s->stock, NULL);
    // The key is no option, since other users can read a command line.
    thorp_bytes key_file = {0};
    if (thorp_data_path("nexus-key", &key_file, NULL) == THORP_OK) {
        thorp_file_read(key_file.data, LARGEST_KEY_FILE, &s->key, NULL);
    }
    thorp_bytes_free(&key_file);
    const char *key = variable("THORP_NEXUS_KEY");
    s->def = (thorp_mods_def){.size = sizeof s->def,
                              .folder = s->folder.data,
                              .stock = s->stock.data,
                              .indexes = s->indexes,
                              .nexus_game = variable("THORP_NEXUS_GAME"),
                              .nexus_key = key ? key : s->key.data,
                              .nexus_api = variable("THORP_NEXUS_API")};
}

void mod_sources_free(mod_sources *s)
{
    thorp_bytes_free(&s->folder);
    thorp_bytes_free(&s->stock);
    thorp_bytes_free(&s->key);
}
