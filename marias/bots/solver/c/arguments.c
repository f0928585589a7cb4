#include "arguments.h"

enum { MOST_WORLDS = 100000 };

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

int read_all(PyObject *tuple, Reader read, void *array, size_t item_size, int most, int *size)
{
    if (!is_tuple(tuple) || !require(PyTuple_Size(tuple) <= most, "there are too many items"))
        return false;
    *size = (int)PyTuple_Size(tuple);
    for (int i = 0; i < *size; i++)
        if (!read(PyTuple_GetItem(tuple, i), (char *)array + (size_t)i * item_size))
            return false;
    return true;
}

static int read_part(PyObject *object, void *result)
{
    Part *part = result;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "iid", &part->kind, &part->owner, &part->price)
           && require(within(part->owner, DECLARERS, DEFENCE), "a part has no such owner")
           && require(0 <= part->price && part->price < 1e12, "a price is out of range");
}

int read_terms(PyObject *object, void *result)
{
    Terms *t = result;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "iiiiiiiO&O&ddppp", &t->players, &t->involved, &t->declarer,
                               &t->leader, &t->called, &t->trumps, &t->helper, read_part,
                               &t->points, read_part, &t->feat, &t->red, &t->limit,
                               &t->hundreds_double, &t->first_marriage_counts, &t->svrsek_first)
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

/* The net stays in its bytes object, which the caller's arguments keep alive. */
static int read_net(PyObject *object, void *result)
{
    char *weights;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(object, &weights, &size) < 0)
        return false;
    *(const Net **)result = (const Net *)(void *)weights;
    return require(size == sizeof(Net), "a net has the wrong size");
}

int read_tell(PyObject *object, void *result)
{
    Tell *tell = result;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "O&iiII", read_net, &tell->net, &tell->deed, &tell->side,
                               &tell->seats, &tell->circumstances);
}

int read_knowledge(PyObject *object, void *result)
{
    Knowledge *k = result;
    PyObject *tells;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "O&iO&ppO&OO&O&p", read_terms, &k->terms, &k->seat,
                               read_places, k->possible, &k->declarer_has_marriage,
                               &k->no_four_helpers, read_history, &k->history, &tells, read_net,
                               &k->habits.leading, read_net, &k->habits.following, &k->reads_play)
           && is_seat(&k->terms, k->seat)
           && require(!(k->possible[TALON] & scoring_cards(&k->terms)), "a sharp card is discarded")
           && read_all(tells, read_tell, k->tells, sizeof(Tell), MOST_TELLS, &k->tell_count);
}

int read_draw(PyObject *object, void *result)
{
    Draw *draw = result;
    unsigned long long seed;
    if (!is_tuple(object) || !PyArg_ParseTuple(object, "Ki", &seed, &draw->candidates))
        return false;
    draw->seed = seed;
    return require(within(draw->candidates, 1, MOST_WORLDS), "that many worlds cannot be drawn");
}

int read_trial(PyObject *object, void *result)
{
    Trial *trial = result;
    return is_tuple(object)
           && PyArg_ParseTuple(object, "iild", &trial->worlds, &trial->open_tricks,
                               &trial->most_positions, &trial->weight)
           && require(trial->most_positions >= 0, "the work cannot be negative")
           && require(within(trial->worlds, 1, MOST_WORLDS), "that many worlds cannot be tried");
}

int read_bet(PyObject *object, void *result)
{
    Bet *bet = result;
    *bet = (Bet){0};
    return is_tuple(object)
           && PyArg_ParseTuple(object, "O&O&O&", read_part, &bet->points, read_tell,
                               &bet->on_points, read_tell, &bet->on_feat);
}
