"""Run the command line as ``python -m sphinx_repodoc``."""

import sys

from sphinx_repodoc.cli import main

sys.exit(main())
