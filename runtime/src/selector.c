#include "selector.h"

#include "fatal.h"
#include "runtime_lock.h"
#include "table.h"

#include <stdlib.h>

#define KNOWN_SELECTOR_TEXT(field, text) text,
const struct known_selectors known_selectors = {KNOWN_SELECTORS(KNOWN_SELECTOR_TEXT)};

/* Maps a hash to a name. Names are never removed, so one whose hash is taken uses the next. */
static struct table *names;

enum { NAME_CHUNK_SIZE = 16384 };

/* Names are packed, so that a class's selectors tend to fall in different buckets of its cache. */
static const char *store_name(const char *name)
{
    static char *next;
    static size_t remaining;
    size_t length = strlen(name) + 1;
    size_t size = (length + BUCKET_SIZE - 1) / BUCKET_SIZE * BUCKET_SIZE;
    if (!next || size > remaining) {
        remaining = size > NAME_CHUNK_SIZE ? size : NAME_CHUNK_SIZE;
        next = allocated_or_fatal(aligned_alloc(BUCKET_SIZE, remaining));
    }
    char *stored = memcpy(next, name, length);
    next += size;
    remaining -= size;
    return stored;
}

/* The name's key, or the unused one that it would get. */
static const void *key_for(const char *name)
{
    uintptr_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (const char *letter = name; *letter; letter++)
        hash = (hash ^ (unsigned char)*letter) * 0x100000001b3;
    for (hash |= 1;; hash += 2) {
        const char *holder = table_get(names, (void *)hash);
        if (!holder || strcmp(holder, name) == 0)
            return (void *)hash;
    }
}

void selectors_start(void)
{
#define KNOWN_SELECTOR_ENTER(field, text) table_set(&names, key_for(text), SELECTOR(field));
    KNOWN_SELECTORS(KNOWN_SELECTOR_ENTER)
}

const char *name_find(const char *name)
{
    return table_get(names, key_for(name));
}

const char *name_intern(const char *name)
{
    const void *key = key_for(name);
    const char *interned = table_get(names, key);
    if (!interned) {
        interned = store_name(name);
        table_set(&names, key, (void *)interned);
    }
    return interned;
}

SEL sel_registerName(const char *name)
{
    if (!name)
        return NULL;
    runtime_lock();
    SEL selector = selector_intern(name);
    runtime_unlock();
    return selector;
}

SEL sel_getUid(const char *name)
{
    return sel_registerName(name);
}

const char *sel_getName(SEL selector)
{
    return selector ? (const char *)selector : "<null selector>";
}

BOOL sel_isEqual(SEL left, SEL right)
{
    return left == right;
}
