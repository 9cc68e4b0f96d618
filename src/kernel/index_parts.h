// Inside the spatial index. On each floor, each key lists by sector, in pages of 8 x 8, and
// those in books of 8 x 8. Empty land takes no memory, and a search skips it by bits.
#ifndef THORP_KERNEL_INDEX_PARTS_H
#define THORP_KERNEL_INDEX_PARTS_H

#include "kernel/world.h"

enum {
    SECTOR_SHIFT = 4,
    SECTOR_MASK = (1 << SECTOR_SHIFT) - 1,
    SQUARE_SHIFT = 3,
    SQUARE_SIDE = 1 << SQUARE_SHIFT,
    SQUARE_PARTS = SQUARE_SIDE * SQUARE_SIDE,
    PAGE_SHIFT = SECTOR_SHIFT + SQUARE_SHIFT,
    BOOK_SHIFT = PAGE_SHIFT + SQUARE_SHIFT,
    MOST_WAITING = 16,
};

// An id, and in the lowest byte the row and column within its sector.
typedef uint64_t entry;

static inline entry entry_of(entity_id id, cell at)
{
    return id << 8 | (uint64_t)((at.y & SECTOR_MASK) << SECTOR_SHIFT | (at.x & SECTOR_MASK));
}

static inline entity_id entry_id(entry listed)
{
    return listed >> 8;
}

// `corner` is the first cell of its sector.
static inline cell entry_cell(entry listed, cell corner)
{
    return (cell){corner.x + (int32_t)(listed & SECTOR_MASK),
                  corner.y + (int32_t)(listed >> SECTOR_SHIFT & SECTOR_MASK)};
}

typedef struct bucket {
    int32_t count, capacity;
    entry items[];
} bucket;

// Most have one listing, which then costs neither a block nor a cache miss of its own.
typedef union sector_list {
    entry only;
    bucket *several;
} sector_list;

typedef struct index_page {
    uint64_t crowded;      // a bit for each sector with a bucket
    uint32_t *written_off; // per sector, the outlooks that find nothing there; NULL until one does
    sector_list sectors[SQUARE_PARTS];
} index_page;

// The bits of its pages lie together, so that a search reads no page in vain.
typedef struct index_book {
    uint32_t *written_off;                 // per page
    uint64_t filled_sectors[SQUARE_PARTS]; // for each page, a bit for each sector with a listing
    index_page *pages[SQUARE_PARTS];
} index_book;

typedef struct book_spine {
    uint64_t filled;  // a bit for each page with a listing, row by row
    index_book *book; // NULL until the first listing
} book_spine;

typedef struct entry_span {
    entry *items;
    int32_t count;
} entry_span;

// The sector must be filled.
static inline entry_span entries_in(index_page *page, int32_t part)
{
    sector_list *s = &page->sectors[part];
    return page->crowded >> part & 1U ? (entry_span){s->several->items, s->several->count}
                                      : (entry_span){&s->only, 1};
}

// One key on one floor.
typedef struct key_index {
    int32_t total;
    int32_t total_on_all; // floors; kept in that of the surface
    int32_t floor;        // set once it has marks
    bool is_marked;
    book_spine *books; // NULL until the first listing
} key_index;

typedef enum change_type {
    CHANGE_UNLIST,
    CHANGE_LIST,
    CHANGE_MOVE, // within its sector
} change_type;

typedef struct change {
    entity_id id;
    cell at;
    int32_t key;
    change_type type;
} change;

typedef struct channel_data {
    const channel *channel;
    heap *heap;
    bool sorted; // each bucket, by id
    int32_t waiting_count;
    change waiting[MOST_WAITING];
    int32_t books_across, book_count;
    int32_t key_count, floors;
    key_index keys[]; // each key's floors
} channel_data;

static inline key_index *key_on(channel_data *data, int32_t list, int32_t floor)
{
    return &data->keys[list * data->floors + floor];
}

// For reading: no change is left waiting.
channel_data *index_channel(const world *w, const channel *c);

static inline int32_t books_over(int32_t cells)
{
    return ((cells - 1) >> BOOK_SHIFT) + 1;
}

static inline book_spine *spine_at(const key_index *k, int32_t books_across, cell at)
{
    return &k->books[(cell_row(at) >> BOOK_SHIFT) * books_across + (at.x >> BOOK_SHIFT)];
}

// The number of a cell's sector within its page, or with PAGE_SHIFT of its page within its book.
static inline int32_t part_at(cell at, int32_t shift)
{
    return (at.y >> shift & (SQUARE_SIDE - 1)) * SQUARE_SIDE + (at.x >> shift & (SQUARE_SIDE - 1));
}

#endif
