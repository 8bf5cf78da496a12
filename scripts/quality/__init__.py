"""Measures the figures of docs/quality.md. Each task is a `measure` that takes the folder of corpora and gives rows."""
