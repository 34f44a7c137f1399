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
  const PATIENCE = 2; // keys in a row that rule out no block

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
    const [shard, wanted] = [Math.floor((hash * shards) / 2 ** 32), Math.imul(hash, shards) >>> 16];
    const data = await open(`index/${blocks[0]}-${shard}`, cost, "arrayBuffer");
    const bytes = new Uint8Array(data);
    const number = (at) => (bytes[at] << 8) + bytes[bytes.length / 2 + at];
    const codes = bytes.length && number(0) + 1;
    for (let n = 0, code = 0, at = 1 + 2 * codes; n < codes && code <= wanted; n++) {
      const length = number(1 + codes + n);
      code += number(1 + n);
      let block = 0;
      if (code === wanted) return Array.from({ length }, (_, step) => (block += number(at + step)));
      at += length;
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

    /** Load the keys that were rarest in other segments, for as long as that saves loading text. */
    async #sift(segment, numbers, keys) {
      const rarest = keys.toSorted((a, b) => a.share - b.share).slice(0, MOST_KEYS);
      for (let idle = 0; rarest.length && numbers.length > 1 && idle < PATIENCE; ) {
        const key = rarest.shift();
        const found = new Set(await holders(segment, key.hash, this.cost));
        const left = numbers.filter((number) => found.has(number));
        key.share = found.size / segment.blocks.length;
        idle = left.length < numbers.length ? 0 : idle + 1;
        numbers = left;
      }
      return numbers;
    }
  };
})();
