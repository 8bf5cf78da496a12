"""One value for each product and parameter."""
