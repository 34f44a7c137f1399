/* The lines that hold a text. The index only chooses what to read, so the results are exact. */

repodocSearch.textSearch = (() => {
  const { loadContents, open, growing, groupOf } = repodocSearch;
  const { Candidates, literalsOf, matcher, pathFilter } = repodocSearch;
  const SECTIONS = { definitions: "Definitions", code: "Code", tests: "Tests", docs: "Docs" };
  // `url_for`, `def url_for` and `Pool::get(` may all be after a definition.
  const LAST_NAME = /^(?:(?:def|class|struct|enum|interface|trait|type|fn|func|function|void) |\w+::)?([\p{L}\p{N}_$]+)[ (]*$/u;

  /** A whole name counts anywhere, and a part of one only in code: tests are named after all. */
  function isDefinition(names, text, spans, group) {
    return names.some((name) =>
      spans.some(([start, end]) => {
        const at = text.indexOf(name, start - name.length + 1);
        const touches = (n) => /[\w$]/.test(text[n] ?? "");
        if (at < 0 || at >= end || touches(at - 1) || touches(at + name.length)) return false;
        return group === "code" || (start <= at && at + name.length <= end);
      }),
    );
  }

  async function hitsIn(block, match, isWanted, cost) {
    const files = (await open(`text/${block}`, cost)).filter(([path]) => isWanted(path));
    const found = await match(files.map((file) => file[3]));
    return files.flatMap(([path, address, first, , lines, names], n) => {
      const defined = new Map(lines.map((line) => [line, []]));
      lines.forEach((line, m) => defined.get(line).push(names[m]));
      return found[n].map(([index, text, spans]) => {
        const [line, group] = [first + index, groupOf(block)];
        const isDefined = isDefinition(defined.get(line) ?? [], text, spans, group);
        return { section: isDefined ? "definitions" : group, path, address, line, text, spans };
      });
    });
  }

  /** Yield lists of hits, in the order in which to show them. `progress` is kept up to date. */
  async function* hits(query, progress, signal) {
    const match = matcher(query, signal);
    const isWanted = query.path ? pathFilter(query.path) : () => true;
    const { segments } = await loadContents();
    const candidates = new Candidates(query.isRegex ? literalsOf(query.text) : [[query.text]], progress);
    const total = segments.reduce((sum, { blocks }) => sum + blocks.length, 0);
    const advance = (blocks) => (progress.share += blocks / total);
    const seen = new Set();

    /** The blocks that `choose` keeps, of those that have a wanted path and are not yet read. */
    async function chosen(segment, choose) {
      segment.paths ??= query.path && (await open(`index/${segment.blocks[0]}-paths`, progress));
      const isLeft = (n) => !seen.has(segment.blocks[n]) && (!query.path || segment.paths[n].some(isWanted));
      const left = [...segment.blocks.keys()].filter(isLeft);
      return (left.length ? await choose(left) : []).map((number) => segment.blocks[number]);
    }

    async function read(blocks) {
      blocks.forEach((block) => seen.add(block));
      const found = await Promise.all(blocks.map((block) => hitsIn(block, match, isWanted, progress)));
      advance(blocks.length);
      return found.flat();
    }

    // First the blocks that define the name. Their other lines wait for their turn.
    let waiting = [];
    const take = (...sections) => {
      const taken = sections.flatMap((section) => waiting.filter((hit) => hit.section === section));
      waiting = waiting.filter((hit) => !sections.includes(hit.section));
      return taken;
    };
    const name = LAST_NAME.exec(query.isRegex ? query.text.replaceAll("\\b", "") : query.text)?.[1];
    const defining = (segment) => async (left) => {
      const found = (await candidates.defining(segment, name)).filter((n) => left.includes(n));
      return name === query.text ? found : candidates.among(segment, found);
    };
    for (const some of name ? growing(segments, 4, 16) : []) {
      const blocks = await Promise.all(some.map((segment) => chosen(segment, defining(segment))));
      for (const batch of growing(blocks.flat(), 4, 12)) {
        waiting = waiting.concat(await read(batch));
        yield take("definitions");
      }
    }

    const order = Object.keys(SECTIONS);
    for (const some of growing(segments, 1, 5)) {
      const sift = (segment) => chosen(segment, (left) => candidates.among(segment, left));
      const blocks = (await Promise.all(some.map(sift))).flat();
      advance(some.flatMap((segment) => segment.blocks).filter((b) => !seen.has(b)).length - blocks.length);
      for (const batch of growing(blocks, 2, 12)) {
        waiting = waiting.concat(await read(batch));
        yield take(...order.slice(0, order.indexOf(groupOf(batch.at(-1))) + 1));
      }
    }
    yield take(...order);
  }

  return { SECTIONS, hits };
})();
