"""Deliveries with nobody there: their alerts, their release, and the round that the schedule makes."""
