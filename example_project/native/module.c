/* The extension module framelink._speedups. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "crc16.h"

/* crc16(payload) -> int. Other threads run meanwhile. */
static PyObject *speedups_crc16(PyObject *module, PyObject *arguments)
{
    Py_buffer payload;
    struct crc16 crc;

    if (!PyArg_ParseTuple(arguments, "y*", &payload))
        return NULL;
    crc16_init(&crc);
    Py_BEGIN_ALLOW_THREADS
    crc16_update(&crc, payload.buf, payload.len);
    Py_END_ALLOW_THREADS
    PyBuffer_Release(&payload);
    return PyLong_FromLong(crc.value);
}

static PyMethodDef methods[] = {
    {"crc16", speedups_crc16, METH_VARARGS, "Return the checksum of a payload."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_speedups", NULL, -1, methods};

PyMODINIT_FUNC PyInit__speedups(void)
{
    return PyModule_Create(&definition);
}
