#include "arguments.h"

#include <string.h>

#include "answers.h"

enum { MOST_WORLDS = 100000, MOST_FLEKS = 12, LONGEST_BIDDING = 250 };

int require(bool condition, const char *complaint)
{
    if (!condition)
        PyErr_SetString(PyExc_ValueError, complaint);
    return condition;
}

static bool within(int value, int low, int high) { return low <= value && value <= high; }

static int is_tuple(PyObject *object)
{
    return require(PyTuple_Check(object), "a tuple is needed");
}

static int is_seat(const Terms *terms, int seat)
{
    return require(within(seat, 0, terms->players - 1), "there is no such seat");
}

static int read_part(PyObject *object, void *result)
{
    Part *part = result;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "iid", &part->kind, &part->owner, &part->price)
           && require(within(part->owner, DECLARERS, DEFENCE), "a part has no such owner")
           && require(0 <= part->price && part->price < 1e12, "a price is out of range");
}

static int is_price(double price)
{
    return require(1 <= price && price < 1e6, "a price is out of range");
}

static int read_rates(PyObject *object, void *result)
{
    Rates *r = result;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "dddpp", &r->hra, &r->sto, &r->quiet_sto,
                               &r->hundreds_double, &r->lost_sto_marriages)
           && is_price(r->hra) && is_price(r->sto) && is_price(r->quiet_sto);
}

static int read_terms(PyObject *object, void *result)
{
    Terms *t = result;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "iiiiiiiO&O&ddO&pp", &t->players, &t->involved, &t->declarer,
                               &t->leader, &t->called, &t->trumps, &t->helper, read_part,
                               &t->points, read_part, &t->feat, &t->red, &t->limit,
                               read_rates, &t->rates, &t->first_marriage_counts, &t->svrsek_first)
           && require(within(t->players, 3, MOST_SEATS), "three or four must play")
           && is_seat(t, t->declarer) && is_seat(t, t->leader)
           && require(within(t->called, NONE, PACK - 1), "there is no such card")
           && require(within(t->trumps, NONE, SUITS - 1) && within(t->helper, NONE, SUITS - 1),
                      "there is no such suit")
           && require(1 <= t->red && t->red <= 2 && t->limit > 0, "a price is out of range");
}

static int read_history(PyObject *object, void *result)
{
    History *history = result;
    char *cards;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(object, &cards, &size) < 0
        || !require(size <= PACK, "too many cards were played"))
        return false;
    history->size = (int)size;
    for (int i = 0; i < size; i++)
        if (!require((history->cards[i] = (uint8_t)cards[i]) < PACK, "there is no such card"))
            return false;
    return true;
}

static int read_places(PyObject *object, void *result)
{
    Cards *at = result;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "IIIII", &at[0], &at[1], &at[2], &at[3], &at[TALON]);
}

static bool is_dealt(const Terms *terms, const World *world)
{
    Cards seen = 0;
    for (int seat = 0; seat < terms->players; seat++) {
        if (count(world->at[seat] & ~seen) != hand_size(terms) || world->at[seat] & seen)
            return false;
        seen |= world->at[seat];
    }
    return terms->trumps == NONE || !(~seen & SHARP_CARDS);
}

int read_position(PyObject *object, void *result)
{
    Position *position = result;
    World world;
    History history;
    if (!is_tuple(object)
        || !PyArg_ParseTuple(object, "O&O&O&", read_terms, &position->terms, read_places, world.at,
                             read_history, &history)
        || !require(is_dealt(&position->terms, &world), "the hands are not those of one deal"))
        return false;
    position->deal = begin_deal(&position->terms, &world);
    for (int i = 0; i < history.size; i++) {
        if (!require(legal_now(&position->deal) & only(history.cards[i]), "a card was not legal"))
            return false;
        play(&position->deal, history.cards[i]);
    }
    return true;
}

/* The nets stay in their bytes object, which the caller's arguments keep alive. */
static int read_nets(PyObject *object, void *result)
{
    char *weights;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(object, &weights, &size) < 0)
        return false;
    *(const Nets **)result = (const Nets *)(void *)weights;
    return require(size == sizeof(Nets), "the nets have the wrong size");
}

static int read_rules(PyObject *object, void *result)
{
    Rules *r = result;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "iiiiO&dddddppppppp", &r->game, &r->sitters, &r->play,
                               &r->max_flek, read_rates, &r->rates, &r->sedma, &r->quiet_sedma,
                               &r->betl, &r->durch, &r->limit, &r->red_doubles, &r->limit_rises,
                               &r->first_marriage_counts, &r->svrsek_first, &r->must_flek,
                               &r->blind_trump, &r->stosedma_at_once)
           && require(within(r->game, 0, GAMES - 1) && within(r->sitters, 0, 1)
                          && within(r->play, 0, PLAYED_ALWAYS)
                          && within(r->max_flek, 1, MOST_FLEKS),
                      "there are no such rules")
           && is_price(r->sedma) && is_price(r->quiet_sedma) && is_price(r->betl)
           && is_price(r->durch) && require(r->limit >= 1, "a price is out of range");
}

static int replay(Knowledge *knowledge, const char *moves, Py_ssize_t size)
{
    Bidding *bidding = &knowledge->bidding;
    *bidding = begin_bidding(&knowledge->rules);
    if (!require((size_t)size % sizeof(Move) == 0 && (size_t)size <= LONGEST_BIDDING * sizeof(Move),
                 "these are not the moves of a bidding"))
        return false;
    for (const char *next = moves; next < moves + size; next += sizeof(Move)) {
        Move move;
        memcpy(&move, next, sizeof move);
        if (!require(is_answer(bidding, move), "a move answers another question"))
            return false;
        apply(bidding, move);
    }
    return true;
}

/* A seat that is asked holds its cards, and knows the trumps that it is asked about. */
static bool can_answer(const Knowledge *k)
{
    const Bidding *bidding = &k->bidding;
    const Terms *terms = &bidding->terms;
    bool knows_trumps = terms->trumps != NONE || terms->points.kind == NO_POINTS;
    if (!is_bidding(bidding))
        return bidding->phase == AGREED && knows_trumps
               && !(k->possible[TALON] & scoring_cards(terms));
    return k->seat == bidding->turn && !k->history.size
           && count(k->hand) == capacity(bidding, k->seat) - packet_size(bidding)
           && (knows_trumps || bidding->phase == TAKING_OVER);
}

int read_knowledge(PyObject *object, void *result)
{
    Knowledge *k = result;
    const char *moves;
    Py_ssize_t size;
    if (!is_tuple(object)
        || !PyArg_ParseTuple(object, "O&O&y#iIO&ppO&pp", read_nets, &k->nets, read_rules, &k->rules,
                             &moves, &size, &k->seat, &k->hand, read_places, k->possible,
                             &k->declarer_has_marriage, &k->no_four_helpers, read_history,
                             &k->history, &k->reads_bids, &k->reads_play)
        || !replay(k, moves, size) || !is_seat(&k->bidding.terms, k->seat))
        return false;
    for (int place = 0; place < PLACES; place++)
        if (place != k->seat)
            k->possible[place] &= ~k->hand;
    return require(can_answer(k), "the seat cannot be asked with these cards");
}

static int is_count_of_worlds(int worlds)
{
    return require(within(worlds, 1, MOST_WORLDS), "that many worlds cannot be drawn");
}

int read_draw(PyObject *object, void *result)
{
    Draw *draw = result;
    unsigned long long seed;
    if (!is_tuple(object) || !PyArg_ParseTuple(object, "Ki", &seed, &draw->worlds))
        return false;
    draw->seed = seed;
    return is_count_of_worlds(draw->worlds);
}

int read_method(PyObject *object, void *result)
{
    Method *method = result;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "iild", &method->blind_worlds, &method->open_worlds,
                               &method->most_positions, &method->open_share)
           && require(method->most_positions >= 0, "the work cannot be negative")
           && is_count_of_worlds(method->blind_worlds) && is_count_of_worlds(method->open_worlds);
}

int read_moves(PyObject *object, void *result)
{
    Moves *moves = result;
    char *bytes;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(object, &bytes, &size) < 0
        || !require(size && (size_t)size % sizeof(Move) == 0 && (size_t)size <= sizeof moves->moves,
                    "1 to 32 moves can be weighed"))
        return false;
    moves->size = (int)((size_t)size / sizeof(Move));
    memcpy(moves->moves, bytes, (size_t)size);
    return true;
}
