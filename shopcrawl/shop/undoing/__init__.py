"""Undoes what people have decided. `undo.py` leads, and each other module knows some kinds of the ledger's entries."""
