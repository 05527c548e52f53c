/* Destroying and resetting zones that still hold objects. */
#include "objects.h"

#include "arena_zone.h"

#include <string.h>
#include <zonealloc.h>

enum { OBJECTS = 150 };

static const char key;

static id *ivar_of(id object)
{
    return (id *)(object + 2);
}

static id create_in(malloc_zone_t *zone, Class cls, size_t index)
{
    return index % 2 ? class_createInstanceFromZone(cls, 0, zone)
                     : zoneobjc_create_nonpointer_in_zone(cls, 0, zone);
}

/* Gives each object every kind of state that is kept outside it. */
static void entangle(malloc_zone_t *zone, Class cls, id outsider, id objects[], id weak[])
{
    for (size_t index = 0; index < OBJECTS; index++) {
        id object = objects[index] = create_in(zone, cls, index);
        assert_int_equal(_objc_rootRetainCount(object), 1);
        assert_null(objc_getAssociatedObject(object, &key));
        for (int count = 0; count < 300; count++)
            objc_retain(object);
        objc_initWeak(&weak[index], object);
        objc_initWeak(ivar_of(object), index % 3 ? outsider : objects[0]);
        objc_setAssociatedObject(object, &key, outsider, OBJC_ASSOCIATION_RETAIN);
        id insider = create_in(zone, cls, index);
        objc_setAssociatedObject(object, NULL, insider, OBJC_ASSOCIATION_RETAIN);
        objc_release(insider);
    }
}

static void expect_disentangled(id outsider, id weak[])
{
    for (size_t index = 0; index < OBJECTS; index++)
        assert_null(weak[index]);
    assert_int_equal(_objc_rootRetainCount(outsider), 1);
}

static void discard_repeatedly(bool by_reset)
{
    Class cls = make_counted_class();
    id outsider = objc_alloc(cls), objects[OBJECTS], weak[OBJECTS], first_address = nil;
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    bool was_reused = false;
    for (int round = 0; round < 5; round++) {
        entangle(zone, cls, outsider, objects, weak);
        for (size_t index = 0; index < OBJECTS; index++)
            was_reused |= objects[index] == first_address;
        first_address = objects[OBJECTS / 2 + 1];
        if (by_reset) {
            assert_true(zonealloc_reset(zone));
        } else {
            malloc_destroy_zone(zone);
            zone = malloc_create_zone(0, 0);
        }
        expect_disentangled(outsider, weak);
    }
    assert_true(was_reused);
    assert_int_equal(dealloc_count(), 0);

    /* A weak ivar that was still registered would now be set to nil. */
    id *blocks[4 * OBJECTS];
    for (size_t index = 0; index < 4 * OBJECTS; index++) {
        blocks[index] = malloc_zone_malloc(zone, class_getInstanceSize(cls));
        blocks[index][2] = outsider;
    }
    objc_release(outsider);
    for (size_t index = 0; index < 4 * OBJECTS; index++)
        assert_ptr_equal(blocks[index][2], outsider);
}

TEST(a_destroyed_zone_leaves_nothing_behind)
{
    discard_repeatedly(false);
}

TEST(a_reset_zone_leaves_nothing_behind)
{
    discard_repeatedly(true);
}

TEST(a_caller_made_zone_leaves_nothing_behind)
{
    Class cls = make_counted_class();
    for (int has_optional_slots = 0; has_optional_slots <= 1; has_optional_slots++) {
        id outsider = objc_alloc(cls), objects[OBJECTS], weak[OBJECTS], bystander;
        objc_initWeak(&bystander, outsider);
        malloc_zone_t *zone = arena_create(10, has_optional_slots);
        malloc_zone_register(zone);
        objc_release(create_in(zone, cls, 0));
        objc_release(create_in(zone, cls, 1));
        assert_int_equal(arena_calls(zone)->free + arena_calls(zone)->free_definite_size, 2);

        entangle(zone, cls, outsider, objects, weak);
        malloc_destroy_zone(zone);
        arena_make_inaccessible(zone);
        expect_disentangled(outsider, weak);
        assert_ptr_equal(bystander, outsider);
        objc_release(outsider);
        assert_null(bystander);
    }
}

TEST(other_zones_keep_their_state)
{
    Class cls = make_counted_class();
    malloc_zone_t *kept = malloc_create_zone(0, 0), *gone = malloc_create_zone(0, 0);
    id outsider = objc_alloc(cls), objects[2][OBJECTS], weak[2][OBJECTS];
    entangle(kept, cls, outsider, objects[0], weak[0]);
    entangle(gone, cls, outsider, objects[1], weak[1]);
    malloc_destroy_zone(gone);
    for (size_t index = 0; index < OBJECTS; index++) {
        assert_ptr_equal(weak[0][index], objects[0][index]);
        assert_int_equal(_objc_rootRetainCount(objects[0][index]), 301);
    }
    assert_int_equal(_objc_rootRetainCount(outsider), 1 + OBJECTS);
}

static void dealloc_releasing_ivar(id self, SEL selector)
{
    note("holder");
    objc_release(*ivar_of(self));
    call_nsobject(self, selector);
}

TEST(a_released_value_may_still_use_the_zones_objects)
{
    Class holder_class = make_class(Nil, 24);
    add_method(holder_class, "dealloc", dealloc_releasing_ivar);
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    id object = class_createInstanceFromZone(make_counted_class(), 0, zone);
    id holder = objc_alloc(holder_class);
    *ivar_of(holder) = objc_retain(object);
    objc_setAssociatedObject(object, &key, holder, OBJC_ASSOCIATION_RETAIN);
    objc_release(holder);
    malloc_destroy_zone(zone);
    expect_notes("holder ");
    assert_int_equal(dealloc_count(), 0);
}

static id mailbox;

/* One thread's objects die while the other destroys zones whose weak ivars point at them. */
static void publish_or_discard(unsigned number, void *cls)
{
    for (size_t round = 0; round < scaled(number ? 5000 : 100000); round++) {
        if (number == 0) {
            id object = objc_alloc(cls);
            objc_storeWeak(&mailbox, object);
            objc_release(object);
            continue;
        }
        malloc_zone_t *zone = malloc_create_zone(0, 0);
        for (size_t index = 0; index < 4; index++) {
            id object = create_in(zone, cls, index);
            assert_null(*ivar_of(object));
            objc_copyWeak(ivar_of(object), &mailbox);
        }
        malloc_destroy_zone(zone);
    }
}

TEST(a_discard_races_with_the_death_of_what_its_weak_ivars_point_at)
{
    run_together(3, publish_or_discard, make_counted_class());
    assert_int_equal(dealloc_count(), scaled(100000));
}
