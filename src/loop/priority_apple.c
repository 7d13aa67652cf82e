/* An override, because a class that a thread sets for itself passes to the threads that it starts.
 */
#include "loop/priority.h"

#include <pthread.h>
#include <pthread/qos.h>

lti_priority lti_priority_raise(void)
{
    qos_class_t now = qos_class_self();
    if (now != QOS_CLASS_DEFAULT && now != QOS_CLASS_USER_INITIATED)
        return (lti_priority){ 0 };
    return (lti_priority){ .task = pthread_override_qos_class_start_np(
                               pthread_self(), QOS_CLASS_USER_INTERACTIVE, 0) };
}

void lti_priority_restore(const lti_priority *raised)
{
    if (raised->task)
        pthread_override_qos_class_end_np(raised->task);
}
