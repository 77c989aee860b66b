"""Tools as bodies: their grips, their mechanisms, and the path from a hand to a fastener."""
