"""`python -m torquewrench`."""

from .scripts.cli import main

main()
