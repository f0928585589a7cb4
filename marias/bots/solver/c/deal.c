#include "deal.h"

enum { DEADLY_HELPERS = 4 };

unsigned declarers_in(const Terms *terms, const World *world)
{
    unsigned declarers = 1u << terms->declarer;
    for (int seat = 0; seat < terms->players && terms->called != NONE; seat++)
        if (world->at[seat] & only(terms->called))
            declarers |= 1u << seat;
    return declarers;
}

bool has_four_helpers(const Terms *terms, const World *world)
{
    for (int seat = 0; seat < terms->players && terms->helper != NONE; seat++)
        if (seat != terms->declarer
            && count(world->at[seat] & whole_suit(terms->helper)) >= DEADLY_HELPERS)
            return true;
    return false;
}

static void count_marriages(Deal *deal, Cards hand, int side)
{
    FOR_EACH_CARD(kral, marriages_in(hand) & EVERY_SUIT(KRAL)) {
        int worth = marriage_worth(deal->terms, suit_of(kral));
        deal->tally.marriages[side] += worth;
        if (worth > deal->tally.best_marriage[side])
            deal->tally.best_marriage[side] = worth;
    }
}

Deal begin_deal(const Terms *terms, const World *world)
{
    Deal deal = {
        .terms = terms,
        .talon = world->at[TALON],
        .declarers = declarers_in(terms, world),
        .tricks_left = hand_size(terms),
        .trick = led_by(terms->leader),
        .tally.fate = has_four_helpers(terms, world) ? LOST : UNDECIDED,
    };
    for (int seat = 0; seat < terms->players; seat++) {
        Cards hand = deal.hands[seat] = world->at[seat];
        if (hand & seven_of(terms->trumps))
            deal.seven_side = side_of(deal.declarers, seat);
        if (terms->trumps != NONE)
            count_marriages(&deal, hand, side_of(deal.declarers, seat));
    }
    return deal;
}

/* The cards that a player would have had to play instead of `card`. */
static Cards denied_by(const Terms *terms, Trick trick, int card)
{
    Cards denied = 0;
    if (trick.size == 0)
        return denied;
    if (suit_of(card) != trick.led)
        denied |= whole_suit(trick.led);
    if (suit_of(card) != trick.led && suit_of(card) != terms->trumps)
        denied |= whole_suit(terms->trumps);
    if (below(trick.best) & only(card))
        denied |= above(trick.best);
    return denied;
}

static void close_trick(Deal *deal)
{
    Trick trick = deal->trick;
    int winners = side_of(deal->declarers, trick.winner), left = --deal->tricks_left;
    if (winners == DECLARERS && deal->terms->trumps != NONE)
        deal->tally.points += count(trick.cards & SHARP_CARDS) + (left == 0);
    if (deal->tally.fate == UNDECIDED)
        deal->tally.fate = fate_after(deal->terms, trick, left, winners, deal->seven_side);
    deal->trick = led_by(trick.winner);
}

void play(Deal *deal, int card)
{
    const Terms *terms = deal->terms;
    int seat = deal->trick.turn;
    if (marriages_in(deal->hands[seat]) & only(card)) {
        int side = side_of(deal->declarers, seat), worth = marriage_worth(terms, suit_of(card));
        deal->announced[side] += worth;
        if (!deal->tally.first_marriage[side])
            deal->tally.first_marriage[side] = worth;
    }
    if (card == terms->called)
        deal->secret_sides = 0;
    deal->hands[seat] &= ~only(card);
    deal->played |= only(card);
    deal->denied[seat] |= denied_by(terms, deal->trick, card);
    deal->trick = with_card(terms, deal->trick, card);
    if (deal->trick.size == terms->players)
        close_trick(deal);
}
