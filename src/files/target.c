// Where writing to a path really goes.
#include "target.h"

#include "path.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

// What the program prints after a rename over its own output would go to a file without a name.
static int redirection_to(const node *file)
{
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        node stream;
        if (system_look_at(descriptor, &stream) == 0 && node_same(&stream, file)) {
            return descriptor;
        }
    }
    return -1;
}

int target_find(target *t, const char *path)
{
    *t = (target){.descriptor = -1};
    int failure = system_look(path, &t->node);
    t->exists = !failure;
    if (failure && (failure != ENOENT || path[0] == '\0')) {
        return failure;
    }
    if (t->exists && t->node.type == NODE_FILE) {
        t->descriptor = redirection_to(&t->node);
    }
    failure = system_follow_links(path, t->exists, &t->path, &t->descriptor);
    t->folder = failure ? NULL : path_folder(t->path);
    return failure || t->folder ? failure : ENOMEM;
}

void target_free(target *t)
{
    free(t->path);
    free(t->folder);
}

bool target_is_stream(const target *t)
{
    return t->descriptor >= 0 || (t->exists && t->node.type != NODE_FILE);
}

static bool same_target(const target *a, const target *b)
{
    if (a->exists || b->exists) {
        return a->exists && b->exists && a->node.type != NODE_CHARACTERS &&
               node_same(&a->node, &b->node);
    }
    return a->path && b->path && system_names_match(path_name(a->path), path_name(b->path)) &&
           path_same_folder(a->folder, b->folder);
}

bool thorp_file_same(const char *a, const char *b)
{
    if (!a || !b) {
        return false;
    }
    target first;
    target second;
    int failure = target_find(&first, a);
    failure |= target_find(&second, b);
    bool same = !failure && same_target(&first, &second);
    target_free(&first);
    target_free(&second);
    return same;
}
