/* Answer a query from the shards of search/finder.py, reading no more than a budget allows. */

repodoc.lookup = (() => {
  const { load, inflate, matching, paths } = repodoc;
  const KEY_LENGTH = 12;
  const BUDGET = 200; // kilobytes for each round
  const unpacked = new Map();

  const keyOf = (letters) =>
    encodeURIComponent(letters.toWellFormed?.() ?? letters).toLowerCase().slice(0, KEY_LENGTH);

  /** The shards that may hold a key that starts so. Those with the very key come first. */
  function covering(index, letters) {
    const key = keyOf(letters);
    const from = index.findLast(([first]) => first <= key)?.[0];
    return index.filter(([first]) => first === from || first.startsWith(key));
  }

  function holding(index, letters) {
    const key = keyOf(letters);
    return covering(index, letters).filter(([first]) => first <= key);
  }

  /** Runs of shards, of which each could hold matches that the others lack. */
  function runs(index, { words, letters }) {
    const found = [covering(index, letters)];
    if (words.length > 1) {
      found.push(covering(index, words.map((word) => word[0]).join("")));
      const byWord = words.filter((word) => word.length > 1).map((word) => covering(index, word));
      found.push(byWord.sort((a, b) => a.length - b.length)[0] ?? []);
    }
    return found;
  }

  /** Take from all runs in turn, so that a long one does not use up the budget. */
  function interleave(indexes, runsOf) {
    const turns = indexes.flatMap((index, second) =>
      runsOf(index).flatMap((run) => run.map((shard, turn) => [turn * (second ? 3 : 1), shard])),
    );
    return turns.sort((a, b) => a[0] - b[0]).map(([, shard]) => shard);
  }

  function unpack(places, kinds) {
    return places.flatMap(([path, address, priority, level, ...entries]) =>
      entries.map(([code, name, outer = "", anchor]) => ({
        path,
        address: address || path,
        priority,
        level,
        order: code >> 1,
        kind: kinds[code >> 1][0],
        classes: kinds[code >> 1][1],
        isDeclaration: code & 1,
        name: name ?? path.slice(path.lastIndexOf("/") + 1),
        outer,
        anchor: anchor ?? (name ? `sym-${(outer + name).replaceAll("::", ".")}` : ""),
      })),
    );
  }

  async function rowsOf([, name], kinds) {
    const packed = await load(`finder/${name}`);
    const open = async () => unpack(await inflate(packed).json(), kinds);
    if (!unpacked.has(name)) unpacked.set(name, open());
    return unpacked.get(name);
  }

  /** The keys under which the files that a path or an extension asks for are filed. */
  function fileKeys({ segments, ending, isPath }) {
    const lettersOf = (text) => matching.reading(text, "").letters;
    const keys = isPath && segments.length ? [lettersOf(segments.at(-1))] : [];
    if (ending) keys.push(`.${lettersOf(ending.split(".").at(-1))}`);
    return keys.filter(Boolean);
  }

  /** Return `{hits, isComplete}` for the names below `folder`, best first. See query.js. */
  async function search(query, folder, rounds = 1) {
    const [{ kinds, indexes }, followed] = await Promise.all([load("finder/shards"), paths.follow(query)]);
    const { readings } = query;
    const hits = new Map();
    const seen = new Set();

    function consider(row) {
      const hit = row.path.startsWith(folder) && matching.match(row, query);
      if (hit) hits.set(`${row.path}\n${row.outer}\n${row.name}\n${row.anchor}`, hit);
    }

    followed.forEach(consider);
    // The lists of folders on the way count too.
    const hasArrived = query.isPath && [...hits.values()].some(({ shared }) => shared);
    let room = (BUDGET * rounds) / (hasArrived ? 2 : 1);

    // Shards that are loaded already count too, so an answer never depends on earlier queries.
    async function read(shards) {
      const wanted = [...new Set(shards)].filter((shard) => !seen.has(shard));
      const taken = wanted.filter(([, , size]) => room > 0 && ((room -= size), true));
      taken.forEach((shard) => seen.add(shard));
      const loaded = await Promise.all(taken.map((shard) => rowsOf(shard, kinds)));
      loaded.flat().forEach(consider);
      return taken.length === wanted.length;
    }

    const files = fileKeys(query).flatMap((key) => indexes.flatMap((index) => holding(index, key)));
    const answer = (isComplete) => ({ hits: matching.ranked([...hits.values()]), isComplete });
    // A path that ends in a file's whole name asks for nothing else.
    if (query.isPath && query.segments.at(-1)?.includes(".")) {
      const isComplete = await read(files);
      if ([...hits.values()].some(({ fit }) => fit !== paths.FIT.NONE)) return answer(isComplete);
    }
    const exact = indexes.flatMap((index) => readings.flatMap((one) => holding(index, one.letters)));
    const planned = (runsOf) =>
      interleave(indexes, (index) => readings.flatMap((one) => runsOf(index, one)));
    let isComplete = await read([...files, ...exact, ...planned(runs)]);
    // `nosupr` has no key, but `NoSuchProcess` is filed near it.
    if (!hits.size) {
      const near = planned((index, { letters }) => [covering(index, letters.slice(0, 2))]);
      isComplete &&= await read(near);
    }
    return answer(isComplete);
  }

  return { search };
})();
