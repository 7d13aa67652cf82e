/* One seat's input in a stream of bytes that several seats share. A tick in which the seat only
 * goes on as before takes no room; any other is an entry that lists its changes. */
#ifndef LATIDO_MATCH_TRACK_H
#define LATIDO_MATCH_TRACK_H

#include "timeline/match/wire.h"

enum {
    LTI_TURN_MESSAGES = LT_MAX_MESSAGES / LT_MAX_PLAYERS - 1 /* one is left for the seat's own */
};

/* What one seat did in one tick. */
typedef struct lti_turn {
    lt_player_input input;
    lt_message messages[LTI_TURN_MESSAGES + 1];
    size_t message_count;
} lti_turn;

/* A writer's or a reader's place. */
typedef struct lti_track {
    int64_t ticks;         /* done so far */
    int64_t entry_tick;    /* of the last entry */
    lt_player_input input; /* of the last tick */
    size_t at;             /* for a reader */
} lti_track;

/* Clears what lasts one tick. */
void lti_player_carry(lt_player_input *input);

/* What a stream may hold of a mouse or a wheel, and of typing, which is UTF-8. */
bool lti_is_sane_vector(lt_vec2 vector);
bool lti_is_sane_text(const char *text);

/* Adds the seat's next tick. */
void lti_track_write(lti_track *track, int seat, const lti_turn *turn, lti_buffer *stream);

/* Reads the seat's next tick, which the stream must cover; the messages point into it. False on
 * bytes that make no sense, which an entry for a seat from seat_count up is. */
bool lti_track_read(lti_track *track, int seat, int seat_count, const lti_buffer *stream,
                    lti_turn *turn);

#endif
