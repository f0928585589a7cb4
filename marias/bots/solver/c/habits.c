#include "habits.h"

#include "bill.h"
#include "moves.h"

enum { CARD_INPUTS = 512 };

/* How often a player does something that the net knows nothing of. */
static const double WHIM = 0.05;

/* How strictly the others are taken to keep to the card with the best score. */
static const float READING_SHARPNESS = 3;

enum Relation { FOE, ALLY, UNKNOWN };

int net_for_card(const Deal *deal)
{
    enum { THREE_WITH_TRUMPS, FOUR_WITH_TRUMPS, BETL_KIND, DURCH_KIND };
    const Terms *terms = deal->terms;
    int kind = terms->players == 3 ? THREE_WITH_TRUMPS : FOUR_WITH_TRUMPS;
    if (terms->trumps == NONE)
        kind = terms->feat.kind == BETL ? BETL_KIND : DURCH_KIND;
    return (deal->trick.size ? FOLLOWING_NETS : LEADING_NETS) + kind;
}

static inline Cards unseen_by(const Deal *deal, int seat)
{
    Cards own_talon = seat == deal->terms->declarer ? deal->talon : 0;
    return ~(deal->hands[seat] | deal->played | own_talon);
}

/* Whoever holds the called card knows both sides. */
static inline int relation(const Deal *deal, int seat, int other)
{
    if (deal->secret_sides >> other & 1 && !(deal->hands[seat] & only(deal->terms->called)))
        return UNKNOWN;
    return side_of(deal->declarers, seat) == side_of(deal->declarers, other);
}

static inline int feat_for(const Deal *deal, int side)
{
    enum { QUIET, OURS, THEIRS, BOTH_SEVENS };
    Part feat = deal->terms->feat;
    if (feat.kind == SEDMA)
        return feat.owner == side ? OURS : THEIRS;
    return feat.kind == DVE_SEDMY ? BOTH_SEVENS : QUIET;
}

/* While the sides are secret, so is the score. */
static void describe_score(const Deal *deal, int seat, Features *features)
{
    const Terms *terms = deal->terms;
    int side = side_of(deal->declarers, seat), known = !deal->secret_sides;
    int scored = count(deal->played & ~deal->trick.cards & SHARP_CARDS);
    int ours = known * (side == DECLARERS ? deal->tally.points : scored - deal->tally.points);
    int theirs = known * (scored - ours), their_marriages = known * deal->announced[!side];
    Cards married = marriages_in(deal->hands[seat]);
    int our_marriages = known * deal->announced[side] + count(married)
                        + count(married & whole_suit(terms->trumps));
    int part = terms->points.kind == STO ? 2 + (terms->points.owner == side) : terms->points.kind;
    int lead = ours + our_marriages - theirs - their_marriages + ALL_POINTS;
    describe(features, part * 9 + ours, 36);
    describe(features, part * 9 + theirs, 36);
    describe(features, our_marriages / 2, 5);
    describe(features, their_marriages / 2, 5);
    describe(features, lead < 0 ? 0 : lead, 2 * ALL_POINTS + 1);
}

static inline int seven_place(Cards seven, Cards hand, Cards unseen)
{
    return hand & seven ? 2 : !!(unseen & seven);
}

void describe_turn(const Deal *deal, Features *features)
{
    const Terms *terms = deal->terms;
    Trick trick = deal->trick;
    int seat = trick.turn, side = side_of(deal->declarers, seat);
    int after_declarer = seat - terms->declarer + (seat < terms->declarer ? terms->players : 0);
    Cards hand = deal->hands[seat], unseen = unseen_by(deal, seat);
    Cards trumps = whole_suit(terms->trumps), own = lengths(hand), out = lengths(unseen);
    int winning = trick.size ? relation(deal, seat, trick.winner) : FOE;
    begin_features(features, 0);
    describe(features, (after_declarer * 2 + side) * 4 + trick.size, 32);
    describe(features, (deal->tricks_left - 1) * 2 + terms->players - 3, 2 * LARGEST_HAND);
    describe(features, count(trick.cards & scoring_cards(terms)) * 3 + winning, 12);
    for (int suit = 0; suit < SUITS; suit++) {
        int tops = holding(hand, suit) > holding(unseen, suit);
        int shape = least((int)holding(own, suit), 4) * 6 + least((int)holding(out, suit), 5);
        features->next = 64; /* the suits share their inputs */
        describe(features, (shape * 2 + tops) * 2 + (suit == terms->trumps), 120);
    }
    if (!trumps)
        return;
    describe(features, count(hand & trumps), 8);
    describe(features, count(unseen & trumps), 8);
    describe(features,
             feat_for(deal, side) * 3 + seven_place(seven_of(terms->trumps), hand, unseen), 12);
    describe(features, count(hand & SHARP_CARDS & ~trumps), 5);
    describe(features, count(unseen & SHARP_CARDS & ~trumps), 5);
    describe(features, (int)(holding(hand, terms->trumps) >> TEN << 2
                             | holding(unseen, terms->trumps) >> TEN), 16);
    describe_score(deal, seat, features);
    for (int other = next_seat(terms, seat); other != seat; other = next_seat(terms, other))
        describe(features,
                 relation(deal, seat, other) * 2 + !(unseen & trumps & ~deal->denied[other]), 6);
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
    begin_features(features, CARD_INPUTS);
    describe(features, kind * RANKS + rank, 3 * RANKS);
    describe(features, (length - 1) * 2 + is_trump, 12);
    describe(features, out_length * 2 + is_trump, 16);
    describe(features, least(out_above, 4) * 4 + least(own_above, 3), 20);
    describe(features, least(out_length - out_above, 4) * 4 + least(length - own_above - 1, 3), 20);
    describe(features, (eso * 3 + ten) * 3 + (rank < TEN ? 0 : rank - KRAL), 27);
    describe(features, least(guards_needed, 3) * 4 + wins * 2 + !marriages_in(own), 16);
    describe(features, is_trump << RANKS | (int)own, 2 << RANKS);
    describe(features, (int)out, 1 << RANKS);
    for (int other = next_seat(terms, seat); other != seat; other = next_seat(terms, other)) {
        int danger = threat(unseen & ~deal->denied[other], card, whole_suit(terms->trumps));
        describe(features, danger * 3 + relation(deal, seat, other), 18);
    }
}

int score_cards(const Nets *nets, const Deal *deal, Cards cards, int listed[LARGEST_HAND],
                float scores[LARGEST_HAND])
{
    const Net *net = &nets->of[net_for_card(deal)];
    Features features;
    describe_turn(deal, &features);
    Layer shared = excited(net, &features);
    int size = 0;
    FOR_EACH_CARD(card, cards) {
        describe_card(deal, card, &features);
        listed[size] = (int)card;
        scores[size++] = score(net, &shared, &features);
    }
    return size;
}

Cards unlike_cards(const Deal *deal, Cards cards)
{
    const Terms *terms = deal->terms;
    int seat = deal->trick.turn;
    Cards hand = deal->hands[seat], live = hand | unseen_by(deal, seat) | deal->trick.cards;
    Cards special = seven_of(terms->trumps) | seven_of(terms->helper);
    if (terms->first_marriage_counts)
        special |= marriages_in(hand);
    return distinct_cards(terms, cards, live, special);
}

double chance_of_card(const Nets *nets, const Deal *deal, int card)
{
    Cards legal = legal_now(deal), unlike = unlike_cards(deal, legal);
    if (count(unlike) == 1)
        return 1.0 / count(legal);
    int cards[LARGEST_HAND];
    float chances[LARGEST_HAND];
    soften(chances, score_cards(nets, deal, unlike, cards, chances), READING_SHARPNESS);
    int at = count(unlike & (only(card) - 1)), like = count(like_cards(legal, unlike, cards[at]));
    return (1 - WHIM) * chances[at] / like + WHIM / count(legal);
}

int usual_card(const Nets *nets, const Deal *deal)
{
    Cards legal = legal_now(deal);
    if (legal & (legal - 1))
        legal = unlike_cards(deal, legal);
    if (!(legal & (legal - 1)))
        return lowest(legal);
    int cards[LARGEST_HAND];
    float scores[LARGEST_HAND];
    return cards[best_of(scores, score_cards(nets, deal, legal, cards, scores))];
}

void play_blind(const Nets *nets, Deal *deal, int tricks_left)
{
    while (!is_over(deal) && deal->tricks_left > tricks_left)
        play(deal, usual_card(nets, deal));
}
