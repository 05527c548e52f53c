/* Protocols. Each image has its own copy of every protocol it uses; the first one seen stands for
 * them all. These need the runtime lock. */
#ifndef ZONEOBJC_PROTOCOL_H
#define ZONEOBJC_PROTOCOL_H

#include "compiled.h"

/* Names the class whose instances protocols are. */
void protocols_start(Class protocol_class);

/* The copy that stands for this protocol. */
struct compiled_protocol *protocol_register(struct compiled_protocol *protocol);

void protocols_attach(Class cls, const struct compiled_protocol_list *list);

#endif
