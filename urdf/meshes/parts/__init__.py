"""One module for each shipped `mesh` of a part, with a `mesh(part, config, layout)`.

A part's frame has +Z into the work and −Y up. A module may also have a `support`, with the same
arguments, for the stand or the posts that bear the part and stay on the floor.
"""
