"""Values as the shop prints them. Every export and push takes its texts from here, so that no filter splits."""
