#include "bid_inputs.h"

#include <math.h>

/* Where each group of inputs begins. */
enum { TABLE_INPUTS = 0, MOVE_INPUTS = 420, HAND_INPUTS = 580, HOUSE_INPUTS = 1760 };

enum SuitKind { PLAIN_SUIT, TRUMP_SUIT, UNDECIDED_SUIT, HELPER_SUIT };

/* Steps of half a doubling, from a price of 1 up. */
static int price_step(double price)
{
    int exponent;
    frexp(price * price, &exponent);
    return exponent > 1 ? exponent - 1 : 0;
}

static void describe_rules(const Bidding *bidding, Features *features)
{
    const Rules *rules = bidding->rules;
    describe(features, rules->game * PHASES + bidding->phase, GAMES * PHASES);
    describe(features, rules->play, 3);
    describe(features, price_step(rules->betl / rules->rates.hra), 14);
    describe(features, price_step(rules->durch / rules->rates.hra), 14);
    describe(features, least(rules->max_flek, 3) - 1, 3);
    describe(features, price_step(fmin(rules->limit / rules->rates.hra, 256)) / 2, 9);
    describe_bits(features,
                  (uint32_t)(rules->rates.hundreds_double | rules->first_marriage_counts << 1
                             | rules->sitters << 2),
                  3);
}

/* A bit if a price is below its usual ratio to the hra, and another if it is above. Each has a
 * further bit beside it for twice as far. */
static uint32_t departure(double price, double usual)
{
    return (uint32_t)((price < usual) | (price <= usual / 2) << 1 | (price > usual) << 2
                      | (price >= usual * 2) << 3);
}

/* None of these inputs is active under the usual rules. */
static void describe_house_rules(const Rules *rules, Features *features)
{
    double hra = rules->rates.hra;
    features->next = HOUSE_INPUTS;
    describe_bits(features, departure(rules->sedma, 2 * hra), 4);
    describe_bits(features, departure(rules->quiet_sedma, hra), 4);
    describe_bits(features, departure(rules->rates.sto, 4 * hra), 4);
    describe_bits(features, departure(rules->rates.quiet_sto, 2 * hra), 4);
    describe_bits(features, !rules->rates.lost_sto_marriages, 1);
    describe_bits(features, !rules->red_doubles, 1);
    describe_bits(features, (uint32_t)rules->must_flek, 1);
    describe_bits(features, (uint32_t)rules->stosedma_at_once, 1);
}

static void describe_contract(const Bidding *bidding, const Terms *terms, Features *features)
{
    int points = terms->points.kind * 2 + terms->points.owner;
    int feat = terms->feat.kind * 2 + terms->feat.owner;
    describe(features, points * 10 + feat, 60);
    describe(features, points * 5 + least(bidding->fleks[POINTS], 4), 30);
    describe(features, least(terms->feat.kind, BETL) * 5 + least(bidding->fleks[FEAT], 4), 20);
    describe(features, terms->trumps == RED_SUIT && bidding->rules->red_doubles, 2);
    describe(features, bidding->called_rank + 1, RANKS + 1);
}

static void describe_records(const Bidding *bidding, int seat, Features *features)
{
    const Terms *terms = &bidding->terms;
    describe(features, seat * MOST_SEATS + terms->declarer, MOST_SEATS * MOST_SEATS);
    for (int i = 0; i < terms->players; i++, seat = next_seat(terms, seat)) {
        const Record *record = &bidding->records[seat];
        int next_seats = features->next + DEEDS + 2 + 2 * (RUNGS - 1);
        uint32_t known = bidding->known_sides >> seat & 1;
        uint32_t side = known << (bidding->known_declarers >> seat & 1);
        describe_bits(features, record->deeds << 2 | side, DEEDS + 2);
        if (bidding->rules->game == LICITOVANY) {
            describe(features, record->highest_bid, RUNGS - 1);
            describe(features, record->out_at, RUNGS - 1);
        }
        features->next = next_seats;
    }
}

/* The contract as the others know it. */
static Terms public_terms(const Bidding *bidding)
{
    Terms terms = bidding->terms;
    if (!bidding->is_public) {
        terms.trumps = terms.helper = terms.called = NONE;
        terms.points.kind = NO_POINTS;
        terms.feat.kind = QUIET_SEVEN;
    }
    return terms;
}

static Terms terms_for(const Bidding *bidding, int seat)
{
    return seat == bidding->terms.declarer ? bidding->terms : public_terms(bidding);
}

/* How many of a suit's cards could be made to take a trick, if `out` are the others' cards. */
static int betl_risks(unsigned own, unsigned out)
{
    int risks = 0, covered = 0;
    FOR_EACH_CARD(card, own)
        risks += count(out & below(card)) > covered++;
    return risks;
}

/* How many could lose a trick when the suit is led from the top. */
static int durch_risks(unsigned own, unsigned out)
{
    int masters = out ? count(own & above(highest(out))) : RANKS;
    return masters >= count(out) ? 0 : count(own) - masters;
}

static void describe_without_trumps(Cards hand, Cards talon, Features *features)
{
    Cards ranked = without_trumps(hand), out = ~without_trumps(hand | talon);
    int first = features->next, for_betl = 0, for_durch = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        unsigned own = holding(ranked, suit), others = holding(out, suit);
        int betl = betl_risks(own, others), durch = durch_risks(own, others);
        features->next = first;
        describe(features, least(betl, 3) * 4 + least(count(own), 3), 16);
        describe(features, least(durch, 3) * 4 + least(count(others) / 2, 3), 16);
        for_betl += betl;
        for_durch += durch;
    }
    describe(features, for_betl, 8);
    describe(features, for_durch, 8);
    unsigned red = holding(hand, RED_SUIT);
    describe(features, least(count(red), 6) * 4 + !!marriages_in(red) * 2 + (int)(red & 1), 28);
}

static void describe_hand(const Terms *terms, Cards hand, Cards talon, Features *features)
{
    Cards kept = lengths(hand), gone = lengths(talon), married = marriages_in(hand);
    for (int suit = 0; suit < SUITS; suit++) {
        int own = (int)holding(hand, suit), length = (int)holding(kept, suit), sharp = own >> TEN;
        int kind = terms->trumps == NONE    ? UNDECIDED_SUIT
                   : suit == terms->helper ? HELPER_SUIT
                                           : suit == terms->trumps;
        features->next = HAND_INPUTS; /* the suits share their inputs */
        describe(features, kind % HELPER_SUIT << RANKS | own, 3 << RANKS);
        describe(features, (least(length, 6) * 4 + sharp) * 4 + kind, 112);
        describe(features, (own >> 4) * 4 + kind, 64);
        describe(features, (own & 15) * 4 + kind, 64);
        if (holding(talon, suit)) {
            int top = highest(holding(talon, suit));
            describe(features, (least(length, 4) * 4 + sharp) * 2 + (holding(gone, suit) > 1), 40);
            describe(features, (top * 2 + (own >> top != 0)) * 2 + (suit == terms->trumps), 32);
        } else {
            features->next += 40 + 32;
        }
    }
    describe(features, count(hand & SHARP_CARDS), 7);
    describe(features, count(married) + !!(married & whole_suit(terms->trumps)), 8);
    describe(features, terms->called != NONE && hand & only(terms->called), 2);
    if (terms->trumps == NONE)
        describe_without_trumps(hand, talon, features);
}

/* Only the declarer knows the talon, and only once it is laid aside. */
static Cards talon_of(const Bidding *bidding, int seat, const World *world)
{
    return seat == bidding->terms.declarer && bidding->phase != AUCTION ? world->at[TALON] : 0;
}

static void describe_bidding(const Bidding *bidding, const Terms *terms, int seat,
                             Features *features)
{
    begin_features(features, TABLE_INPUTS);
    describe_rules(bidding, features);
    describe_contract(bidding, terms, features);
    describe_records(bidding, seat, features);
    describe_house_rules(bidding->rules, features);
}

/* In these phases a move changes the hand, or which suit is trumps. */
static bool move_shapes_hand(const Bidding *bidding)
{
    return bidding->phase <= DISCARDING || bidding->phase == ANNOUNCING;
}

void describe_question(const Bidding *bidding, Features *features)
{
    int seat = bidding->turn;
    Terms terms = terms_for(bidding, seat);
    if (bidding->phase == TAKING_OVER) /* křížový's forhont is asked too */
        terms.trumps = terms.called = NONE;
    describe_bidding(bidding, &terms, seat, features);
    if (!move_shapes_hand(bidding))
        describe_hand(&terms, seen_by(bidding, seat), talon_of(bidding, seat, &bidding->world),
                      features);
}

void describe_move(const Bidding *bidding, Move move, Features *features)
{
    Terms terms = bidding->terms;
    Cards hand = seen_by(bidding, bidding->turn), talon = 0;
    int detail = move.a;
    switch (move.verb) {
    case PICK:
        terms.trumps = suit_of(move.a);
        detail = terms.trumps == RED_SUIT && bidding->rules->red_doubles;
        break;
    case CALL:
        terms.called = terms.trumps * RANKS + move.a;
        break;
    case DISCARD:
        talon = only(move.a) | only(move.b);
        detail = 0;
        break;
    case TAKE_OVER:
        terms.trumps = NONE;
        break;
    case NAME:
        detail = move.a * 2 + move.b;
        break;
    case ANNOUNCE:
        set_rung(&terms, bidding->rules, move);
        break;
    }
    begin_features(features, MOVE_INPUTS);
    describe(features, move.verb * (RUNGS - 1) + least(detail, RUNGS - 2), VERBS * (RUNGS - 1));
    if (move.verb == ANNOUNCE)
        describe_bits(features, 1u << terms.points.kind | 8u << terms.feat.kind
                                    | (uint32_t)(terms.trumps == RED_SUIT) << 8, 9);
    if (move.verb == DOUBLE)
        describe_bits(features, (uint32_t)move.a << 9, 11);
    if (move_shapes_hand(bidding))
        describe_hand(&terms, hand & ~talon, talon, features);
}

void describe_table(const Bidding *bidding, int seat, Features *features)
{
    Terms terms = public_terms(bidding);
    describe_bidding(bidding, &terms, seat, features);
}

void describe_holding(const Bidding *bidding, int seat, const World *world, Features *features)
{
    Terms terms = public_terms(bidding);
    begin_features(features, HAND_INPUTS);
    describe_hand(&terms, world->at[seat], talon_of(bidding, seat, world), features);
}
