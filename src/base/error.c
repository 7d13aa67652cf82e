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

/* Control codes, and the marks that reorder what follows them. */
static bool is_unsafe(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

/* A message may quote a stranger's file, and must stay one line of plain text on a terminal. */
static void make_plain(char *message)
{
    for (const char *from = message; *from;) {
        uint32_t character = lt_utf8_next(&from);
        bool is_plain = character != LT_UTF8_INVALID && !is_unsafe(character);
        message += lt_utf8_encode(is_plain ? character : '?', message);
    }
    *message = '\0';
}

bool lt_fail(const char *format, ...)
{
    char message[MESSAGE_SIZE]; /* a copy, because last_error may be one of the values */
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    make_plain(message);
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
    make_plain(message);
    if (log_hook) {
        log_hook(log_user, level, message);
        return;
    }
    const char *prefix = level == LT_LOG_ERROR     ? "error: "
                         : level == LT_LOG_WARNING ? "warning: "
                                                   : "";
    fprintf(stderr, "%s%s\n", prefix, message);
}
