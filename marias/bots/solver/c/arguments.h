/* Reading Python's tuples into structures. Each reader is a converter for the `O&` format, and
 * refuses any value that could lead the rest of the code outside an array. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "simulate.h"

/* Returns `condition`, and raises ValueError if it is false. */
int require(bool condition, const char *complaint);

/* The deal points at the terms, so a position must not be copied. */
typedef struct {
    Terms terms;
    Deal deal;
} Position;

int read_position(PyObject *object, void *position);
int read_knowledge(PyObject *object, void *knowledge);
int read_draw(PyObject *object, void *draw);
int read_method(PyObject *object, void *method);
int read_moves(PyObject *object, void *moves);
