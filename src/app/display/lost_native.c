#include "app/display/display.h"

bool lti_context_is_lost(void)
{
    return false;
}
