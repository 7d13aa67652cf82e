/* Bindings as text, which docs/formats.md describes. Only changed actions are written, so that a
 * game's later defaults still reach a player who changed something else. */
#include "sim/input.h"

#include <stdlib.h>
#include <string.h>

#define HEADING "latido bindings "
#define NO_BREAK_SPACE "\xC2\xA0"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    FORMAT = 1,
    MAX_LINE_SIZE = 128
};

char *lt_input_export_bindings(const lt_input *input)
{
    const size_t room = (size_t)(LT_MAX_PLAYERS * LT_MAX_ACTIONS + 1) * MAX_LINE_SIZE;
    char *text = lt_alloc(room, 1);
    if (!text)
        return NULL;
    size_t size = (size_t)snprintf(text, room, HEADING "%d\n", FORMAT);
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++) {
            const lt_control *list = input->bindings.of[player][action];
            if (!memcmp(list, input->defaults.of[player][action], LT_MAX_CONTROLS * sizeof *list))
                continue;
            size += (size_t)snprintf(text + size, room - size, "%d", player);
            for (int i = 0; i < LT_MAX_CONTROLS && list[i]; i++)
                size += (size_t)snprintf(text + size, room - size, " %d", (int)list[i]);
            size += (size_t)snprintf(text + size, room - size, ":%s\n", input->names[action]);
        }
    }
    return text;
}

/* Passes spaces, tabs and no-break spaces. */
static const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t' || strncmp(at, NO_BREAK_SPACE, 2) == 0)
        at += *at == NO_BREAK_SPACE[0] ? 2 : 1;
    return at;
}

static bool ends_line(const char *at)
{
    return strchr("\r\n", *skip_blanks(at)) != NULL;
}

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Whether the rest of the line is the name, whatever its capitals and the blanks around it. */
static bool reads_as(const char *at, const char *name)
{
    at = skip_blanks(at);
    for (name = skip_blanks(name); !ends_line(name) && lower(*name) == lower(*at); name++)
        at++;
    return ends_line(name) && ends_line(at);
}

/* The action that the rest of the line names, or -1. The exact spelling comes first. */
static int find_action(const lt_input *input, const char *at)
{
    size_t size = strcspn(at, "\r\n");
    int found = -1;
    for (int action = 0; action < LT_MAX_ACTIONS; action++) {
        const char *name = input->names[action];
        if (name && strlen(name) == size && memcmp(name, at, size) == 0)
            return action;
        if (name && found < 0 && reads_as(at, name))
            found = action;
    }
    return found;
}

/* A number after any blanks, or -1 if there is none. */
static long read_number(const char **at)
{
    *at = skip_blanks(*at);
    if (**at < '0' || **at > '9')
        return -1;
    char *end = NULL;
    long number = strtol(*at, &end, 10);
    *at = end;
    return number;
}

static bool read_line(const lt_input *input, const char *at, lti_bindings *bindings)
{
    long player = read_number(&at);
    if (!lti_is_player(player))
        return lt_fail("it does not start with a player from 0 to %d", LT_MAX_PLAYERS - 1);
    lt_control list[LT_MAX_CONTROLS] = { LT_NO_CONTROL };
    for (long control = read_number(&at); control >= 0; control = read_number(&at)) {
        if (!lti_is_control(control))
            return lt_fail("there is no control %ld", control);
        if (!lti_bindings_add(list, (lt_control)control))
            return false;
    }
    if (*at++ != ':')
        return lt_fail("the controls are not followed by a colon and a name");
    int action = find_action(input, at);
    if (action >= 0)
        memcpy(bindings->of[player][action], list, sizeof list);
    return true;
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : at[0] != '\0');
}

bool lt_input_import_bindings(lt_input *input, const char *text)
{
    if (text && strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    long line = 2;
    for (; text && *text && ends_line(text); line++)
        text = next_line(text);
    text = text ? skip_blanks(text) : NULL;
    if (!text || strncmp(text, HEADING, strlen(HEADING)) != 0)
        return lt_fail("not bindings: the text does not start with \"" HEADING "%d\"", FORMAT);
    text += strlen(HEADING);
    long format = read_number(&text);
    if (format != FORMAT)
        return lt_fail("the bindings are in format %ld; this release reads %d", format, FORMAT);

    lti_bindings bindings = input->defaults;
    for (text = next_line(text); *text; text = next_line(text), line++) {
        if (!ends_line(text) && !read_line(input, text, &bindings))
            return lt_fail("bindings, line %ld: %s", line, lt_error());
    }
    input->bindings = bindings;
    lti_actions_refresh(input);
    return true;
}
