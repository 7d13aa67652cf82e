#include "app/platform.h"

int lti_platform_run(int (*run)(int argc, char **argv), int argc, char **argv)
{
    return run(argc, argv);
}

bool lti_platform_paces_frames(void)
{
    return false;
}

void lti_platform_stay(void)
{
}

void lti_platform_ended(int status)
{
    (void)status;
}
