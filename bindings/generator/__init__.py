"""Reads the C headers, and writes what follows from them: api.json, and the plain parts of src/capi and the bindings.

headers.py parses; calls.py finds the functions that need no hand-written code; names.py holds the names that differ
between languages; capi.py, python.py and javascript.py each write one language.
"""
