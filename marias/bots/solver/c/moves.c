#include "moves.h"

/* The duties leave so little choice that a trick can be foreseen: everyone plays low, but gives
 * a sharp card to a trick that is as good as won. */
static Trick foreseen(const Deal *deal, Trick trick)
{
    const Terms *terms = deal->terms;
    while (trick.size < terms->players) {
        Cards cards = dutiful_cards(terms, trick, deal->hands[trick.turn]);
        bool is_last = trick.size + 1 == terms->players;
        bool ours = side_of(deal->declarers, trick.turn) == side_of(deal->declarers, trick.winner);
        bool high = beats(terms, highest(cards), trick.best) ? !is_last : ours;
        Cards sharp = cards & SHARP_CARDS;
        int card = high ? highest(if_any(sharp, cards)) : lowest(if_any(cards & ~sharp, cards));
        trick = with_card(terms, trick, card);
    }
    return trick;
}

static int promise_with_trumps(const Deal *deal, Trick trick, int card)
{
    const Terms *terms = deal->terms;
    int side = side_of(deal->declarers, trick.turn);
    Trick end = foreseen(deal, with_card(terms, trick, card));
    Cards trumps = whole_suit(terms->trumps);
    int at_stake = 8 + 16 * count(end.cards & SHARP_CARDS);
    int score = side_of(deal->declarers, end.winner) == side ? at_stake : -at_stake;
    for (int seat = 0; seat < terms->players; seat++)
        if (end.cards & deal->hands[seat] & trumps)
            score += side_of(deal->declarers, seat) == side ? -12 : 12;
    return score - rank_of(card);
}

static int promise_in_betl(const Deal *deal, Trick trick, int card)
{
    const Terms *terms = deal->terms;
    Cards declarers = deal->hands[terms->declarer];
    if (trick.turn == terms->declarer) {
        Cards others = (deal->hands[0] | deal->hands[1] | deal->hands[2] | deal->hands[3]);
        return 8 * count(others & ~declarers & below(card)) + rank_of(card);
    }
    if (trick.size == 0)
        return 16 * !!(declarers & above(card)) + 8 * !!(declarers & below(card)) - rank_of(card);
    return rank_of(card) + 8 * !!(declarers & whole_suit(suit_of(card)));
}

static int promise_in_durch(const Deal *deal, Trick trick, int card)
{
    if (trick.turn == deal->terms->declarer)
        return rank_of(card);
    return -rank_of(card) - 8 * !!(deal->hands[deal->terms->declarer] & below(card));
}

int promise(const Deal *deal, Trick trick, int card)
{
    switch (deal->terms->feat.kind) {
    case BETL:
        return promise_in_betl(deal, trick, card);
    case DURCH:
        return promise_in_durch(deal, trick, card);
    default:
        return promise_with_trumps(deal, trick, card);
    }
}
