#include "bench/huge_pages.h"

#include <stdlib.h>

#if defined(__linux__) && defined(__GLIBC__)
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PAGE = 4096,
    HEAP_STEP = 32 << 20,
};

static void advise(char *from, const char *to)
{
    from += (PAGE - (uintptr_t)from % PAGE) % PAGE;
    if (to > from) {
        // Only a hint: without it the world is the same, and slower.
        (void)madvise(from, (size_t)(to - from) / PAGE * PAGE, MADV_HUGEPAGE);
    }
}

// `context` is where the heap ended when it was last advised.
static void *resize(void *context, void *block, size_t size)
{
    char **advised = context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    char *resized = realloc(block, size);
    char *end = sbrk(0);
    if (end != *advised) {
        advise(*advised, end);
        *advised = end;
    } else if (resized && size >= HEAP_STEP) {
        advise(resized, resized + size);
    }
    return resized;
}

thorp_allocator huge_page_allocator(void)
{
    static char *advised;
    // Everything then comes from one heap that grows in long runs, which can be huge pages.
    mallopt(M_MMAP_THRESHOLD, HEAP_STEP);
    mallopt(M_TOP_PAD, HEAP_STEP);
    advised = sbrk(0);
    return (thorp_allocator){resize, &advised};
}
#else
thorp_allocator huge_page_allocator(void)
{
    return (thorp_allocator){0};
}
#endif
