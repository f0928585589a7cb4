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

/* The weights here and below are those that made the fewest nodes in random deals. A good lead
 * takes sharp cards, and leaves the opponents little to choose from. */
static int promise_of_lead(const Deal *deal, Trick trick, int card)
{
    const Terms *terms = deal->terms;
    int side = side_of(deal->declarers, trick.turn);
    Cards trumps = whole_suit(terms->trumps), suit = whole_suit(suit_of(card));
    Trick led = with_card(terms, trick, card), end = foreseen(deal, led);
    int sharps = count(end.cards & SHARP_CARDS);
    int score = side_of(deal->declarers, end.winner) == side ? 16 * sharps - 8 : -4 * sharps;
    score += 12 * (end.winner == trick.turn) - 6 * (suit == trumps);
    score -= 2 * count(deal->hands[trick.turn] & suit) + rank_of(card);
    for (int seat = led.turn; seat != trick.turn; seat = next_seat(terms, seat)) {
        Cards hand = deal->hands[seat];
        bool discards = !(hand & (suit | trumps));
        if (side_of(deal->declarers, seat) == side)
            score -= 12 * discards;
        else
            score += 12 * !!(hand & suit & trumps) - 24 * discards
                     - 4 * count(dutiful_cards(terms, led, hand));
    }
    return score;
}

static int promise_of_reply(const Deal *deal, Trick trick, int card)
{
    const Terms *terms = deal->terms;
    Trick end = foreseen(deal, with_card(terms, trick, card));
    int sharps = count(end.cards & SHARP_CARDS);
    bool won = side_of(deal->declarers, end.winner) == side_of(deal->declarers, trick.turn);
    return 16 * (won ? 1 + sharps : -sharps) + 14 * (only(card) == seven_of(terms->trumps))
           - rank_of(card);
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
        return (trick.size ? promise_of_reply : promise_of_lead)(deal, trick, card);
    }
}
