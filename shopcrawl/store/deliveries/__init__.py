"""What has been delivered or held back, where it is served, and how far the schedule's round has come."""
