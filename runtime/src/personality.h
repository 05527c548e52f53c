/* Unwinding through compiled Objective-C. clang names __objc_personality_v0 in every function that
 * has a clean-up or a C++ handler. There are no Objective-C exceptions, so C++'s routine serves. */
#ifndef ZONEOBJC_PERSONALITY_H
#define ZONEOBJC_PERSONALITY_H

/* Takes __gxx_personality_v0 as an image sees it, which may be NULL. */
void personality_offer(void (*cxx_personality)(void));

#endif
