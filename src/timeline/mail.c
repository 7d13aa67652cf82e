#include "timeline/mail.h"

#include "sim/sim.h"

#include <string.h>

static const lti_questions no_questions = { -1, -1 };

void lti_mail_clear(lti_mail *mail)
{
    for (size_t i = 0; i < mail->count; i++)
        lt_free(mail->letters[i].data);
    lt_free(mail->letters);
    *mail = (lti_mail){ .unanswered = no_questions };
}

static bool add(lti_mail *mail, lti_letter letter)
{
    if (mail->count == mail->room) {
        size_t room = 2 * mail->room + LT_MAX_MESSAGES;
        lti_letter *letters = lt_realloc(mail->letters, room, sizeof *letters);
        if (!letters)
            return false;
        mail->letters = letters;
        mail->room = room;
    }
    if (letter.message.size > 0) {
        letter.data = lt_alloc(letter.message.size, 1);
        if (!letter.data)
            return false;
        letter.message.data = memcpy(letter.data, letter.message.data, letter.message.size);
    }
    mail->letters[mail->count++] = letter;
    return true;
}

static void supersede(lti_mail *mail, int32_t id)
{
    for (size_t i = 0; i < mail->count; i++) {
        if (mail->letters[i].state == LTI_LETTER_IN_DOUBT && mail->letters[i].message.id == id) {
            mail->letters[i].state = LTI_LETTER_VOID;
            return;
        }
    }
}

/* Whether any of them was the game's own. */
static bool collect(lti_mail *mail, lt_sim *sim, lti_questions answers)
{
    bool any = false;
    for (const lt_message *m = sim->sent.messages; m < sim->sent.messages + sim->sent.count; m++) {
        supersede(mail, m->id);
        any |= m->id >= 0;
        if (!add(mail,
                 (lti_letter){ .message = *m, .tick = lt_sim_ticks(sim), .answers = answers }))
            lt_log(LT_LOG_WARNING, "a message was dropped: %s", lt_error());
    }
    lti_inbox_clear(&sim->sent);
    return any;
}

/* With no history there is no going back, and the sim's own queue is enough. */
static bool is_needed(const lt_sim *sim)
{
    return sim->journal.on && (sim->keyframes.capacity > 0 || sim->editable);
}

static lti_questions heard_before(lti_questions questions, int64_t tick)
{
    if (questions.first >= tick)
        return no_questions;
    return (lti_questions){ questions.first,
                            questions.last < tick ? questions.last : questions.first };
}

void lti_mail_collect(lti_mail *mail, lt_sim *sim)
{
    if (sim->sent.count == 0 || !is_needed(sim))
        return;
    lti_questions answers = heard_before(mail->unanswered, lt_sim_ticks(sim));
    if (answers.first < 0) /* requests may overlap */
        answers.first = answers.last;
    if (collect(mail, sim, answers))
        mail->unanswered.first = -1;
}

void lti_mail_note_cue(lti_mail *mail, lt_sim *sim)
{
    int64_t tick = lt_sim_ticks(sim) - 1;
    if (!is_needed(sim) || collect(mail, sim, (lti_questions){ tick, tick }))
        return;
    if (mail->unanswered.first < 0)
        mail->unanswered.first = tick;
    mail->unanswered.last = tick;
}

/* Play goes on from an earlier tick. */
static void sort_out(lti_mail *mail, int64_t tick)
{
    for (lti_letter *letter = mail->letters; letter < mail->letters + mail->count; letter++) {
        bool delivered = letter->state == LTI_LETTER_DELIVERED;
        if (letter->state == LTI_LETTER_VOID || letter->tick < tick + !delivered)
            continue;
        if (letter->message.id < 0) { /* about devices, so it goes with their input */
            letter->tick = tick;
            letter->state = delivered ? LTI_LETTER_VOID : LTI_LETTER_WAITING;
        } else if (letter->answers.first >= tick) {
            letter->state = LTI_LETTER_VOID;
        } else {
            bool sure = letter->answers.first >= 0 && letter->answers.last < tick;
            letter->state = sure || (!delivered && letter->answers.last < tick)
                                ? LTI_LETTER_WAITING
                                : LTI_LETTER_IN_DOUBT;
        }
    }
}

/* The game has loaded a snapshot or sought by itself, as a quick load does. That is play, and no
 * rewind: what was about to come still does, and nothing of another future. */
static void follow_game(lti_mail *mail, int64_t tick)
{
    for (lti_letter *letter = mail->letters; letter < mail->letters + mail->count; letter++) {
        bool delivered = letter->state == LTI_LETTER_DELIVERED;
        if (letter->state == LTI_LETTER_WAITING &&
            (letter->tick <= mail->left_at || letter->tick == tick))
            letter->tick = tick;
        else if (!delivered || letter->tick >= tick)
            letter->state = LTI_LETTER_VOID;
    }
}

void lti_mail_deliver(lti_mail *mail, lt_sim *sim)
{
    int64_t tick = lt_sim_ticks(sim);
    if (tick != mail->left_at && mail->count > 0)
        follow_game(mail, tick);
    else if (tick < mail->next_tick && mail->count > 0)
        sort_out(mail, tick);
    mail->unanswered = heard_before(mail->unanswered, tick);
    mail->left_at = mail->next_tick = tick + 1;
    lti_mail_collect(mail, sim);

    size_t kept = 0;
    bool has_room = true; /* what does not fit in this tick waits for the next, in order */
    for (size_t i = 0; i < mail->count; i++) {
        lti_letter *letter = &mail->letters[i];
        bool due = letter->state <= LTI_LETTER_IN_DOUBT && letter->tick <= tick;
        if (due && has_room && (has_room = lti_inbox_add(&sim->sent, &letter->message))) {
            letter->tick = tick;
            letter->state = LTI_LETTER_DELIVERED;
        }
        if (letter->state == LTI_LETTER_VOID ||
            (letter->state == LTI_LETTER_DELIVERED && letter->tick < lt_sim_earliest(sim)))
            lt_free(letter->data);
        else
            mail->letters[kept++] = *letter;
    }
    mail->count = kept;
}
