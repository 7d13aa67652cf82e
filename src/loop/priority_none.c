/* The browser and the BSDs offer nothing without a privilege. */
#include "loop/priority.h"

lti_priority lti_priority_raise(void)
{
    return (lti_priority){ 0 };
}

void lti_priority_restore(const lti_priority *raised)
{
    (void)raised;
}
