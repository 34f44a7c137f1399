version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.12"
  jobs:
    # A page shows its file's last change only where the history reaches it.
    post_checkout:
      - git fetch --unshallow --tags || true

sphinx:
  configuration: docs/conf.py
  fail_on_warning: true

# Our own prose comes before the repository's pages, whose listings hold every word.
search:
  ranking:
    repo/*: -5
    repo-keywords*: -10

python:
  install:
    - method: pip
      path: .
