/* What [Person alloc] does. Linked with the tracing build, which reports each step it takes. */
#import <malloc/malloc.h>
#import <objc/NSObject.h>
#import <objc/zoneobjc.h>
#import <stdio.h>

@interface Person : NSObject {
    const char *name;
    int age;
}
@end

@implementation Person
@end

static BOOL is_tracing;
static BOOL has_traced;

void zoneobjc_trace_step(const char *step, Class cls)
{
    has_traced = YES;
    if (is_tracing && cls)
        printf("  %s of %s\n", step, class_getName(cls));
    else if (is_tracing)
        printf("  %s\n", step);
}

static Person *traced_alloc(const char *title)
{
    printf("%s:\n", title);
    is_tracing = YES;
    Person *person = [Person alloc];
    is_tracing = NO;
    if (!has_traced)
        printf("  (only the tracing build shows the calls: see docs/runtime.md)\n");
    return person;
}

static void show_variables(Person *p1)
{
    Person *p2 = [p1 init];
    Person *p3 = [p1 init];
    printf("\np1 = [Person alloc]  object %p, variable %p\n", (void *)p1, (void *)&p1);
    printf("p2 = [p1 init]       object %p, variable %p\n", (void *)p2, (void *)&p2);
    printf("p3 = [p1 init]       object %p, variable %p\n", (void *)p3, (void *)&p3);
    printf("%s\n", p1 == p2 && p1 == p3 ? "One object in three variables." : "Different objects.");
}

static void show_sizes(Person *person)
{
    printf("\nclass_getInstanceSize  %zu\n", class_getInstanceSize([Person class]));
    printf("requested size         %zu\n", zoneobjc_requested_size([Person class], 0));
    if (malloc_zone_from_ptr(person))
        printf("malloc_size            %zu\n", malloc_size(person));
    else
        printf("malloc_size            0, for a block of the %s allocator\n",
               zoneobjc_allocator_name());
}

static void show_isa(const char *title, id object)
{
    zoneobjc_isa_t isa = zoneobjc_decode_isa(object);
    printf("\nisa %s: 0x%016lx\n", title, (unsigned long)isa.bits);
    printf("  nonpointer         %d\n", isa.nonpointer);
    printf("  has_assoc          %d\n", isa.has_assoc);
    printf("  has_cxx_dtor       %d\n", isa.has_cxx_dtor);
    printf("  shiftcls           0x%lx (%s)\n", (unsigned long)isa.cls >> 3,
           class_getName(isa.cls));
    printf("  magic              0x%x\n", isa.magic);
    printf("  weakly_referenced  %d\n", isa.weakly_referenced);
    printf("  has_sidetable_rc   %d\n", isa.has_sidetable_rc);
    printf("  extra_rc           %u\n", isa.extra_rc);
}

int main(void)
{
    Person *first = traced_alloc("First allocation");
    Person *later = traced_alloc("\nLater allocation");
    show_variables(first);
    show_sizes(first);
    show_isa("after alloc", first);
    [first release];
    [later release];

    malloc_zone_t *zone = malloc_create_zone(0, 0);
    show_isa("in a zone", class_createInstanceFromZone([Person class], 0, zone));
    malloc_destroy_zone(zone);
    return 0;
}
