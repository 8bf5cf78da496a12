"""What unattended crawls keep: alerts, what is normal for each site, and the scheduler's attempts."""
