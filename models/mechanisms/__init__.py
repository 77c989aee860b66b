"""What lies between a tool's grip and its port, with no engine."""
