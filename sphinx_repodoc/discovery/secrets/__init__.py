"""Keep secrets off the site: withhold files that are secrets, and mask those in other files."""

from sphinx_repodoc.discovery.secrets.files import is_private_key, withheld_by_name
from sphinx_repodoc.discovery.secrets.masking import MASK, mask

__all__ = ["MASK", "is_private_key", "mask", "withheld_by_name"]
