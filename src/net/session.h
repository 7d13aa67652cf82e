/* One sealed connection between a host and a guest. It outlives the paths that carry it, and uses
 * the direct one whenever that works both ways. */
#ifndef LATIDO_NET_SESSION_H
#define LATIDO_NET_SESSION_H

#include "paths.h"
#include "seal.h"
#include "stream.h"
#include "wire/allowance.h"

typedef enum lti_session_state {
    LTI_SESSION_GREETING, /* the other has not shown yet that it has the keys */
    LTI_SESSION_OPEN,
    LTI_SESSION_LEAVING, /* its last messages are on their way */
    LTI_SESSION_LEFT,    /* the other has said goodbye, and may need to hear that again */
    LTI_SESSION_OVER
} lti_session_state;

typedef struct lti_session {
    lti_paths *paths;
    lti_session_state state;
    int peer; /* its number while the game knows of it, or -1 */
    lti_seal seal;
    lti_stream stream;

    int direct, relayed, in_use; /* paths, or LTI_NO_PATH */
    bool is_heard_directly;      /* by the other, as it last said */
    int introductions;           /* that have been followed */
    int64_t heard_ns, heard_directly_ns, status_ns, probe_ns, progress_ns, patience_ns, ended_ns;
    uint32_t told; /* how much of the stream the other knows us to have */
    lti_allowance allowance;

    /* What the game is still to be given. */
    bool is_new;
    const uint8_t *loose;
    size_t loose_size;
    const char *loss;
} lti_session;

/* Its seal is the caller's to start. */
lti_session *lti_session_create(lti_paths *paths);
void lti_session_destroy(lti_session *session);

/* Says that a path leads to the other, or that it is gone. */
void lti_session_attach(lti_session *session, int path);
void lti_session_detach(lti_session *session, int path);

/* Takes a sealed packet, or refuses it. `plain` must last until its events have been taken. */
bool lti_session_receive(lti_session *session, int path, const uint8_t *packet, size_t size,
                         uint8_t plain[LTI_MAX_PACKET]);

/* What a packet that has been opened says. */
bool lti_session_take(lti_session *session, lti_packet_kind kind, const uint8_t *plain,
                      size_t size);

bool lti_session_next_event(lti_session *session, lt_peer_event *event);
bool lti_session_send(lti_session *session, const void *data, size_t size, bool reliable);

/* Sends the next piece of the stream. False if there is none, or no room for it now. */
bool lti_session_send_piece(lti_session *session);

/* Sends what else is due. When `flushing`, a packet is about to leave anyway. */
void lti_session_tend(lti_session *session, bool flushing);

/* Says goodbye, with an LTI_END_. The game hears no more of it. */
void lti_session_leave(lti_session *session, uint32_t why);

/* Ends it without a word to the other. The game is given the reason. */
void lti_session_lose(lti_session *session, const char *reason);

#endif
