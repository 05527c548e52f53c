/* How an executable or shared library hands its compiled classes to the runtime. Every Objective-C
 * file gets this header through `objcflags`; a program never uses it by name. It includes nothing,
 * so that the feature macros at the top of a source file still take effect. */
#ifndef ZONEOBJC_IMAGE_H
#define ZONEOBJC_IMAGE_H

#ifdef __cplusplus
extern "C" {
#endif

struct zoneobjc_section {
    void *start;
    void *stop;
};

struct zoneobjc_image {
    struct zoneobjc_section selector_references;
    struct zoneobjc_section protocols;
    struct zoneobjc_section protocol_references;
    struct zoneobjc_section classes;
    struct zoneobjc_section categories;
    struct zoneobjc_section classes_with_load;
    struct zoneobjc_section categories_with_load;
    /* The C++ library's personality routine, if the image is linked with one. */
    void (*cxx_personality)(void);
};

#pragma GCC visibility push(default)

void zoneobjc_load_image(const struct zoneobjc_image *image);

/* Compiled classes and unwind tables refer to these two. */
extern struct method_cache _objc_empty_cache;
struct _Unwind_Exception;
struct _Unwind_Context;
int __objc_personality_v0(int version, int actions, __UINT64_TYPE__ exception_class,
                          struct _Unwind_Exception *exception, struct _Unwind_Context *context);

#ifdef __OBJC__
extern void zoneobjc_cxx_personality(void) __asm__("__gxx_personality_v0") __attribute__((weak));
#endif

#pragma GCC visibility pop

#ifdef __OBJC__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"

/* Weak and hidden: one for each image, and a section that the image lacks has null bounds. */
#define ZONEOBJC_PER_IMAGE __attribute__((weak, visibility("hidden")))
#define ZONEOBJC_DECLARE_SECTION(name)                                                             \
    extern ZONEOBJC_PER_IMAGE char __start_##name[], __stop_##name[]

ZONEOBJC_DECLARE_SECTION(objc_selrefs);
ZONEOBJC_DECLARE_SECTION(objc_protolist);
ZONEOBJC_DECLARE_SECTION(objc_protorefs);
ZONEOBJC_DECLARE_SECTION(objc_classlist);
ZONEOBJC_DECLARE_SECTION(objc_catlist);
ZONEOBJC_DECLARE_SECTION(objc_nlclslist);
ZONEOBJC_DECLARE_SECTION(objc_nlcatlist);

ZONEOBJC_PER_IMAGE char zoneobjc_image_is_loaded;

/* 101 is the earliest priority open to programs: classes are ready for the image's constructors. */
__attribute__((constructor(101))) static void zoneobjc_load_this_image(void)
{
    static const struct zoneobjc_image image = {
        {__start_objc_selrefs, __stop_objc_selrefs},
        {__start_objc_protolist, __stop_objc_protolist},
        {__start_objc_protorefs, __stop_objc_protorefs},
        {__start_objc_classlist, __stop_objc_classlist},
        {__start_objc_catlist, __stop_objc_catlist},
        {__start_objc_nlclslist, __stop_objc_nlclslist},
        {__start_objc_nlcatlist, __stop_objc_nlcatlist},
        zoneobjc_cxx_personality,
    };
    if (!zoneobjc_image_is_loaded) {
        zoneobjc_image_is_loaded = 1;
        zoneobjc_load_image(&image);
    }
}

#undef ZONEOBJC_DECLARE_SECTION
#undef ZONEOBJC_PER_IMAGE
#pragma clang diagnostic pop
#endif

#ifdef __cplusplus
}
#endif

#endif
