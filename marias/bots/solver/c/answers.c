#include "answers.h"

#include "doubling.h"
#include "ladder.h"

static bool suits_fit(int rung, int trumps, int helper)
{
    int colour = trumps == NONE ? NO_TRUMPS : trumps == RED_SUIT ? RED : PLAIN;
    return colour == LADDER[rung].colour
           && (LADDER[rung].feat == DVE_SEDMY ? helper != NONE && helper != trumps
                                              : helper == NONE);
}

static int announcements(const Bidding *bidding, Move *moves)
{
    int size = 0;
    for (int8_t rung = (int8_t)bidding->rung; rung <= RUNGS; rung++)
        for (int8_t trumps = NONE; trumps < SUITS; trumps++)
            for (int8_t helper = NONE; helper < SUITS; helper++)
                if (suits_fit(rung, trumps, helper)
                    && (rung > SEDMA_RUNGS || seen_by(bidding, bidding->turn) & seven_of(trumps)))
                    moves[size++] = (Move){ANNOUNCE, rung, trumps, helper};
    if (bidding->rung == 1)
        moves[size++] = (Move){.verb = FOLD};
    return size;
}

static int discards(const Bidding *bidding, Move *moves)
{
    const Terms *terms = &bidding->terms;
    Cards spare =
        seen_by(bidding, bidding->turn) & ~scoring_cards(terms) & ~announced_sevens(terms);
    int size = 0;
    if (bidding->picked != NONE) {
        spare &= ~only(bidding->picked);
        moves[size++] = (Move){.verb = TAKE_OVER};
    }
    FOR_EACH_CARD(high, spare)
        FOR_EACH_CARD(low, spare & (only(high) - 1))
            moves[size++] = (Move){DISCARD, (int8_t)low, (int8_t)high, 0};
    return size;
}

static int higher_games(const Bidding *bidding, Move *moves)
{
    int size = 0, named = bidding->terms.feat.kind;
    for (int8_t game = BETL; game <= DURCH; game++)
        if (game > named)
            moves[size++] = (Move){NAME_HIGHER, game, 0, 0};
    return size;
}

int legal_moves(const Bidding *bidding, Move moves[MOST_MOVES])
{
    Cards hand = seen_by(bidding, bidding->turn);
    bool voleny = bidding->rules->game == VOLENY;
    int size = 0;
    switch (bidding->phase) {
    case PICKING:
        FOR_EACH_CARD(card, hand)
            moves[size++] = (Move){PICK, (int8_t)card, 0, 0};
        if (voleny && bidding->rules->blind_trump)
            moves[size++] = (Move){.verb = PICK_BLIND};
        if (voleny)
            moves[size++] = (Move){.verb = TAKE_OVER};
        return size;
    case CALLING:
        for (int8_t rank = 0; rank < RANKS; rank++)
            moves[size++] = (Move){CALL, rank, 0, 0};
        return size;
    case DISCARDING:
        return discards(bidding, moves);
    case TAKING_OVER:
        moves[0] = (Move){.verb = PASS};
        moves[1] = (Move){.verb = TAKE_OVER};
        return voleny ? 2 : 1 + higher_games(bidding, moves + 1);
    case NAMING_HIGHER:
        return higher_games(bidding, moves);
    case NAMING:
        for (int8_t sto = 0; sto <= !!marriages_in(hand); sto++)
            for (int8_t sedma = 0; sedma <= !!(hand & seven_of(bidding->terms.trumps)); sedma++)
                moves[size++] = (Move){NAME, sto, sedma, 0};
        return size;
    case AUCTION:
        moves[size++] = (Move){.verb = PASS};
        if (bidding->turn == bidding->holder)
            moves[size++] = (Move){BID, (int8_t)bidding->rung, 0, 0};
        for (int rung = bidding->rung + 1; rung <= RUNGS && bidding->turn != bidding->holder;
             rung++)
            moves[size++] = (Move){BID, (int8_t)rung, 0, 0};
        return size;
    case ANNOUNCING:
        return announcements(bidding, moves);
    case DOUBLING:
        return doubling_moves(bidding, moves);
    default:
        return 0;
    }
}

static bool between(int low, int value, int high) { return low <= value && value <= high; }

bool is_answer(const Bidding *bidding, Move move)
{
    int phase = bidding->phase;
    bool voleny = bidding->rules->game == VOLENY;
    switch (move.verb) {
    case PASS:
        return phase == TAKING_OVER || phase == AUCTION;
    case PICK:
        return phase == PICKING && between(NONE, move.a, PACK - 1);
    case CALL:
        return phase == CALLING && between(0, move.a, RANKS - 1);
    case DISCARD:
        return phase == DISCARDING && between(NONE, move.a, PACK - 1)
               && between(NONE, move.b, PACK - 1) && (move.a == NONE) == (move.b == NONE);
    case TAKE_OVER:
        return voleny && (phase == PICKING || phase == DISCARDING || phase == TAKING_OVER);
    case NAME_HIGHER:
        return phase == (voleny ? NAMING_HIGHER : TAKING_OVER) && between(BETL, move.a, DURCH);
    case NAME:
        return phase == NAMING;
    case BID:
        return phase == AUCTION && between(1, move.a, RUNGS);
    case ANNOUNCE:
        return phase == ANNOUNCING && between(1, move.a, RUNGS) && between(NONE, move.b, SUITS - 1)
               && between(NONE, move.c, SUITS - 1) && suits_fit(move.a, move.b, move.c);
    case DOUBLE:
        return phase == DOUBLING && between(0, move.a, (1 << SLOTS) - 1)
               && !(move.a & 1 << POINTS && bidding->fleks[POINTS] >= bidding->rules->max_flek)
               && !(move.a & 1 << FEAT && bidding->fleks[FEAT] >= bidding->rules->max_flek);
    case ADD:
        return phase == DOUBLING && bidding->terms.points.kind != NO_POINTS
               && bidding->rules->game != LICITOVANY
               && between(POINTS, move.a, FEAT) && between(DECLARERS, move.b, DEFENCE);
    default:
        return false;
    }
}
