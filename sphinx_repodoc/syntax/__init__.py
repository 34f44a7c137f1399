"""The tools that a language module uses to turn one text into an `Outline`."""
