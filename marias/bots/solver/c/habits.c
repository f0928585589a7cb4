#include "habits.h"

#include <math.h>

enum { TURN_INPUTS = 96 };

/* How often a player does something that the net knows nothing of. */
static const double WHIM = 0.05;

static inline Cards unseen_by(const Deal *deal, int seat)
{
    Cards own_talon = seat == deal->terms->declarer ? deal->talon : 0;
    return ~(deal->hands[seat] | deal->played | own_talon);
}

static inline bool are_allies(const Deal *deal, int one, int other)
{
    return side_of(deal->declarers, one) == side_of(deal->declarers, other);
}

static inline int feat_for(const Deal *deal, int side)
{
    enum { QUIET, OURS, THEIRS, BOTH_SEVENS };
    Part feat = deal->terms->feat;
    if (feat.kind == SEDMA)
        return feat.owner == side ? OURS : THEIRS;
    return feat.kind == DVE_SEDMY ? BOTH_SEVENS : QUIET;
}

void describe_turn(const Deal *deal, Features *features)
{
    const Terms *terms = deal->terms;
    Trick trick = deal->trick;
    int seat = trick.turn, side = side_of(deal->declarers, seat);
    int after_declarer = seat - terms->declarer + (seat < terms->declarer ? terms->players : 0);
    Cards hand = deal->hands[seat], trumps = whole_suit(terms->trumps);
    bool winning = trick.size && are_allies(deal, seat, trick.winner);
    begin_features(features, 0);
    describe(features, (after_declarer * 2 + side) * 4 + trick.size, 32);
    describe(features, deal->tricks_left - 1, LARGEST_HAND);
    describe(features, count(hand & trumps), 8);
    describe(features, count(unseen_by(deal, seat) & trumps), 8);
    describe(features, feat_for(deal, side) * 2 + !(hand & seven_of(terms->trumps)), 8);
    describe(features, count(trick.cards & scoring_cards(terms)) * 2 + winning, 8);
    describe(features, count(hand & scoring_cards(terms) & ~trumps), 5);
}

/* What another player, who may hold the `possible` cards, could do about `card`. */
static inline int threat(Cards possible, int card, Cards trumps)
{
    enum { NOTHING, TRUMP, FOLLOW, BEAT };
    if (possible & whole_suit(suit_of(card)))
        return (possible & above(card) ? BEAT : FOLLOW) + 2 * !(possible & trumps);
    return possible & trumps ? TRUMP : NOTHING;
}

void describe_card(const Deal *deal, int card, Features *features)
{
    const Terms *terms = deal->terms;
    int seat = deal->trick.turn, suit = suit_of(card), rank = rank_of(card);
    Cards hand = deal->hands[seat], unseen = unseen_by(deal, seat);
    unsigned own = holding(hand, suit), out = holding(unseen, suit);
    /* Four small sets in four bytes, so that they are counted at once. */
    Cards counts = lengths(own >> rank >> 1 | out >> rank << 8 | own << 16 | out << 24);
    int own_above = (int)holding(counts, 0), out_above = (int)holding(counts, 1);
    int length = (int)holding(counts, 2), out_length = (int)holding(counts, 3);
    int is_trump = suit == terms->trumps, kind = suit == terms->helper ? 2 : is_trump;
    int eso = (int)(own >> ESO) + 2 * (int)(out >> ESO);
    int ten = (int)(own >> TEN & 1) + 2 * (int)(out >> TEN & 1);
    int guards_needed = count(out >> highest(own));
    bool wins = deal->trick.size && beats(terms, card, deal->trick.best);
    begin_features(features, TURN_INPUTS);
    describe(features, kind * RANKS + rank, 3 * RANKS);
    describe(features, (length - 1) * 2 + is_trump, 12);
    describe(features, out_length * 2 + is_trump, 16);
    describe(features, least(out_above, 4) * 4 + least(own_above, 3), 20);
    describe(features, least(out_length - out_above, 4) * 4 + least(length - own_above - 1, 3), 20);
    describe(features, (eso * 3 + ten) * 3 + (rank < TEN ? 0 : rank - KRAL), 27);
    describe(features, least(guards_needed, 3) * 4 + wins * 2 + !marriages_in(own), 16);
    for (int other = next_seat(terms, seat); other != seat; other = next_seat(terms, other)) {
        int danger = threat(unseen & ~deal->denied[other], card, whole_suit(terms->trumps));
        describe(features, danger * 2 + are_allies(deal, seat, other), 12);
    }
}

/* Scores each of the `cards` at its index, and returns the best. */
static int score_cards(const Habits *habits, const Deal *deal, Cards cards, float scores[PACK])
{
    const Net *net = deal->trick.size ? habits->following : habits->leading;
    Features features;
    describe_turn(deal, &features);
    Layer turn = excited(net, AT_REST, &features);
    int best = lowest(cards);
    FOR_EACH_CARD(card, cards) {
        describe_card(deal, card, &features);
        scores[card] = log_odds(net, excited(net, turn, &features));
        if (scores[card] > scores[best])
            best = (int)card;
    }
    return best;
}

double chance_of_card(const Habits *habits, const Deal *deal, int card)
{
    Cards legal = legal_now(deal);
    if (legal == only(card))
        return 1;
    float scores[PACK], total = 0;
    int best = score_cards(habits, deal, legal, scores);
    FOR_EACH_CARD(other, legal)
        total += expf(scores[other] - scores[best]);
    return (1 - WHIM) * expf(scores[card] - scores[best]) / total + WHIM / count(legal);
}

void play_blind(const Habits *habits, Deal *deal, int tricks_left)
{
    float scores[PACK];
    while (!is_over(deal) && deal->tricks_left > tricks_left) {
        Cards legal = legal_now(deal);
        play(deal, legal & (legal - 1) ? score_cards(habits, deal, legal, scores) : lowest(legal));
    }
}
