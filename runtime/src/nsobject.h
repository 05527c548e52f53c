/* The built-in classes: NSObject, and Protocol. */
#ifndef ZONEOBJC_NSOBJECT_INTERNAL_H
#define ZONEOBJC_NSOBJECT_INTERNAL_H

/* Realizes them. Needs the runtime lock. */
void nsobject_start(void);

#endif
