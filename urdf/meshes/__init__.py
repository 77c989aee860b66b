"""The look of every body, as triangles generated from the configuration. Nothing here needs GL."""
