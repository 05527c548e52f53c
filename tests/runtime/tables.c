/* The hash table against a plain array, with a seeded sequence of operations. */
#include "objects.h"

#include "table.h"

TEST(a_table_agrees_with_an_array_as_it_grows_and_shrinks)
{
    enum { KEYS = 5000 };
    static uintptr_t model[KEYS];
    struct table *table = NULL;
    unsigned seed = 1;
    size_t count = 0, largest_mask = 0;
    for (uintptr_t step = 1; step <= 240000; step++) {
        size_t index = (size_t)rand_r(&seed) % KEYS;
        const void *key = (void *)((index + 1) * 16);
        assert_int_equal(table_get(table, key), model[index]);
        bool is_filling = (step - 1) / 40000 % 2 == 0;
        count -= model[index] != 0;
        model[index] = rand_r(&seed) % 100 < (is_filling ? 80 : 1) ? step : 0;
        count += model[index] != 0;
        if (model[index])
            table_set(&table, key, (void *)step);
        else
            table_unset(&table, key);
        if (table && table->mask > largest_mask)
            largest_mask = table->mask;
    }
    TABLE_FOR_EACH(struct table_pair, pair, table) {
        assert_int_equal(pair->value, model[pair->key / 16 - 1]);
        count--;
    }
    assert_int_equal(count, 0);
    assert_true(table->mask < largest_mask);
    free(table);
}
