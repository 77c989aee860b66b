"""The PyBullet world, and what drives and records it."""
