"""What is learned of the sites' labels: the lessons, the items they are learned from, and the values they give."""
