/* One build of the game. None is ever unloaded, so whatever still points into one stays valid. */
#ifndef LATIDO_APP_LIVE_MODULE_H
#define LATIDO_APP_LIVE_MODULE_H

#include "app/flags.h"
#include "app/live/system.h"
#include "layout/layout.h"

#include <SDL3/SDL.h>

typedef enum lti_symbol_kind {
    LTI_SYMBOL_FUNCTION,
    LTI_SYMBOL_PART, /* of a function, apart from the rest */
    LTI_SYMBOL_CONSTANT,
    LTI_SYMBOL_VARIABLE,
    LTI_SYMBOL_RECORD /* a struct or union type, which has no address */
} lti_symbol_kind;

typedef struct lti_symbol {
    lti_symbol_kind kind;
    const char *name; /* the same in every build; what follows the last slash is the C name */
    uintptr_t address;
    size_t size;
    uint64_t shape;    /* a hash of its type, or of those of a function's variables */
    uint64_t detail;   /* a hash of a function's text, or 1 for a variable that points to data */
    uint8_t *baseline; /* what a variable held before the game ran */
} lti_symbol;

typedef struct lti_module {
    struct lti_module *older;
    int (*main)(int argc, char **argv);
    lti_layout *layout; /* NULL if the state's type is not named */

    /* From the debug information; without libdw there are none. */
    lti_symbol *symbols;
    size_t symbol_count;
    uintptr_t shift;     /* from the addresses in the file to those in memory */
    uintptr_t low, high; /* of all its symbols */
    char *text;
    const char *lines;

    /* From its main. */
    lt_game game;
    uintptr_t stack_low, stack_high; /* around main's variables */
    lti_options options;             /* that its setup was shown, if that ran again */

    int argc;
    char **argv;
    SDL_Semaphore *answered, *never;
    bool described, crashed;
    lti_crash crash;
} lti_module;

/* module.c */

lti_module *lti_module_load(const char *path, lti_module *older);

/* Calls its main on this thread. */
int lti_module_main(lti_module *module, int argc, char **argv);

/* Calls its main on a thread of its own, which stops for good in lt_run, so that main's variables
 * last. Fails if it does not get there, and sets `crashed` if that is why. */
bool lti_module_describe(lti_module *module, int argc, char **argv);

/* From lt_run: keeps the description. On a thread of the module's own it does not return. */
void lti_module_answer(lti_module *module, const lt_game *game);

/* symbols.c */

bool lti_symbols_read(lti_module *module, const char *path);
const lti_symbol *lti_symbol_at(const lti_module *module, uintptr_t address);

/* The symbol of the same name and kind in another module, or NULL. */
const lti_symbol *lti_symbol_in(const lti_module *other, const lti_symbol *symbol);

/* Appends a line such as "in update, at rules.c:23", if the address is in the module. */
bool lti_symbols_locate(const lti_module *module, uintptr_t address, char *text, size_t room);

/* statics.c: the game's data outside its state. */

/* Notes what the variables hold: those that point to data before main, and the rest after it. */
bool lti_statics_note(lti_module *module, bool before_main);

/* What a pointer into one build stands for in the next. Any other is left as it is. */
uintptr_t lti_statics_follow(const lti_module *from, const lti_module *to, uintptr_t address);

/* A variable that is in use and whose type has changed, or NULL. `held` are addresses in use. */
const lti_symbol *lti_statics_obstacle(const lti_module *from, const lti_module *to,
                                       const uintptr_t *held, size_t held_count);

/* Copies the variables that the game has changed, by name, and gives how many there were. */
size_t lti_statics_carry(const lti_module *from, const lti_module *to);

/* Follows every pointer that some memory seems to hold. */
void lti_statics_follow_all(const lti_module *from, const lti_module *to, uintptr_t start,
                            uintptr_t end);

static inline void *lti_pointer(uintptr_t address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
