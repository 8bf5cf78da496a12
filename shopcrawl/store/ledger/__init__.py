"""The ledger: one entry for each thing that a person has decided, with what it takes to undo that."""
