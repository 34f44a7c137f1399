/* How well a name matches a query, and the order of results. search/keys.py has the same words. */

repodoc.matching = (() => {
  const { FIT, fit: pathFit } = repodoc.paths;
  const WORD = /[A-Z]+(?![a-z\x80-\uffff])|[A-Z]?[a-z\x80-\uffff]+|[0-9]+/g;
  const [EXACT, SAME_WORDS, START, WHOLE_WORDS, INSIDE, HUMPS] = [0, 1, 2, 3, 4, 5];
  const DATA_KINDS = ["constant", "variable", "field", "macro"];
  const TEST = 2; // a row's priority: 0 for the project's own code, 1 for borrowed code

  const wordsOf = (text) => (text.match(WORD) ?? []).map((word) => word.toLowerCase());

  /** A way to read a query: a name, and the parts of a path or of a class's name before it. */
  function reading(text, before) {
    const words = wordsOf(text);
    const letters = words.join("");
    // Rules most names out before they are split into words.
    const plain = [...letters.replace(/[^a-z0-9]/g, "").slice(0, 12)];
    const sieve = new RegExp(`^${plain.map((letter) => `[^${letter}]*${letter}`).join("")}`, "i");
    const qualifiers = before.toLowerCase().split(/[/\s.:#]+/).filter(Boolean);
    return { text, words, letters, sieve, qualifiers, isPath: before.endsWith("/") };
  }

  /** Match each word of the query to the starts of words in a row. Only a new one may skip some. */
  function humps(query, words) {
    const failed = new Set();
    function from(q, offset, w) {
      if (q === query.length) return [];
      const state = `${q} ${offset} ${w}`;
      if (w === words.length || failed.has(state)) return null;
      let length = 0;
      while (length < words[w].length && words[w][length] === query[q][offset + length]) length++;
      for (; length; length--) {
        const isDone = offset + length === query[q].length;
        const rest = isDone ? from(q + 1, 0, w + 1) : from(q, offset + length, w + 1);
        if (rest) return [[w, length], ...rest];
      }
      failed.add(state);
      return offset ? null : from(q, 0, w + 1);
    }
    return from(0, 0, 0);
  }

  /** Match the letters unbroken from the start of a word, preferring to end with one. */
  function run(letters, words) {
    let best = null;
    for (let first = 0; first < words.length; first++) {
      const parts = [];
      let rest = letters;
      for (let w = first; rest && w < words.length; w++) {
        if (!words[w].startsWith(rest) && !rest.startsWith(words[w])) break;
        parts.push([w, Math.min(rest.length, words[w].length)]);
        rest = rest.slice(words[w].length);
      }
      if (rest) continue;
      const [last, length] = parts.at(-1);
      if (!first) return { quality: START, parts };
      if (length === words[last].length) return { quality: WHOLE_WORDS, parts };
      best ??= { quality: INSIDE, parts };
    }
    return best;
  }

  function isQualified(row, { qualifiers, isPath }) {
    if (!qualifiers.length) return true;
    const context = (isPath ? row.path : `${row.path} ${row.outer}`).toLowerCase();
    let position = 0;
    return qualifiers.every((part) => (position = context.indexOf(part, position) + 1));
  }

  /** `Pool.get` means a member of `Pool` sooner than one in pool.py; `net/pool` means a file. */
  function looseness(row, { qualifiers, isPath }) {
    if (isPath) return row.kind === "file" || row.kind === "folder" ? 0 : 1;
    const owners = row.outer.toLowerCase().split(/[.:]+/).slice(0, -1).reverse();
    return qualifiers.filter((part, i) => part !== owners[qualifiers.length - 1 - i]).length;
  }

  function matchReading(row, reading) {
    const { text, words: query, letters, sieve } = reading;
    if (!sieve.test(row.name)) return null;
    // In `self.get` the qualifier matches nothing. Then any member of that very name may be meant.
    const isGuess = !isQualified(row, reading);
    if (isGuess && !(reading.mayBeVariable && row.name === text)) return null;
    const words = (row.words ??= wordsOf(row.name));
    const found = run(letters, words) ?? { quality: HUMPS, parts: humps(query, words) };
    if (!found.parts) return null;
    const stem = row.kind === "file" ? wordsOf(row.name.replace(/(.)\.[^.]*$/, "$1")) : words;
    // `app.py` does not mean every `py` file in a folder `app`.
    if (reading.qualifiers.length && found.parts[0][0] >= (stem.length || 1)) return null;
    if (found.quality === START) {
      if (row.name === text) found.quality = EXACT;
      else if ([words, stem].some((all) => all.join("") === letters)) found.quality = SAME_WORDS;
    }
    const hasQualifiers = reading.qualifiers.length > 0;
    let loose = hasQualifiers ? looseness(row, reading) : 0;
    if (isGuess) loose = reading.qualifiers.length + (row.outer ? 1 : 2);
    if (reading.isExtract) loose += 0.5;
    return { ...found, loose, isGuess, hasQualifiers, typed: letters.length };
  }

  /** The parts that cover the first letters of a name. */
  function leading(name, length) {
    const words = [...name.matchAll(WORD)].filter(({ index }) => index < length);
    return words.map(([word], w) => [w, word.length]);
  }

  /** Return `{row, parts, rank}` and more for the best way in which a query matches, or null. */
  function match(row, query) {
    if (query.lines.length && row.kind !== "file") return null;
    const byPath = pathFit(row, query);
    const byName = byPath?.fit < FIT.NONE ? null : matchName(row, query.readings);
    if (byName || !byPath) return byName;
    const { fit, shared, length } = byPath;
    const isOtherCase = !row.name.startsWith(query.segments.at(-1));
    const depth = row.path.split("/").length;
    const isWhole = length > 0 && shared + 1 === depth;
    const rank = [fit, -shared, !isWhole, row.priority, isOtherCase, -row.level, depth, row.path];
    return { row, parts: leading(row.name, length), rank, fit, shared };
  }

  function matchName(row, readings) {
    let best = null;
    for (const one of readings) {
      const found = matchReading(row, one);
      if (found && !(best?.quality <= found.quality)) best = found;
    }
    if (!best) return null;
    const { quality, parts, loose, isGuess, hasQualifiers, typed } = best;
    // Tests come last, except that mere initials do not beat a test's very name.
    const isTest = row.priority === TEST;
    const group = isTest ? (quality <= SAME_WORDS ? 1 : 3) : quality === HUMPS ? 2 : 0;
    const isMinor = row.priority > 0 || row.kind === "key";
    const isExact = quality <= SAME_WORDS;
    const isData = !isExact && DATA_KINDS.includes(row.kind);
    const rank = [FIT.NONE, group, !isExact, loose, isMinor, isData, quality, -typed, row.isDeclaration];
    rank.push(parts.at(-1)[0] - parts[0][0] - parts.length, row.name.length * !isExact, row.order);
    rank.push(-row.level, row.path.split("/").length, row.path, row.outer, row.name);
    const isSure = hasQualifiers && !isGuess && (loose < 1 || (isExact && !isTest));
    return { row, parts, rank, fit: FIT.NONE, isGuess, isSure };
  }

  /** Sort hits, leaving out those that ignore a part of the query if others explain it. */
  function ranked(hits) {
    const [best] = hits.sort(compare);
    const isExplained = hits.some((hit) => hit.isSure || hit.fit < FIT.NONE);
    return hits.filter(({ fit, shared, isGuess }) => {
      if (fit === FIT.ELSEWHERE || fit === FIT.NAMESAKE) return fit === best.fit && shared === best.shared;
      return !(isGuess && isExplained);
    });
  }

  function compare({ rank: a }, { rank: b }) {
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] < b[i] ? -1 : 1;
    return 0;
  }

  /** Cut a name into pieces, of which every second one matched. */
  function pieces(name, parts) {
    const starts = [...name.matchAll(WORD)].map((word) => word.index);
    const cuts = [0, ...parts.flatMap(([w, length]) => [starts[w], starts[w] + length])];
    return cuts.map((cut, index) => name.slice(cut, cuts[index + 1]));
  }

  return { reading, match, ranked, pieces };
})();
