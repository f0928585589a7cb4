#include "bidding.h"

#include "doubling.h"
#include "ladder.h"

enum { FORHONT = 0, TALON_SIZE = 2, VOLENY_PACKET = 5, KRIZOVY_PACKET = 4 };

static const Part NO_PART = {NO_POINTS, DECLARERS, 0}, QUIET = {QUIET_SEVEN, DECLARERS, 1};

Bidding begin_bidding(const Rules *rules)
{
    int players = rules->game == KRIZOVY ? 4 : 3;
    return (Bidding){
        .rules = rules,
        .phase = rules->game == LICITOVANY ? AUCTION : PICKING,
        .turn = rules->game == LICITOVANY ? players - 1 : FORHONT,
        .bidder = players - 1,
        .picked = NONE,
        .called_rank = NONE,
        .talon_holder = rules->game == VOLENY ? FORHONT : NONE,
        .terms = {players, players + rules->sitters, FORHONT, FORHONT, NONE, NONE, NONE, NO_PART,
                  QUIET, 1, rules->limit, rules->rates, rules->first_marriage_counts, 0},
    };
}

int capacity(const Bidding *bidding, int place)
{
    const Terms *terms = &bidding->terms;
    if (place == TALON)
        return terms->players == 3 && bidding->talon_holder == NONE ? TALON_SIZE : 0;
    return place < terms->players ? hand_size(terms) + TALON_SIZE * (place == bidding->talon_holder)
                                  : 0;
}

int packet_size(const Bidding *bidding)
{
    if (bidding->phase != PICKING && bidding->phase != CALLING)
        return 0;
    return bidding->rules->game == VOLENY ? VOLENY_PACKET : KRIZOVY_PACKET;
}

static void set_contract(Terms *terms, const Rules *rules, int points, int feat, int trumps)
{
    const double rates[] = {[QUIET_SEVEN] = rules->quiet_sedma,
                            [SEDMA] = rules->sedma,
                            [DVE_SEDMY] = DVE_SEDMY_RATE,
                            [BETL] = rules->betl,
                            [DURCH] = rules->durch};
    terms->points = (Part){points, DECLARERS, points != NO_POINTS};
    terms->feat = (Part){feat, DECLARERS, rates[feat]};
    terms->trumps = trumps;
    terms->red = trumps == RED_SUIT && rules->red_doubles ? 2 : 1;
    terms->svrsek_first = rules->svrsek_first && trumps != NONE;
    terms->leader = trumps == NONE ? terms->declarer : FORHONT;
}

void set_named(Terms *terms, const Rules *rules, Move move)
{
    set_contract(terms, rules, move.a ? STO : HRA, move.b ? SEDMA : QUIET_SEVEN, terms->trumps);
}

void set_rung(Terms *terms, const Rules *rules, Move announcement)
{
    set_contract(terms, rules, LADDER[announcement.a].points, LADDER[announcement.a].feat,
                 announcement.b);
    terms->helper = announcement.c;
}

void set_picked(Bidding *bidding, int card)
{
    int trumps = card == NONE ? NONE : suit_of(card);
    bidding->picked = card;
    set_contract(&bidding->terms, bidding->rules, HRA, QUIET_SEVEN, trumps);
    if (trumps != NONE && bidding->called_rank != NONE)
        bidding->terms.called = trumps * RANKS + bidding->called_rank;
}

static void ask(Bidding *bidding, int phase, int seat)
{
    bidding->phase = phase;
    bidding->turn = seat;
}

static void note(Bidding *bidding, int deed)
{
    bidding->records[bidding->turn].deeds |= 1u << deed;
}

static void take_talon(Bidding *bidding, int seat)
{
    bidding->world.at[seat] |= bidding->world.at[TALON];
    bidding->world.at[TALON] = 0;
    bidding->talon_holder = bidding->terms.declarer = seat;
}

static void forget_trumps(Bidding *bidding)
{
    bidding->picked = bidding->terms.trumps = bidding->terms.called = NONE;
    bidding->terms.points = NO_PART;
    if (bidding->terms.feat.kind < BETL)
        bidding->terms.feat = QUIET;
    bidding->packet = 0;
}

static void pick(Bidding *bidding, int card)
{
    set_picked(bidding, card);
    bidding->phase = bidding->rules->game == VOLENY ? DISCARDING : CALLING;
    if (bidding->phase == DISCARDING)
        bidding->packet = 0;
}

static void discard(Bidding *bidding, Move move)
{
    Cards cards = move.a == NONE ? 0 : only(move.a) | only(move.b);
    bidding->world.at[bidding->turn] &= ~cards;
    bidding->world.at[TALON] = cards;
    bidding->talon_holder = NONE;
    if (bidding->rules->game == LICITOVANY) {
        begin_doubling(bidding);
    } else if (bidding->terms.points.kind == NO_POINTS) {
        bidding->phase = NAMING_HIGHER;
    } else {
        note(bidding, CHOSE_TRUMPS);
        if (bidding->rules->stosedma_at_once)
            bidding->phase = NAMING;
        else
            ask(bidding, TAKING_OVER, next_seat(&bidding->terms, bidding->turn));
    }
}

/* Where nobody may take a stosedma over, the contract is chosen in secret before they are asked. */
static void name_game(Bidding *bidding, Move move)
{
    set_named(&bidding->terms, bidding->rules, move);
    if (bidding->rules->stosedma_at_once && !(move.a && move.b))
        ask(bidding, TAKING_OVER, next_seat(&bidding->terms, bidding->turn));
    else
        begin_doubling(bidding);
}

/* In volený the others are asked after each game but a durch. In křížový all are asked once. */
static void offer_to_next(Bidding *bidding)
{
    const Terms *terms = &bidding->terms;
    bool voleny = bidding->rules->game == VOLENY;
    ask(bidding, TAKING_OVER, next_seat(terms, bidding->turn));
    if (voleny ? bidding->turn != terms->declarer && terms->feat.kind != DURCH
               : bidding->turn != FORHONT)
        return;
    if (voleny && terms->points.kind != NO_POINTS && !bidding->rules->stosedma_at_once)
        bidding->phase = NAMING;
    else
        begin_doubling(bidding);
}

static void name_higher(Bidding *bidding, int game)
{
    forget_trumps(bidding);
    bidding->terms.declarer = bidding->turn;
    set_contract(&bidding->terms, bidding->rules, NO_POINTS, game, NONE);
    bidding->is_public = true;
    if (game == BETL)
        note(bidding, NAMED_BETL);
    offer_to_next(bidding);
}

static void call_in_auction(Bidding *bidding, Move move)
{
    enum { THIRD_PLAYER = 1 };
    Record *record = &bidding->records[bidding->turn];
    int other = bidding->turn == bidding->holder ? bidding->bidder : bidding->holder;
    if (move.verb == BID) {
        bidding->rung = record->highest_bid = move.a;
        bidding->turn = other;
        return;
    }
    record->out_at = (int8_t)(bidding->rung + 1);
    if (bidding->passes++) {
        bidding->rung += !bidding->rung;
        take_talon(bidding, other);
        ask(bidding, ANNOUNCING, other);
    } else if (bidding->turn == bidding->holder) {
        bidding->turn = bidding->holder = THIRD_PLAYER;
    } else {
        bidding->turn = bidding->bidder = THIRD_PLAYER;
    }
}

void apply(Bidding *bidding, Move move)
{
    Terms *terms = &bidding->terms;
    if (bidding->phase == AUCTION) {
        call_in_auction(bidding, move);
        return;
    }
    switch (move.verb) {
    case PASS:
        note(bidding, terms->feat.kind < BETL ? DECLINED : DECLINED_DURCH);
        offer_to_next(bidding);
        break;
    case PICK:
    case PICK_BLIND:
        pick(bidding, move.verb == PICK ? move.a : bidding->blind);
        break;
    case CALL:
        bidding->called_rank = move.a;
        bidding->packet = 0;
        set_picked(bidding, bidding->picked);
        note(bidding, CHOSE_TRUMPS);
        ask(bidding, TAKING_OVER, FORHONT);
        break;
    case DISCARD:
        discard(bidding, move);
        break;
    case TAKE_OVER:
        forget_trumps(bidding);
        note(bidding, TOOK_OVER);
        take_talon(bidding, bidding->turn);
        bidding->phase = DISCARDING;
        break;
    case NAME_HIGHER:
        name_higher(bidding, move.a);
        break;
    case NAME:
        name_game(bidding, move);
        break;
    case ANNOUNCE:
        set_rung(terms, bidding->rules, move);
        bidding->phase = DISCARDING;
        break;
    case FOLD:
        bidding->phase = FOLDED;
        break;
    default:
        apply_doubling(bidding, move);
    }
}

Deal begin_play(const Bidding *bidding, const World *world)
{
    World renumbered = *world;
    for (int place = 0; place < PLACES && bidding->terms.trumps == NONE; place++)
        renumbered.at[place] = without_trumps(world->at[place]);
    Deal deal = begin_deal(&bidding->terms, &renumbered);
    deal.secret_sides = ~bidding->known_sides & ((1u << bidding->terms.players) - 1);
    return deal;
}
