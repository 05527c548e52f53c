#include "fake_kernel.h"

#include "assertions.h"
#include "kernel.h"

#include <stdatomic.h>
#include <sys/mman.h>

/* Declares the two names that the linker's --wrap gives a function, under readable ones. */
#define WRAP(name)                                                                                 \
    __typeof__(kernel_##name) real_##name __asm__("__real_kernel_" #name);                         \
    __typeof__(kernel_##name) fake_##name __asm__("__wrap_kernel_" #name)

WRAP(page_size);
WRAP(map);
WRAP(unmap);
WRAP(resize);
WRAP(move);
WRAP(advise);
WRAP(milliseconds);

/* Relaxed throughout: ordering here would hide the allocator's races from ThreadSanitizer. */
#define LOAD(variable) atomic_load_explicit(&(variable), memory_order_relaxed)
#define STORE(variable, value) atomic_store_explicit(&(variable), value, memory_order_relaxed)
#define ADD(variable, value) atomic_fetch_add_explicit(&(variable), value, memory_order_relaxed)

static atomic_size_t call_count, refusal_count;
static atomic_size_t matching_calls, first_refused, end_of_refused;
static atomic_uint refused_calls;
static _Atomic uint64_t clock_milliseconds = 1000000;
static atomic_bool huge_pages_forced;
static void (*_Atomic release_hook)(void);

void fake_kernel_refuse(unsigned calls, size_t allowed, size_t refused)
{
    STORE(matching_calls, 0);
    STORE(first_refused, allowed);
    STORE(end_of_refused, allowed + refused);
    STORE(refused_calls, calls);
}

void fake_kernel_stop_refusing(void)
{
    STORE(refused_calls, 0);
}

size_t fake_kernel_call_count(void)
{
    return LOAD(call_count);
}

size_t fake_kernel_refusal_count(void)
{
    return LOAD(refusal_count);
}

void fake_kernel_advance_clock(uint64_t milliseconds)
{
    ADD(clock_milliseconds, milliseconds);
}

void fake_kernel_force_huge_pages(void)
{
    STORE(huge_pages_forced, true);
}

void fake_kernel_before_release(void (*hook)(void))
{
    STORE(release_hook, hook);
}

static bool refuses(unsigned call)
{
    ADD(call_count, 1);
    if (!(LOAD(refused_calls) & call))
        return false;
    size_t number = ADD(matching_calls, 1);
    bool refused = number >= LOAD(first_refused) && number < LOAD(end_of_refused);
    ADD(refusal_count, refused);
    return refused;
}

static size_t setting(const char *name)
{
    const char *value = getenv(name);
    return value ? strtoul(value, NULL, 10) : 0;
}

size_t fake_page_size(void)
{
    size_t fake = setting("FAKE_PAGE_SIZE");
    return fake > real_page_size() ? fake : real_page_size();
}

static size_t whole_pages(size_t size)
{
    return (size + fake_page_size() - 1) & -fake_page_size();
}

/* A call is refused by spoiling its address, so that the error comes from the real kernel. */
static void *checked_start(void *start, unsigned call)
{
    assert_int_equal((uintptr_t)start % fake_page_size(), 0);
    return (char *)start + refuses(call);
}

static void announce_release(void)
{
    void (*hook)(void) = LOAD(release_hook);
    if (hook)
        hook();
}

static void *map_below(size_t size, uintptr_t limit)
{
    static atomic_uintptr_t cursor;
    uintptr_t floor = limit / 8;
    for (int attempt = 0; attempt < 100 && size < limit - floor; attempt++) {
        uintptr_t hint = floor + ADD(cursor, size) % (limit - floor);
        void *start = mmap((void *)hint, size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (start == MAP_FAILED)
            break;
        if ((uintptr_t)start + size <= limit)
            return start;
        munmap(start, size);
    }
    return NULL;
}

static void *map_on_fake_page(size_t size)
{
    size_t slack = fake_page_size() - real_page_size();
    size_t address_bits = setting("FAKE_ADDRESS_BITS");
    char *start = address_bits ? map_below(size + slack, (uintptr_t)1 << address_bits)
                               : real_map(size + slack);
    if (!start)
        return NULL;
    size_t head = -(uintptr_t)start % fake_page_size();
    if (head > 0)
        real_unmap(start, head);
    if (head < slack)
        real_unmap(start + head + size, slack - head);
    return start + head;
}

void *fake_map(size_t size)
{
    if (refuses(CALL_MAP) || size > PTRDIFF_MAX)
        return real_map(0);
    void *start = map_on_fake_page(whole_pages(size));
    if (start && LOAD(huge_pages_forced))
        real_advise(start, size, MADV_HUGEPAGE);
    return start;
}

bool fake_unmap(void *start, size_t size)
{
    announce_release();
    return real_unmap(checked_start(start, CALL_UNMAP), whole_pages(size));
}

int fake_resize(void *start, size_t old_size, size_t new_size)
{
    return real_resize(checked_start(start, CALL_REMAP), whole_pages(old_size),
                       whole_pages(new_size));
}

bool fake_move(void *start, size_t old_size, void *target, size_t new_size)
{
    return real_move(checked_start(start, CALL_REMAP), whole_pages(old_size), target,
                     whole_pages(new_size));
}

bool fake_advise(void *start, size_t size, int advice)
{
    if (advice == MADV_DONTNEED || advice == MADV_FREE)
        announce_release();
    return real_advise(checked_start(start, CALL_ADVISE), whole_pages(size), advice);
}

uint64_t fake_milliseconds(void)
{
    return LOAD(clock_milliseconds);
}
