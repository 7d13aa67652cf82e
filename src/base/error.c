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

/* Sets *size to the bytes of the first character, or of the one stray byte. */
static bool starts_safely(const unsigned char *text, size_t *size)
{
    static const uint32_t smallest[] = { 0, 0, 0x80, 0x800, 0x10000 };
    size_t length = *text < 0x80                   ? 1
                    : *text < 0xC0 || *text > 0xF4 ? 0
                    : *text < 0xE0                 ? 2
                    : *text < 0xF0                 ? 3
                                                   : 4;
    uint32_t c = length == 1 ? *text : *text & 0x7Fu >> length;
    *size = 1;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return false;
        c = c << 6 | (text[i] & 0x3Fu);
    }
    *size = length > 0 ? length : 1;
    return length > 0 && c >= smallest[length] && !is_unsafe(c);
}

/* A message may quote a stranger's file, and must stay one line of plain text on a terminal. */
static void make_plain(char *message)
{
    const char *from = message;
    for (size_t size = 0; *from; from += size) {
        if (starts_safely((const unsigned char *)from, &size)) {
            memmove(message, from, size);
            message += size;
        } else {
            *message++ = '?';
        }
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
