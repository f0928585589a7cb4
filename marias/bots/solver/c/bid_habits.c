#include "bid_habits.h"

#include "answers.h"

enum { HIGHER_KIND = GAMES, LAST_USUAL_FLEK = 5 };

int bidding_kind(const Bidding *bidding)
{
    return bidding->is_public && bidding->terms.trumps == NONE ? HIGHER_KIND : bidding->rules->game;
}

int net_for_move(const Bidding *bidding)
{
    switch (bidding->phase) {
    case PICKING:
    case CALLING:
        return PICKING_NET;
    case DISCARDING:
        return bidding->terms.trumps == NONE ? HIGHER_DISCARD_NET : TRUMP_DISCARD_NET;
    case TAKING_OVER:
    case NAMING_HIGHER:
        return TAKEOVER_NET;
    case NAMING:
        return NAMING_NET;
    case AUCTION:
        return AUCTION_NET;
    case ANNOUNCING:
        return ANNOUNCING_NET;
    default:
        return DOUBLING_NETS + bidding_kind(bidding);
    }
}

/* The picked card is shown, so it should say little: a low one, but if possible not the seven. */
static int usual_pick(Cards suit)
{
    Cards low = suit & ~EVERY_SUIT(SEVEN) & (EVERY_SUIT(SVRSEK) - EVERY_SUIT(SEVEN));
    return lowest(if_any(low, suit));
}

static bool is_usual_announcement(const Bidding *bidding, Cards hand, Move move)
{
    enum { FEWEST_TRUMPS = 3, FEWEST_FOR_TWO_SEVENS = 7 };
    Terms terms = bidding->terms;
    set_rung(&terms, bidding->rules, move);
    /* Without the red seven, the second rung binds to the third. */
    if (terms.trumps == NONE || move.a == bidding->rung || (bidding->rung == 2 && move.a == 3))
        return true;
    int length = count(hand & (whole_suit(terms.trumps) | whole_suit(terms.helper)));
    return !(announced_sevens(&terms) & ~hand) && (terms.points.kind != STO || marriages_in(hand))
           && length >= (terms.helper == NONE ? FEWEST_TRUMPS : FEWEST_FOR_TWO_SEVENS);
}

static bool is_usual(const Bidding *bidding, Move move)
{
    Cards hand = seen_by(bidding, bidding->turn);
    switch (move.verb) {
    case PICK:
        return move.a == usual_pick(hand & whole_suit(suit_of(move.a)));
    case TAKE_OVER:
        return bidding->phase != PICKING; /* it can be said with all twelve cards seen */
    case CALL:
        return count(~hand & above(bidding->terms.trumps * RANKS + move.a)) < 2;
    case BID:
        return move.a <= bidding->rung + 1;
    case ANNOUNCE:
        return is_usual_announcement(bidding, hand, move);
    case DOUBLE:
        return !(move.a >> POINTS & 1 && bidding->fleks[POINTS] >= LAST_USUAL_FLEK)
               && !(move.a >> FEAT & 1 && bidding->fleks[FEAT] >= LAST_USUAL_FLEK);
    default:
        return true;
    }
}

int usual_moves(const Bidding *bidding, Move moves[MOST_MOVES])
{
    int size = 0, legal = legal_moves(bidding, moves);
    for (int i = 0; i < legal; i++)
        if (is_usual(bidding, moves[i]))
            moves[size++] = moves[i];
    return size;
}

void score_moves(const Net *net, const Bidding *bidding, const Move *moves, int size, float *scores)
{
    Features features;
    describe_question(bidding, &features);
    Layer shared = excited(net, &features);
    for (int i = 0; i < size; i++) {
        describe_move(bidding, moves[i], &features);
        scores[i] = score(net, &shared, &features);
    }
}

Move usual_move(const Nets *nets, const Bidding *bidding)
{
    Move moves[MOST_MOVES];
    float scores[MOST_MOVES];
    int size = usual_moves(bidding, moves);
    score_moves(&nets->of[net_for_move(bidding)], bidding, moves, size, scores);
    return moves[best_of(scores, size)];
}

bool has_spoken(const Bidding *bidding, int seat)
{
    const Record *record = &bidding->records[seat];
    return record->deeds || record->highest_bid || record->out_at
           || (bidding->is_public && seat == bidding->terms.declarer);
}

float score_holding(const Net *net, const Layer *table, const Bidding *bidding, int seat,
                    const World *world)
{
    Features features;
    describe_holding(bidding, seat, world, &features);
    return score(net, table, &features);
}
