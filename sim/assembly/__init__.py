"""Parts as bodies, their ports, the places for fasteners, and how one docks on another."""
