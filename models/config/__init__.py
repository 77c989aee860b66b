"""The validated configuration."""

from .loading import dump_config, load_config, restore_config
from .root import Config

__all__ = ["Config", "dump_config", "load_config", "restore_config"]
