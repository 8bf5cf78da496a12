"""Starts the crawls that are due, on this machine or on workers."""
