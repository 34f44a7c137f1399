/* Every use of a symbol, from the data of output/search/uses.py and users.py. */

repodocSearch.uses = (() => {
  const { loadContents, open, utf8, crc32, growing, escapeRegExp, groupOf, Refusal } = repodocSearch;
  // By the numbers of `How` in analysis/sightings.py.
  const HOW = ["bases", "calls", "calls", "references", "imports", "declarations"];
  const [CALL, READ] = [1, 3];
  const SECTIONS = {
    declarations: "Declarations",
    bases: "As a base",
    calls: "Calls",
    references: "References",
    imports: "Imports",
  };
  const MOST_BASES = 50;

  const shardOf = async (key) => open(`directory/${crc32(utf8(key)) % (await loadContents()).directory}`);
  const keyOf = (path, anchor) => `${path}\n${anchor}`;

  /** The blocks that use a symbol, or a name if there is no path, each with its number of lines. */
  async function usersOf({ path, anchor }) {
    const [home, wanted] = [path || anchor, keyOf(path, anchor)].map((text) => crc32(utf8(text)));
    const within = async ({ userShards, blocks }) => {
      const [steps, users] = await open(`users/${blocks[0]}-${Math.floor((home / 2 ** 32) * userShards)}`);
      let code = 0;
      const flat = users[steps.findIndex((step) => (code += step) === wanted)] ?? [];
      return flat.flatMap((n, at) => (at % 2 ? [] : [[blocks[n], flat[at + 1]]]));
    };
    return (await Promise.all((await loadContents()).segments.map(within))).flat();
  }

  async function symbolsOf(path) {
    const [, address, rows] = (await shardOf(path)).files.find((file) => file[0] === path) ?? [];
    return rows?.map(([qualname, name, kind, line, anchor, same = [], bases = []]) => ({
      ...{ path, address, qualname, kind, line, same, bases },
      name: name.length ? name : qualname.slice(-name),
      anchor: anchor || `sym-${qualname.replaceAll("::", ".")}`,
    }));
  }

  /** The symbols that `PATH::QUALNAME` means. Links in the source give an address, a name and a line. */
  async function find(wanted, line) {
    // A path may hold the separator too.
    for (const { index } of wanted.matchAll(/::/g)) {
      const [written, name] = [wanted.slice(0, index), wanted.slice(index + 2)];
      const path = (await shardOf(written)).addresses.find((pair) => pair[0] === written)?.[1];
      const symbols = (await symbolsOf(written)) ?? (path && (await symbolsOf(path)));
      if (!symbols) continue;
      const dotted = (text) => `.${text.replaceAll("::", ".")}`;
      const isExact = (symbol) => dotted(symbol.qualname) === dotted(name);
      const isEnd = (symbol) => dotted(symbol.qualname).endsWith(dotted(name));
      const onLine = symbols.filter((symbol) => symbol.line === line);
      // The line alone decides for an import's alias, but not in a link from before an edit.
      const choices = [onLine.filter(isEnd), symbols.filter(isExact), onLine.slice(0, 1), symbols.filter(isEnd)];
      const found = choices.find((some) => some.length);
      if (!found) throw new Refusal(`${path ?? written} defines no ${name}.`);
      const names = [...new Set(found.map((symbol) => symbol.qualname))];
      if (names.length > 1) throw new Refusal(`${name} may mean ${names.join(" or ")}.`);
      return found;
    }
    const [path] = wanted.split("::");
    const isWhole = wanted.includes("::");
    throw new Refusal(isWhole ? `${path} is not a file whose text is shown here.` : "Name a symbol as PATH::NAME.");
  }

  /** Follow one relation from some symbols as far as it leads. The result starts with them. */
  async function closure(symbols, relation) {
    const found = new Map(symbols.map((symbol) => [keyOf(symbol.path, symbol.anchor), symbol]));
    for (const symbol of found.values()) {
      for (const [path, anchor] of symbol[relation]) {
        if (found.has(keyOf(path, anchor)) || found.size > MOST_BASES + symbols.length) continue;
        const other = (await symbolsOf(path))?.find((one) => one.anchor === anchor);
        if (other) found.set(keyOf(path, anchor), other);
      }
    }
    return [...found.values()];
  }

  async function textOf(block, cost) {
    const files = (await loadContents()).hasText ? await open(`text/${block}`, cost) : [];
    return (path) => {
      const [, , first, text] = files.find((file) => file[0] === path) ?? [];
      const lines = text?.split("\n");
      return (line) => lines?.[line - first] ?? "";
    };
  }

  async function hitsIn(block, sectionOf, name, cost) {
    const [{ paths, meant, files }, texts] = await Promise.all([open(`uses/${block}`, cost), textOf(block, cost)]);
    const keys = meant[0].map((path, n) => keyOf(paths[path], meant[1][n]));
    const word = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`, "g");
    return files.flatMap(([path, address, scopes, [steps, whats, hows, insides]]) => {
      const rowAt = texts(path);
      const hits = new Map();
      let line = 0;
      steps.forEach((step, n) => {
        line += step;
        const section = sectionOf(keys[whats[n]], hows[n]);
        if (!section) return;
        const text = rowAt(line);
        const spans = [...text.matchAll(word)].map(({ index }) => [index, index + name.length]);
        const [group, inside] = [groupOf(block), scopes[insides[n]]];
        hits.set(`${line} ${section}`, { section, path, address, group, line, text, spans, inside });
      });
      return [...hits.values()];
    });
  }

  /** A search of `users`, which are blocks with their numbers of lines. */
  function search(users, sectionOf, name) {
    const blocks = [...new Set(users.map(([block]) => block))].sort((a, b) => a[0].localeCompare(b[0]));
    return async function* (progress) {
      for (const batch of growing(blocks, 4, 12)) {
        const found = await Promise.all(batch.map((block) => hitsIn(block, sectionOf, name, progress)));
        progress.share += batch.length / blocks.length;
        yield found.flat();
      }
    };
  }

  const linesOf = (users) => users.reduce((sum, [, lines]) => sum + lines, 0);
  const byKey = (symbols) => new Map(symbols.map((one) => [keyOf(one.path, one.anchor), one]));

  /** Return the symbols meant, and three searches: their uses, their bases', and the name's. */
  async function of(wanted, line) {
    const found = await find(wanted, line);
    const { name } = found[0];
    const own = await closure(found, "same");
    const above = await closure((await closure(own, "bases")).slice(own.length), "same");
    const [owns, bases] = [byKey(own), byKey(above)];
    const [ownUsers, baseUsers, doubtful] = await Promise.all(
      [own, above, [{ path: "", anchor: name }]].map(async (some) => (await Promise.all(some.map(usersOf))).flat()),
    );
    const through = (key, how) => (how === CALL || how === READ) && bases.get(key)?.qualname;
    return {
      symbols: found,
      bases: [...new Set(above.map((base) => base.qualname))],
      resolved: {
        total: linesOf(ownUsers),
        hits: search(ownUsers, (key, how) => owns.has(key) && HOW[how], name),
      },
      through: baseUsers.length && { hits: search(baseUsers, through, name) },
      unresolved: doubtful.length && {
        total: linesOf(doubtful),
        hits: search(doubtful, (key) => key === keyOf("", name) && "unresolved", name),
      },
    };
  }

  return { SECTIONS, of };
})();
