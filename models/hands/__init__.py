"""What hands report, how far it can be trusted, and how a hand pulls."""
