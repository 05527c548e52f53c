#include "timer.h"

double timer_run(void (*set_up)(void), void (*measured)(void))
{
    set_up();
    measured();
    return 0;
}
