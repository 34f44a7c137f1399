# Read the Docs takes these paths from the top of the repository, not from this file's folder.
version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.12"

sphinx:
  configuration: example_project/docs/conf.py
  fail_on_warning: true

formats: [htmlzip, pdf, epub]

# The project's prose comes before the repository's pages, whose listings hold every word.
search:
  ranking:
    repo/*: -5
    repo-keywords*: -10

python:
  install:
    # Only the extension. The documented code is never imported, so it is not installed.
    - method: pip
      path: .
