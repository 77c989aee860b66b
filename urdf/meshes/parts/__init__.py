"""One module for each shipped `mesh` of a part, with a `mesh(part, config, layout)`."""
