#include "search.h"

#include "bounds.h"
#include "moves.h"

/* Of the deal, the search keeps only the hands and `tricks_left` up to date. */
typedef struct {
    Deal deal;
    Cards live, declarers_cards;
    Memo *memo;
    Cards good_lead[LARGEST_HAND + 1][MOST_SEATS]; /* the last to work, by tricks left and seat */
} Search;

static bool from_lead(Search *search, int leader, Goal goal);
static bool from_turn(Search *search, Trick trick, Goal goal, int *best);

static Cards cards_of(const Deal *deal, int side)
{
    Cards cards = 0;
    for (int seat = 0; seat < deal->terms->players; seat++)
        if (side_of(deal->declarers, seat) == side)
            cards |= deal->hands[seat];
    return cards;
}

static bool after_trick(Search *search, Trick trick, Goal goal)
{
    Deal *deal = &search->deal;
    const Terms *terms = deal->terms;
    int winners = side_of(deal->declarers, trick.winner), left = deal->tricks_left - 1;
    int fate = fate_after(terms, trick, left, winners, deal->seven_side);
    if (fate != UNDECIDED || left == 0)
        goal = given_fate(goal, fate);
    int points = 0;
    if (winners == DECLARERS && terms->trumps != NONE)
        points = count(trick.cards & SHARP_CARDS) + (left == 0);
    if (left == 0)
        return goal >> points & 1;
    deal->tricks_left--;
    bool reached = from_lead(search, trick.winner, goal >> points);
    deal->tricks_left++;
    return reached;
}

static inline bool after_card(Search *search, Trick trick, Goal goal, int card)
{
    Deal *deal = &search->deal;
    const Terms *terms = deal->terms;
    Cards *hand = &deal->hands[trick.turn];
    if (terms->first_marriage_counts && marriages_in(*hand) & only(card)
        && side_of(deal->declarers, trick.turn) == terms->points.owner)
        goal = given_marriage(goal, suit_of(card) == terms->trumps);
    *hand ^= only(card);
    search->live ^= only(card);
    trick = with_card(terms, trick, card);
    bool reached = trick.size == terms->players ? after_trick(search, trick, goal)
                                                : from_turn(search, trick, goal, &(int){0});
    *hand ^= only(card);
    search->live ^= only(card);
    return reached;
}

/* `best` counts from 1 among the distinct cards: in, the one to try first; out, the one that won. */
static bool from_turn(Search *search, Trick trick, Goal goal, int *best)
{
    const Deal *deal = &search->deal;
    const Terms *terms = deal->terms;
    Cards hand = deal->hands[trick.turn];
    int side = side_of(deal->declarers, trick.turn);
    Cards cards = legal_cards(terms, trick, hand, side);
    if (cards & (cards - 1)) {
        Cards special = seven_of(terms->trumps) | seven_of(terms->helper);
        if (terms->first_marriage_counts && hangs_on_marriage(goal))
            special |= marriages_in(hand);
        cards = distinct_cards(terms, cards, search->live, special);
    }
    if (!(cards & (cards - 1)))
        return after_card(search, trick, goal, lowest(cards));

    enum { FIRST = 1000, WORKED_BEFORE = 12, TRIED = -1000 };
    Cards *good_lead = &search->good_lead[deal->tricks_left][trick.turn];
    int moves[LARGEST_HAND], scores[LARGEST_HAND], size = 0;
    FOR_EACH_CARD(card, cards) {
        moves[size] = (int)card;
        scores[size] = size + 1 == *best ? FIRST : promise(deal, trick, card);
        scores[size++] += WORKED_BEFORE * (trick.size == 0 && *good_lead == only(card));
    }
    bool wanted = side == DECLARERS;
    for (int tried = 0; tried < size; tried++) {
        int next = 0;
        for (int i = 1; i < size; i++)
            if (scores[i] > scores[next])
                next = i;
        if (after_card(search, trick, goal, moves[next]) == wanted) {
            *best = next + 1;
            if (trick.size == 0)
                *good_lead = only(moves[next]);
            return wanted;
        }
        scores[next] = TRIED;
    }
    return !wanted;
}

static Trick last_trick(const Deal *deal, int leader)
{
    Trick trick = led_by(leader);
    while (trick.size < deal->terms->players)
        trick = with_card(deal->terms, trick, lowest(deal->hands[trick.turn]));
    return trick;
}

enum Verdict { MISSED, REACHED, OPEN };

/* Also drops from `goal` the endings that cannot come about, so that more goals look alike. */
static int at_a_glance(const Search *search, int leader, Goal *goal)
{
    const Deal *deal = &search->deal;
    const Terms *terms = deal->terms;
    Cards live = search->live;
    int fewest = 0, most = 0;
    if (terms->trumps != NONE) {
        Cards declarers = search->declarers_cards & live, defence = live & ~declarers;
        fewest = sure_points(declarers, live, terms->trumps);
        most = count(live & SHARP_CARDS) + 1 - sure_points(defence, live, terms->trumps);
    }
    Goal possible = endings_between(terms, live, fewest, most);
    *goal &= possible;
    if (*goal == 0 || *goal == possible)
        return *goal ? REACHED : MISSED;
    if (terms->feat.kind == BETL && betl_is_safe(deal, live, leader))
        return *goal >> ending(0, WON, false) & 1 ? REACHED : MISSED;
    if (terms->trumps == NONE)
        return OPEN;
    int quick = quick_points(deal, live, leader);
    if (side_of(deal->declarers, leader) == DECLARERS)
        return endings_between(terms, live, fewest + quick, most) & ~*goal ? OPEN : REACHED;
    return endings_between(terms, live, fewest, most - quick) & *goal ? OPEN : MISSED;
}

static bool from_lead(Search *search, int leader, Goal goal)
{
    const Deal *deal = &search->deal;
    int verdict = at_a_glance(search, leader, &goal);
    if (verdict != OPEN)
        return verdict == REACHED;
    if (deal->tricks_left == 1)
        return after_trick(search, last_trick(deal, leader), goal);

    Note note = recall(search->memo, note_on(deal, search->live, leader, hangs_on_marriage(goal)));
    if (note.reached && !(note.reached & ~goal))
        return true;
    if (!(goal & ~note.missed))
        return false;
    int best = note.best_lead;
    bool reached = from_turn(search, led_by(leader), goal, &best);
    *(reached ? &note.reached : &note.missed) = goal;
    note.best_lead = best & 0xF;
    remember(search->memo, note);
    return reached;
}

bool can_force(Memo *memo, const Deal *deal, Goal goal)
{
    Cards declarers = cards_of(deal, DECLARERS);
    Cards live = declarers | cards_of(deal, DEFENCE);
    Search search = {.deal = *deal, .live = live, .declarers_cards = declarers, .memo = memo};
    if (deal->trick.size == 0)
        return from_lead(&search, deal->trick.turn, goal);
    return from_turn(&search, deal->trick, goal, &(int){0});
}
