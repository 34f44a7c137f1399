/* What the search page's scripts share: its data, which output/search/page_data.py describes. */
"use strict";

const repodocSearch = (() => {
  const { load, inflate, pageUrl } = repodoc;
  const opened = new Map();
  let contents;

  /** What there is. It is never taken from the browser's cache, and names the rest's version. */
  async function loadContents() {
    return (contents ??= await inflate(await load("search/contents", Date.now())).json());
  }

  /** Load a compressed file as "json" or as "arrayBuffer". `cost.bytes` grows by its size. */
  async function open(name, cost, form = "json") {
    const packed = await load(`search/${name}`, (await loadContents()).version);
    if (cost) cost.bytes += packed.length;
    if (!opened.has(name)) opened.set(name, inflate(packed)[form]());
    const value = await opened.get(name);
    // The text of a whole repository would not fit a phone's memory.
    if (opened.size > 400) opened.delete(opened.keys().next().value);
    return value;
  }

  const utf8 = (text) => new TextEncoder().encode(text);

  function crc32(bytes) {
    let value = -1;
    for (const byte of bytes) {
      value ^= byte;
      for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
    }
    return ~value >>> 0;
  }

  /** The URL of a file's page, at an anchor if the page has the section that holds it. */
  function placeUrl({ path, address }, anchor = "") {
    const section = anchor.startsWith("sym-") ? "symbols" : "source";
    const hash = anchor && contents.sections.includes(section) ? encodeURIComponent(anchor) : "";
    return pageUrl(address || path) + (hash && `#${hash}`);
  }

  /** A block's name starts with its rank: own code, borrowed code, tests, docs. */
  const groupOf = (block) => ({ c: "tests", d: "docs" })[block[0]] ?? "code";

  /** Yield runs of `items`, each longer than the last: a first answer should cost little. */
  function* growing(items, size, most) {
    for (let at = 0; at < items.length; at += size, size = Math.min(size + 1, most)) {
      yield items.slice(at, at + size);
    }
  }

  const escapeRegExp = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const count = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

  /** An error whose message is meant for the reader. */
  class Refusal extends Error {}

  const helpers = { utf8, crc32, growing, escapeRegExp, count };
  return { loadContents, open, placeUrl, groupOf, Refusal, ...helpers };
})();
