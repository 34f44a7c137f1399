/* Ask a segment's index which of its blocks may hold a text. output/search/postings.py writes it. */

repodocSearch.Candidates = (() => {
  const { open, utf8, crc32 } = repodocSearch;
  const LETTER = "A-Z0-9\\x80-\\xff";
  // The rarest kind first. Three letters add nothing to a longer run.
  const [LONG, SHORT] = [
    [`[^\\n]{2}[${LETTER}][^${LETTER}\\n][^\\n]{3}`, `[${LETTER}]{3}[^\\n]`, `[^${LETTER}\\s]{3}`],
    [`[${LETTER}]{3}`],
  ].map((kinds) => kinds.map((kind) => new RegExp(`(?=(${kind}))`, "g")));
  const MOST_KEYS = 10; // for each segment
  const AT_ONCE = 2;

  const hashOf = (key) => crc32(Array.from(key, (letter) => letter.charCodeAt(0)));
  const folded = (text) => Array.from(utf8(text.toUpperCase()), (b) => String.fromCharCode(b)).join("");

  function keysOf(text) {
    // An expression may cut a character in two, and then neither half is in the index.
    const bytes = folded(text.replace(/\p{Surrogate}/gu, "\n"));
    const found = (kinds) => kinds.flatMap((kind) => [...bytes.matchAll(kind)].map((m) => m[1]));
    const keys = found(LONG);
    return keys.length ? keys : found(SHORT);
  }

  /** The numbers of the blocks that have a key. */
  async function holders({ shards, blocks }, hash, cost) {
    const data = await open(`index/${blocks[0]}-${hash % shards}`, cost, "arrayBuffer");
    const [length, bytes] = [new DataView(data).getUint32(0), new Uint8Array(data, 4)];
    for (let n = 0, code = 0, at = 3 * length; n < length; n++) {
      const end = at + bytes[2 * length + n] + 1;
      code += (bytes[n] << 8) + bytes[length + n];
      let block = 0;
      if (code === hash >>> 16) return Array.from(bytes.subarray(at, end), (step) => (block += step));
      at = end;
    }
    return [];
  }

  return class {
    /** `needs` are alternatives, each a list of texts that a match must hold. */
    constructor(needs, cost) {
      this.cost = cost;
      this.needs = needs.map((texts) =>
        // Neighbouring keys overlap and so tell the same. The guess takes every third one first.
        [...new Set(texts.flatMap(keysOf))].map((key, n) => ({
          hash: hashOf(key),
          share: (key.length > 4 ? 0.05 : 0.3) + (n % 3) / 100,
        })),
      );
    }

    /** Return those of the blocks, by number, that may match. */
    async among(segment, numbers) {
      const kept = await Promise.all(this.needs.map((keys) => this.#sift(segment, numbers, keys)));
      return numbers.filter((number) => kept.some((some) => some.includes(number)));
    }

    async defining(segment, name) {
      return holders(segment, hashOf(folded(`\n${name}`)), this.cost);
    }

    /** Load the keys that were rarest in other segments, for as long as they rule blocks out. */
    async #sift(segment, numbers, keys) {
      const rarest = keys.toSorted((a, b) => a.share - b.share).slice(0, MOST_KEYS);
      for (let before = Infinity; rarest.length && numbers.length > 1 && numbers.length < before; ) {
        before = before === Infinity ? numbers.length + 1 : numbers.length;
        const read = async (key) => {
          const found = await holders(segment, key.hash, this.cost);
          key.share = found.length / segment.blocks.length;
          numbers = numbers.filter((number) => found.includes(number));
        };
        await Promise.all(rarest.splice(0, AT_ONCE).map(read));
      }
      return numbers;
    }
  };
})();
