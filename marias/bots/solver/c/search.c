#include "search.h"

#include "bounds.h"
#include "moves.h"

/* Of the deal, the search keeps only the hands and `tricks_left` up to date. */
typedef struct {
    Deal deal;
    Cards live, declarers_cards;
    Memo *memo;
    Cards usual_lead[LARGEST_HAND + 1][MOST_SEATS]; /* the last to work, by tricks and seat */
} Search;

static bool from_lead(Search *search, int leader, Goal goal);
static bool from_turn(Search *search, Trick trick, Goal goal);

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
                                                : from_turn(search, trick, goal);
    *hand ^= only(card);
    search->live ^= only(card);
    return reached;
}

static inline Cards cards_to_try(const Search *search, Trick trick, Goal goal)
{
    const Terms *terms = search->deal.terms;
    Cards hand = search->deal.hands[trick.turn];
    Cards cards = legal_cards(terms, trick, hand, side_of(search->deal.declarers, trick.turn));
    if (!(cards & (cards - 1)))
        return cards;
    Cards special = seven_of(terms->trumps) | seven_of(terms->helper);
    if (terms->first_marriage_counts && hangs_on_marriage(goal))
        special |= marriages_in(hand);
    return distinct_cards(terms, cards, search->live, special);
}

/* The first of `cards` that gets the player on turn what their side wants, or NONE. The `usual`
 * card has worked before, and so is tried a little sooner. */
static inline int good_card(Search *search, Trick trick, Goal goal, Cards cards, Cards usual)
{
    enum { HEAD_START = 12, TRIED = -1000 };
    int moves[LARGEST_HAND], scores[LARGEST_HAND], size = 0;
    FOR_EACH_CARD(card, cards) {
        moves[size] = (int)card;
        scores[size++] = promise(&search->deal, trick, card) + HEAD_START * (usual == only(card));
    }
    bool wanted = side_of(search->deal.declarers, trick.turn) == DECLARERS;
    for (int tried = 0; tried < size; tried++) {
        int next = 0;
        for (int i = 1; i < size; i++)
            if (scores[i] > scores[next])
                next = i;
        if (after_card(search, trick, goal, moves[next]) == wanted)
            return moves[next];
        scores[next] = TRIED;
    }
    return NONE;
}

static bool from_turn(Search *search, Trick trick, Goal goal)
{
    Cards cards = cards_to_try(search, trick, goal);
    if (!(cards & (cards - 1)))
        return after_card(search, trick, goal, lowest(cards));
    bool wanted = side_of(search->deal.declarers, trick.turn) == DECLARERS;
    return (good_card(search, trick, goal, cards, 0) != NONE) == wanted;
}

/* Tries the lead of the `note` first, and notes the one that works. */
static bool try_leads(Search *search, Trick trick, Goal goal, Note *note)
{
    bool wanted = side_of(search->deal.declarers, trick.turn) == DECLARERS;
    Cards cards = cards_to_try(search, trick, goal), noted = note->best_lead ? cards : 0;
    if (!(cards & (cards - 1)))
        return after_card(search, trick, goal, lowest(cards));
    for (int place = 1; place < note->best_lead; place++)
        noted &= noted - 1;
    noted &= -noted;
    Cards *usual = &search->usual_lead[search->deal.tricks_left][trick.turn];
    int lead = noted && after_card(search, trick, goal, lowest(noted)) == wanted
                   ? lowest(noted)
                   : good_card(search, trick, goal, cards & ~noted, *usual);
    if (lead == NONE)
        return !wanted;
    *usual = only(lead);
    note->best_lead = (count(cards & (only(lead) - 1)) + 1) & 0xF;
    return wanted;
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
    bool reached = try_leads(search, led_by(leader), goal, &note);
    *(reached ? &note.reached : &note.missed) = goal;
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
    return from_turn(&search, deal->trick, goal);
}
