#include "playout.h"

#include <math.h>
#include <string.h>

#include "doubling.h"
#include "habits.h"
#include "search.h"
#include "solve.h"

/* Defenders who think beat more betls than habits do. With the last tricks open, about as many
 * are made in playouts as among strong bots. */
enum { OPEN_BETL_TRICKS = 5 };

bool open_playout(Playout *playout, const Nets *nets, int seat)
{
    *playout = (Playout){.cards = nets, .bids = {nets, nets, nets, nets}, .seat = seat};
    return open_memo(&playout->memo, LARGEST_HAND, 1);
}

void close_playout(Playout *playout) { close_memo(&playout->memo); }

/* Only a betl may have `open_tricks`. */
static void finish(Playout *playout, Deal *deal, int open_tricks)
{
    play_blind(playout->cards, deal,
               is_open_betl(deal->terms) ? hand_size(deal->terms) - 1 : open_tricks);
    if (!is_over(deal)) {
        bool made = can_force(&playout->memo, deal, in_both_halves(ONE_LANE << LANE * WON));
        deal->tally.fate = made ? WON : LOST;
    }
}

void finish_play(Playout *playout, Deal *deal) { finish(playout, deal, 0); }

static Tally tally_of(Playout *playout, const Bidding *bidding)
{
    const Terms *t = &bidding->terms;
    Setting setting = {bidding->world, t->declarer,     t->called,    t->trumps,    t->helper,
                       t->points.kind, t->points.owner, t->feat.kind, t->feat.owner};
    for (int i = 0; i < least(playout->plays, REMEMBERED_PLAYS); i++)
        if (!memcmp(&playout->settings[i], &setting, sizeof setting))
            return playout->tallies[i];
    Deal deal = begin_play(bidding, &bidding->world);
    if (playout->is_hindsight) {
        clear_memo(&playout->memo);
        play_open(&playout->memo, &deal);
    } else {
        finish(playout, &deal, t->feat.kind == BETL ? OPEN_BETL_TRICKS : 0);
    }
    if (playout->plays == 2 * REMEMBERED_PLAYS)
        playout->plays = REMEMBERED_PLAYS;
    int slot = playout->plays++ % REMEMBERED_PLAYS;
    playout->settings[slot] = setting;
    return playout->tallies[slot] = deal.tally;
}

static void add_part(Outlook *outlook, int part, bool won, double weight)
{
    outlook->named[part] += weight;
    outlook->won[part] += weight * won;
}

static void add_facts(Outlook *outlook, const Terms *terms, const Tally *tally, int side,
                      double weight)
{
    if (terms->points.kind != NO_POINTS) {
        bool declarers_win = points_money(terms, terms->points, tally) > 0;
        add_part(outlook, terms->points.kind == HRA ? HRA_PART : STO_PART,
                 declarers_win == (side == DECLARERS), weight);
        outlook->points += weight * total_points(tally, side);
        outlook->with_trumps += weight;
    }
    if (terms->feat.kind != QUIET_SEVEN)
        add_part(outlook, SEDMA_PART + terms->feat.kind - SEDMA,
                 (tally->fate == WON) == (side == DECLARERS), weight);
}

static double add_money(Outlook *outlook, double amount, double weight)
{
    outlook->weight += weight;
    outlook->money += weight * amount;
    return amount;
}

double add_ending(Outlook *outlook, const Terms *terms, unsigned declarers, const Tally *tally,
                  int seat, double weight)
{
    add_facts(outlook, terms, tally, side_of(declarers, seat), weight);
    return add_money(outlook, money(terms, tally) * share_of(terms, declarers, seat), weight);
}

static void settle(Playout *playout, const Bidding *bidding, double weight, Outlook *outlook)
{
    const Terms *terms = &bidding->terms;
    unsigned declarers = declarers_in(terms, &bidding->world);
    if (is_played(bidding)) {
        Tally tally = tally_of(playout, bidding);
        add_ending(outlook, terms, declarers, &tally, playout->seat, weight);
        return;
    }
    add_money(outlook, unplayed_money(bidding) * share_of(terms, declarers, playout->seat), weight);
    if (playout->is_forecast && bidding->phase != FOLDED) {
        Tally tally = tally_of(playout, bidding);
        add_facts(outlook, terms, &tally, side_of(declarers, playout->seat), weight);
    }
}

static int chances_of_moves(const Playout *playout, const Bidding *bidding, Move *moves,
                            float *chances)
{
    int size = usual_moves(bidding, moves), name = net_for_move(bidding);
    bool is_own = bidding->turn == playout->seat, foresees = playout->is_forecast;
    chances[0] = 1;
    if (size == 1)
        return size;
    if (bidding->phase == DOUBLING && !is_own && (foresees || playout->is_hindsight))
        name += EXPECTING_NETS - DOUBLING_NETS;
    score_moves(&playout->bids[bidding->turn]->of[name], bidding, moves, size, chances);
    if (playout->is_hindsight || (foresees && is_own)) {
        moves[0] = moves[best_of(chances, size)];
        chances[0] = 1;
        return 1;
    }
    soften(chances, size, BID_SHARPNESS);
    return size;
}

typedef struct {
    int lines;
    double weight; /* of each */
    bool doubled;
} Bundle;

static void follow(Playout *playout, Bidding *bidding, Bundle bundle, Outlook *outlook);

static void take(const Playout *playout, Bidding *bidding, Move move, Bundle *bundle)
{
    if (move.verb == DOUBLE && move.a)
        bundle->doubled |= side_in(bidding, bidding->turn) != side_in(bidding, playout->seat);
    apply(bidding, move);
}

/* Spread the lines evenly over the moves' chances, which is fair and has the least noise. */
static void part_ways(Playout *playout, const Bidding *bidding, const Move *moves,
                      const float *chances, int size, Bundle bundle, Outlook *outlook)
{
    double reached = uniform(&playout->random);
    for (int i = 0, given = 0; i < size; i++) {
        reached += chances[i] * bundle.lines;
        Bundle own = bundle;
        own.lines = (i + 1 == size ? bundle.lines : least((int)reached, bundle.lines)) - given;
        if (own.lines == 0)
            continue;
        given += own.lines;
        Bidding next = *bidding;
        take(playout, &next, moves[i], &own);
        follow(playout, &next, own, outlook);
    }
}

static void follow(Playout *playout, Bidding *bidding, Bundle bundle, Outlook *outlook)
{
    Move moves[MOST_MOVES];
    float chances[MOST_MOVES];
    while (is_bidding(bidding)) {
        int size = chances_of_moves(playout, bidding, moves, chances);
        if (size > 1 && bundle.lines > 1 && bidding->phase == DOUBLING) {
            part_ways(playout, bidding, moves, chances, size, bundle, outlook);
            return;
        }
        take(playout, bidding, moves[index_at(chances, size, uniform(&playout->random))], &bundle);
    }
    outlook->doubled += bundle.lines * bundle.weight * bundle.doubled;
    settle(playout, bidding, bundle.lines * bundle.weight, outlook);
}

double play_out(Playout *playout, const Bidding *bidding, int lines, Outlook *outlook)
{
    Bidding own = *bidding;
    double before = outlook->money;
    follow(playout, &own, (Bundle){lines, 1.0 / lines, false}, outlook);
    return outlook->money - before;
}
