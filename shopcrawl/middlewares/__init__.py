"""What stands between the engine, the downloader and the spider."""
