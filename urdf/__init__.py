"""The bodies: URDF files, meshes, and what fits them to the configuration."""
