"""One module for each shipped `mesh` of a tool, with a `look(tool)` that gives a `ToolLook`."""
