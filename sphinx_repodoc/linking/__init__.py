"""The tools that a language module uses to resolve imports and names across files."""
