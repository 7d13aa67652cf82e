/* What a match needs of a timeline with late players, beyond its public calls. */
#ifndef LATIDO_TIMELINE_SHARED_H
#define LATIDO_TIMELINE_SHARED_H

#include <latido/timeline.h>

/* Keeps the states after this many more confirmed ticks, at no cost but their memory. For before
 * the first step. */
bool lti_timeline_keep_states(lt_timeline *timeline, int count);

/* The state block when `ticks` ticks had run, or NULL if that is not confirmed or no longer kept.
 */
const void *lti_timeline_state_at(const lt_timeline *timeline, int64_t ticks);

/* Its lt_sim_hash, worked out at the first asking. The state must be there. */
uint64_t lti_timeline_hash_at(lt_timeline *timeline, int64_t ticks);

/* As lt_timeline_give, but only as the guess for that tick and player. Another call of either
 * replaces it, with a rollback if it differs. It confirms nothing. */
bool lti_timeline_expect(lt_timeline *timeline, int64_t tick, int player,
                         const lt_player_input *input, const lt_message *messages,
                         size_t message_count);

/* Confirms no more than so many ticks, until the next call. Later ones count as guesses. */
void lti_timeline_set_ceiling(lt_timeline *timeline, int64_t ticks);

/* The cues of ticks that first run while it is muted are never reported, as when catching up. */
void lti_timeline_mute(lt_timeline *timeline, bool muted);

/* Writes all the confirmed ticks as a closed recording. Play can go on. */
bool lti_timeline_save(lt_timeline *timeline, const char *path);

#endif
