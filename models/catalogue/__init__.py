"""What a workshop is made of: parts and their ports, tools, and the files that describe them."""
