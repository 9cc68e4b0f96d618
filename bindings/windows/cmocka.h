// Stands in for cmocka, which is not packaged for MinGW. The first failure ends the program.
#ifndef THORP_WINDOWS_CMOCKA_H
#define THORP_WINDOWS_CMOCKA_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define print_message printf
#define fail_msg(...)                                                                              \
    (printf("%s:%d: error: ", __FILE__, __LINE__), printf(__VA_ARGS__), puts(""), exit(1))

#define assert_true(claim) ((claim) ? (void)0 : fail_msg("not so: %s", #claim))
#define assert_false(claim) assert_true(!(claim))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) assert_true((uint64_t)(a) == (uint64_t)(b))
#define assert_int_not_equal(a, b) assert_true((uint64_t)(a) != (uint64_t)(b))
#define assert_in_range(value, least, most) assert_true(is_between(value, least, most))
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)

typedef int (*fixture)(void **state);

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    fixture before, after;
};

// clang-format off
#define cmocka_unit_test(test) {#test, test, NULL, NULL}
#define cmocka_unit_test_setup_teardown(test, before, after) {#test, test, before, after}
// clang-format on
#define cmocka_run_group_tests(tests, before, after)                                               \
    run_group(tests, sizeof(tests) / sizeof *(tests), before, after)

static inline int is_between(uint64_t value, uint64_t least, uint64_t most)
{
    return value >= least && value <= most;
}

static inline int run_group(const struct CMUnitTest *tests, size_t count, fixture before,
                            fixture after)
{
    void *shared = NULL;
    assert_false(before && before(&shared));
    for (size_t i = 0; i < count; i++) {
        void *state = shared;
        fprintf(stderr, "%s\n", tests[i].name);
        assert_false(tests[i].before && tests[i].before(&state));
        tests[i].run(&state);
        assert_false(tests[i].after && tests[i].after(&state));
    }
    assert_false(after && after(&shared));
    printf("%d tests passed\n", (int)count);
    return 0;
}

#endif
