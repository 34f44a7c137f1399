/* The source of this page's file: its lines, its symbols, and which of them the reader is at. */

repodoc.source = (() => {
  const { page, inflate } = repodoc;
  const listing = page?.querySelector("#source .rd-listing");
  if (!listing) return null;
  const lines = [...listing.querySelector("pre").children];

  /** The columns are those that outline.py writes. A parent comes before its members. */
  async function readSymbols() {
    if (!listing.dataset.outline) return [];
    const [names, owners, kinds, parents, steps, before, after] = await inflate(listing.dataset.outline).json();
    const symbols = [];
    let line = 0;
    names.forEach((name, i) => {
      line += steps[i];
      const [first, last] = [line - before[i], line + after[i]];
      const parent = symbols[parents[i]];
      symbols.push({ name, label: owners[i] + name, kind: kinds[i], parent, line, first, last });
    });
    return symbols;
  }

  /** The number of the first line that shows below the bar, or 0 above the source. */
  function topLine() {
    const edge = repodoc.toolbar.bar.getBoundingClientRect().bottom + 1;
    if (listing.getBoundingClientRect().top > edge) return 0;
    let [low, high] = [0, lines.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (lines[middle].getBoundingClientRect().bottom > edge) high = middle;
      else low = middle + 1;
    }
    return low < lines.length ? low + 1 : 0;
  }

  return { listing, lines, topLine, symbols: readSymbols() };
})();
