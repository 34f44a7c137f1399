"""Digest all that a file's page is made from, at a fraction of the cost of making it.

A page whose inputs have not changed need not be composed to learn that it has not changed. This
may name too much, but never too little: a section that reads something new must add it here.
"""

from collections.abc import Iterator, Sequence

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.digests import digest
from sphinx_repodoc.linking.catalog import File, ancestors
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.testing import MAX_TESTS


def file_inputs(context: Context) -> Iterator[tuple[File, str]]:
    """Yield each file that has a page, with the digest of its inputs."""
    repository = context.repository
    files, history, graph = repository.files, repository.history, repository.graph
    versions = [
        int(digest((file.path, file.record.key, repository.links[file.id].digest)), 16)
        for file in files
    ]
    neighbours = _neighbours(repository, versions)
    # Files are named by id below, so the list of them all is an input.
    kinds = [(file.path, file.entry.status, *file.entry.role) for file in files]
    shared = digest((kinds, repository.settings, repository.forge, context.host))
    for file in files:
        if file.entry.has_page:
            inputs = (
                (shared, file.entry, versions[file.id], neighbours[file.id]),
                [repository.summary(folder).text for folder in ancestors(file.path)],
                (history.last_change.get(file.path), history.pinned.get(file.path)),
                history.together.get(file.path),
                (graph.dependents[file.id], [versions[other] for other in graph.cycle(file.id)]),
                repository.counterparts.get(file.id),
                [keyword[:4] for keyword in repository.keywords.by_file[file.id]],
                _tests(repository, file, versions),
            )
            yield file, digest(inputs)


def _neighbours(repository: Repository, versions: Sequence[int]) -> list[int]:
    """For each file, add up the versions of the files whose text or symbols its page shows."""
    declared = {(one.file, other.file) for one, other in repository.uses.definition.items()}
    # A link to a definition shows its declaration's comment.
    as_target = list(versions)
    for declaring, defining in declared:
        as_target[defining] += versions[declaring]
    targets, users = [0] * len(versions), [0] * len(versions)
    for file, links in enumerate(repository.links):
        reached = {target.file for target in links.targets.values()}
        reached.update(other for located in links.imports for other in located.files)
        for other in reached:
            targets[file] += as_target[other]
            users[other] += versions[file]
    # A declaration shows its definition's uses.
    for declaring, defining in declared:
        targets[declaring] += users[defining]
    return [target << 128 | user for target, user in zip(targets, users, strict=True)]


def _tests(repository: Repository, file: File, versions: Sequence[int]) -> object:
    reaching = repository.tests.reaching(file)
    subjects = repository.tests.subjects.get(file.id, [])
    shown = [
        (versions[reach.test], versions[reach.subject], reach.named_after, reach.through)
        for reach in (*reaching[:MAX_TESTS], *subjects[:MAX_TESTS])
    ]
    runs = [reach.test for reach in reaching[:MAX_TESTS]]
    runs += [file.id] * (file.id in repository.tests.subjects)
    commands = [repository.test_command(repository.files[test]) for test in runs]
    return len(reaching), len(subjects), shown, commands
