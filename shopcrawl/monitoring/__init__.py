"""Unattended crawls: when they are due, starting them, and whether a site still yields what it did."""
