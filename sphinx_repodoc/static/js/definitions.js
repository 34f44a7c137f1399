/* Make the name at each definition a link to its uses. As markup, these would swell every page. */

(async () => {
  const { source, address, make, usesUrl } = repodoc;
  if (!source) return;
  const WITHOUT_USES = ["heading", "key", "namespace"];
  const CALLED = ["function", "method"];
  const WORD = /[\p{L}\p{N}_]/u;

  function textsOf(line) {
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    const texts = [];
    for (let start = 0; walker.nextNode(); start += walker.currentNode.length) {
      texts.push({ node: walker.currentNode, start });
    }
    return texts;
  }

  /** Where on its line a symbol is named: as a whole word, and not in a link, a comment or a string. */
  function rangeOf({ name, kind }, line) {
    const [text, texts] = [line.textContent, textsOf(line)];
    const holder = (offset) => texts.findLast(({ start }) => start <= offset);
    const places = [];
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
      const isWhole = !WORD.test((text[at - 1] ?? "") + (text[at + name.length] ?? ""));
      const isTaken = holder(at).node.parentElement.closest("pre :is(a, .c, .c1, .cm, [class^='s'])");
      if (isWhole && !isTaken) places.push(at);
    }
    const beforeArguments = CALLED.includes(kind) ? places.find((at) => text[at + name.length] === "(") : null;
    const at = beforeArguments ?? places[0];
    if (at === undefined) return null;
    const [first, last] = [holder(at), holder(at + name.length - 1)];
    const range = new Range();
    range.setStart(first.node, at - first.start);
    range.setEnd(last.node, at + name.length - last.start);
    return range;
  }

  for (const symbol of await source.symbols) {
    const line = source.lines[symbol.line - 1];
    const range = line && symbol.name && !WITHOUT_USES.includes(symbol.kind) && rangeOf(symbol, line);
    if (!range) continue;
    const href = usesUrl(address, symbol.name, symbol.line);
    const attributes = { href, class: "rd-defined", title: `Uses of ${symbol.name}` };
    range.insertNode(make("a", attributes, range.extractContents()));
  }
})();
