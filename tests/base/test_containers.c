// Memory, sorting, the registry and random numbers.
#include "base/heap.h"
#include "base/integer.h"
#include "base/registry.h"
#include "base/sort.h"
#include "base/testing.h"

static thorp_result fill_containers(const thorp_allocator *allocator, void *context)
{
    (void)context;
    heap h = heap_make(allocator);
    arena a = {.heap = &h};
    VECTOR(const char *) words = {0};
    for (int i = 0; i < 3000; i++) {
        const char *word = arena_copy(&a, "abcdefg", (size_t)(words.count % 7));
        if (word && !VECTOR_PUSH(&h, &words, word)) {
            assert_true(h.failed);
        }
    }
    for (int i = 0; i < words.count; i++) {
        assert_int_equal(strlen(words.items[i]), i % 7);
        assert_int_equal((uintptr_t)words.items[i] % 8, 0);
    }
    assert_int_equal(words.count, 3000 - h.failed);
    heap_free(&h, words.items);
    arena_free(&a);
    return h.failed ? THORP_ERROR_MEMORY : THORP_OK;
}

TEST(containers_keep_their_contents_when_memory_runs_out)
{
    assert_true(fail_each_allocation(fill_containers, NULL) > 10);
}

TEST(a_size_that_overflows_never_reaches_the_allocator)
{
    counting_memory memory = {0};
    heap h = heap_make(&(thorp_allocator){counting_resize, &memory});
    arena a = {.heap = &h};
    assert_null(heap_alloc(&h, SIZE_MAX / 4 + 2, 4));
    assert_null(arena_alloc(&a, SIZE_MAX / 4 + 2, 4));
    assert_true(h.failed);
    assert_int_equal(memory.requests, 0);
}

// Eleven bytes, so that a swap takes both a word and single bytes.
typedef struct odd_item {
    char bytes[11];
} odd_item;

static int compare_items(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(odd_item));
}

static bool item_before(const void *a, const void *b)
{
    return compare_items(a, b) < 0;
}

TEST(sorting_agrees_with_the_c_library)
{
    dice d = {.key = 1};
    for (int32_t count = 0; count <= 100; count++) {
        odd_item ours[100];
        odd_item theirs[100];
        for (size_t i = 0; i < sizeof ours; i++) {
            ((char *)ours)[i] = (char)dice_below(&d, 2);
        }
        memcpy(theirs, ours, sizeof ours);
        sort_items(ours, count, sizeof *ours, item_before);
        qsort(theirs, (size_t)count, sizeof *theirs, compare_items);
        assert_memory_equal(ours, theirs, sizeof ours);
    }
}

TEST(a_full_registry_finds_every_descriptor_and_no_other)
{
    static registry r;
    char descriptors[REGISTRY_CAPACITY + 1] = {0};
    for (int i = 0; i < REGISTRY_CAPACITY; i++) {
        registry_put(&r, &descriptors[i], &descriptors[i + 1]);
    }
    for (int i = 0; i < REGISTRY_CAPACITY; i++) {
        assert_ptr_equal(registry_get(&r, &descriptors[i]), &descriptors[i + 1]);
    }
    assert_null(registry_get(&r, &descriptors[REGISTRY_CAPACITY]));
}

TEST(dice_are_fair_and_a_draw_depends_only_on_its_number)
{
    dice d = {.key = hash_word(7, "weather")};
    int seen[6] = {0};
    for (int i = 0; i < 60000; i++) {
        dice resumed = {.key = d.key, .draws = (uint32_t)i};
        int32_t roll = dice_between(&d, 1, 6);
        assert_int_equal(roll, dice_between(&resumed, 1, 6));
        assert_in_range(roll, 1, 6);
        seen[roll - 1]++;
    }
    for (int i = 0; i < 6; i++) {
        assert_in_range(seen[i], 9600, 10400);
    }
}

TEST(clamping_and_division_handle_wide_values)
{
    assert_int_equal(clamp_i32(INT64_MAX, -3, 9), 9);
    assert_int_equal(clamp_i32(INT64_MIN, -3, 9), -3);
    assert_int_equal(divide_up(10, 5), 2);
    assert_int_equal(divide_up(11, 5), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(containers_keep_their_contents_when_memory_runs_out),
        cmocka_unit_test(a_size_that_overflows_never_reaches_the_allocator),
        cmocka_unit_test(sorting_agrees_with_the_c_library),
        cmocka_unit_test(a_full_registry_finds_every_descriptor_and_no_other),
        cmocka_unit_test(dice_are_fair_and_a_draw_depends_only_on_its_number),
        cmocka_unit_test(clamping_and_division_handle_wide_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
