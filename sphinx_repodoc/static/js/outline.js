/* Say where in the source the reader is: in the bar, and in an outline beside the lines. */

(async () => {
  const { source, toolbar, make } = repodoc;
  if (!source?.listing.dataset.outline) return;
  const { listing, lines, topLine } = source;
  const SHORT = 40; // lines; so few are their own outline
  const LEAD_IN = 7; // a link's target stands up to so many lines below the bar
  const STEPS = 3; // the most enclosing symbols that the bar names
  const PAUSE = 150; // milliseconds; a change in every frame would slow a fast scroll
  const DATA = ["constant", "variable", "field"];
  const rows = new Map();
  let current, marked, timer;

  // Its room is taken before the symbols are read, as the lines wrap anew and would move later.
  const outline = make("nav", { class: "rd-outline", "aria-label": "Outline" });
  if (lines.length > SHORT) {
    listing.after(outline);
    listing.parentElement.classList.add("rd-outlined");
    document.documentElement.classList.add("rd-has-outline");
  }

  const symbols = await source.symbols;
  const isScope = ({ kind, first, last }) => !DATA.includes(kind) && (kind !== "key" || first < last);
  const scopes = symbols.filter(isScope);
  const around = (symbol) => (symbol ? [...around(symbol.parent), symbol] : []);

  const listed = scopes.length ? scopes : symbols;
  for (const symbol of outline.isConnected ? listed.toSorted((a, b) => a.line - b.line) : []) {
    const depth = around(symbol.parent).filter((outer) => rows.has(outer)).length;
    const attributes = { title: `${symbol.kind} ${symbol.label}`, "data-kind": symbol.kind };
    const row = make("a", { href: `#L${symbol.line}`, ...attributes }, symbol.label);
    row.style.paddingLeft = `${0.6 + 0.8 * Math.min(depth, 5)}em`;
    rows.set(symbol, row);
    outline.append(row);
  }

  /** The line at the top, unless a link has just led to one a little further down. */
  function currentLine() {
    const top = topLine();
    const target = +/^#L(\d+)/.exec(location.hash)?.[1];
    const box = lines[target - 1]?.getBoundingClientRect();
    if (!box || target < top || box.top > innerHeight) return top;
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const room = box.top - toolbar.bar.getBoundingClientRect().bottom;
    return isAtEnd || room < LEAD_IN * parseFloat(getComputedStyle(lines[0]).lineHeight) ? target : top;
  }

  function innermost(line) {
    let found;
    for (const one of listed) {
      const holds = one.first <= line && line <= one.last;
      if (holds && (!found || one.last - one.first <= found.last - found.first)) found = one;
    }
    return found;
  }

  function mark(row) {
    if (row === marked) return;
    marked?.removeAttribute("aria-current");
    (marked = row)?.setAttribute("aria-current", "location");
    if (!row) return;
    // `scrollIntoView` would move the page too.
    const place = row.offsetTop - outline.scrollTop;
    if (place < 0 || place > outline.clientHeight - 4 * row.offsetHeight) {
      outline.scrollTop = row.offsetTop - outline.clientHeight / 3;
    }
  }

  // They are filled in anew, since a new element would have the whole page's styles checked.
  const steps = Array.from({ length: STEPS }, () => make("a", { hidden: "" }, new Text()));
  toolbar.scopes.append(...steps);

  function update() {
    timer = null;
    const symbol = innermost(currentLine());
    if (symbol === current) return;
    mark(rows.get((current = symbol)));
    const chain = around(symbol).filter((one) => isScope(one) && one.kind !== "namespace").slice(-STEPS);
    steps.forEach((step, index) => {
      step.hidden = !chain[index];
      step.href = `#L${chain[index]?.line ?? 1}`;
      step.firstChild.data = chain[index]?.label ?? "";
    });
  }

  for (const type of ["scroll", "resize", "hashchange"]) {
    addEventListener(type, () => (timer ??= setTimeout(update, PAUSE)), { passive: true });
  }
  update();
})();
