/* Who a guest is to a host, so that one who comes back gets the same seats. It is made from a
 * secret of this user's, the invite's code, and which copy of the game in that match this is. So it
 * differs from match to match, and two windows on one machine are two players. */
#include "app/online/online.h"

enum {
    MAX_COPIES = 32,
    GROUPS = 256, /* of matches, whose copies are counted apart; it bounds the files left behind */
    PATH_SIZE = 4096
};

static uint64_t invent(void)
{
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    const uint64_t noise[] = { (uint64_t)now, SDL_GetPerformanceCounter(), (uintptr_t)&now };
    return lt_hash(0, noise, sizeof noise);
}

static uint64_t keep_secret(const char *folder)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%sidentity", folder);
    uint64_t secret = invent();
    size_t size = 0;
    void *kept = lt_file_read(path, sizeof secret, &size);
    if (kept && size == sizeof secret)
        SDL_memcpy(&secret, kept, size);
    else
        lt_file_write(path, &secret, sizeof secret);
    lt_free(kept);
    return secret;
}

uint64_t lti_online_identity(const char *invite, FILE **lock)
{
    const char *slash = SDL_strrchr(invite, '/'), *code = slash ? slash : invite;
    int group = (int)(lt_hash(0, code, SDL_strlen(code)) % GROUPS);
    uint64_t identity = invent();
    char *folder = SDL_GetPrefPath("Latido", "online");
    for (int copy = 0; folder && !*lock && copy < MAX_COPIES; copy++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%scopy-%d-%d.lock", folder, group, copy);
        *lock = lt_file_create(path);
        if (*lock)
            identity = lt_hash(keep_secret(folder) + (uint64_t)copy, code, SDL_strlen(code));
    }
    SDL_free(folder);
    return identity;
}
