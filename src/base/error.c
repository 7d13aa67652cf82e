/* What the library says: its version, the thread's last error and the log. */
#include <latido/base.h>

#include <stdarg.h>
#include <string.h>

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

#define QUOTED(x) #x
#define DOTTED(a, b, c) QUOTED(a) "." QUOTED(b) "." QUOTED(c)

enum {
    MESSAGE_SIZE = 1024
};

static THREAD_LOCAL char last_error[MESSAGE_SIZE];
static lt_log_fn log_hook;
static void *log_user;

const char *lt_version(void)
{
    return DOTTED(LT_VERSION_MAJOR, LT_VERSION_MINOR, LT_VERSION_PATCH);
}

const char *lt_error(void)
{
    return last_error;
}

bool lt_fail(const char *format, ...)
{
    char message[MESSAGE_SIZE]; /* a copy, because last_error may be one of the values */
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    memcpy(last_error, message, strlen(message) + 1);
    return false;
}

void lt_set_log(lt_log_fn log, void *user)
{
    log_hook = log;
    log_user = user;
}

void lt_log(lt_log_level level, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (log_hook) {
        log_hook(log_user, level, message);
        return;
    }
    const char *prefix = level == LT_LOG_ERROR     ? "error: "
                         : level == LT_LOG_WARNING ? "warning: "
                                                   : "";
    fprintf(stderr, "%s%s\n", prefix, message);
}
