/* Autorelease pools. */
#ifndef ZONEOBJC_AUTORELEASE_H
#define ZONEOBJC_AUTORELEASE_H

/* Before the first autorelease. */
void autorelease_start(void);

#endif
