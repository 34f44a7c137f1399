/* Selected lines: their marks, the address, the forge's link, and a bar that acts on them. */

repodoc.selection = (() => {
  const { page, source, make, paint, onKey } = repodoc;

  // Lines are blocks, and some browsers would add a line end of their own to each.
  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    if (selection.isCollapsed || selection.rangeCount !== 1) return;
    const range = selection.getRangeAt(0);
    const holder = range.commonAncestorContainer;
    if (!(holder.closest ? holder : holder.parentElement)?.closest(".rd-listing")) return;
    event.clipboardData.setData("text/plain", range.toString());
    event.preventDefault();
  });

  if (!source) return null;
  const { listing, lines } = source;
  const { forge, forgeBlame, forgeHistory } = listing.dataset;
  const forgeLink = forge && page.querySelector("#metadata .rd-badges a[href*='://']");
  const wholeFile = forgeLink?.href;
  const blameLink = forgeBlame && page.querySelector("#history > p a:last-of-type");
  const wholeBlame = blameLink?.href;
  let selected = [];
  let pivot = 0; // the line from which a shift-click extends
  let isTouch = false;
  let isHalfTapped = false; // the next tap on a number ends a range

  const field = (label) =>
    make("input", { type: "text", inputmode: "numeric", autocomplete: "off", "aria-label": label });
  const [from, to] = [field("First line"), field("Last line")];
  const range = make("span", { input: type, keydown: onFieldKey }, "Lines", from, "\u2013", to);
  range.addEventListener("focusin", ({ target }) => target.select());
  range.style.setProperty("--rd-digits", `${lines.length}`.length);
  const onForge = make("a", {}, `View on ${forgeLink?.textContent ?? "the forge"}`);
  const blameOnForge = make("a", {}, "Blame");
  const bar = make(
    "div",
    { class: "rd-selection", role: "group", "aria-label": "Selected lines", hidden: "" },
    range,
    copyButton("Copy code", () => selected.map((line) => line.textContent).join("")),
    copyButton("Copy link", () => location.href),
    forge ? onForge : "",
    forgeBlame ? blameOnForge : "",
    forgeHistory ? make("a", { href: forgeHistory }, "History") : "",
    make("button", { type: "button", "aria-label": "Clear the selection", click: clear }, "\u00d7"),
  );
  page.append(bar);
  bar.addEventListener("keydown", ({ key }) => key === "Escape" && clear());

  /** Resolve to whether it worked. */
  async function copy(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
    // Browsers offer that only over HTTPS, on loopback and to files.
    const spare = bar.appendChild(make("textarea", { readonly: "" }, text));
    spare.select();
    const isCopied = document.execCommand("copy");
    spare.remove();
    return isCopied;
  }

  function copyButton(title, text) {
    const button = make("button", { type: "button", "aria-live": "polite" }, title);
    button.onclick = async () => {
      button.textContent = (await copy(text())) ? "Copied" : "Not copied";
      button.focus();
      setTimeout(() => (button.textContent = title), 1200);
    };
    return button;
  }

  /** The first and last line that the address names, as far as the file has them. */
  function addressedRange() {
    const match = /^#L(\d+)(?:-L?(\d+))?$/.exec(location.hash);
    if (!match) return [];
    const [first, last] = [+match[1], +(match[2] ?? match[1])].sort((a, b) => a - b);
    return last < 1 || first > lines.length ? [] : [first || 1, Math.min(last, lines.length)];
  }

  function forgeUrl(sample, first, last) {
    // For one line, drop the end of the range and what joins it on: "-L", "-" or ":".
    const pattern = first === last ? sample.replace(/111111111\D{1,2}999999999/, first) : sample;
    return pattern.replaceAll("111111111", first).replaceAll("999999999", last);
  }

  function show() {
    const [first, last] = addressedRange();
    for (const line of selected) line.classList.remove("rd-selected");
    selected = first ? lines.slice(first - 1, last) : [];
    for (const line of selected) line.classList.add("rd-selected");
    if (pivot !== last) pivot = first;
    bar.hidden = !first;
    if (first) {
      if (!range.contains(document.activeElement)) [from.value, to.value] = [first, last];
      if (forge) onForge.href = forgeUrl(forge, first, last);
      if (forgeBlame) blameOnForge.href = forgeUrl(forgeBlame, first, last);
      paint(bar);
    }
    if (forgeLink) forgeLink.href = first ? onForge.href : wholeFile;
    if (blameLink) blameLink.href = first ? blameOnForge.href : wholeBlame;
  }

  function setAddress(hash) {
    history.replaceState(history.state, "", location.href.split("#")[0] + hash);
    show();
  }

  function select(one, other) {
    const [first, last] = [Math.min(one, other), Math.max(one, other)];
    setAddress(first === last ? `#L${first}` : `#L${first}-L${last}`);
  }

  function clear() {
    // The focus would be lost with the bar.
    if (bar.contains(document.activeElement)) listing.firstChild.focus({ preventScroll: true });
    isHalfTapped = false;
    setAddress("");
  }

  function isInSight() {
    const box = selected[0]?.getBoundingClientRect();
    return box && box.bottom >= 0 && box.top <= innerHeight;
  }

  /** The first selected line if it is in sight, or the one with the focus, or the one at the top. */
  function currentLine() {
    const line = isInSight() ? selected[0] : document.activeElement.closest("#source pre > i");
    return line ? +line.id.slice(1) : source.topLine() || 1;
  }

  /** Put the focus in the bar. */
  function choose() {
    if (!isInSight()) {
      select(currentLine(), currentLine());
      selected[0].scrollIntoView({ block: "nearest", behavior: "instant" });
    }
    from.focus();
  }

  /** A last line that is before the first is taken for half typed. */
  function type({ target }) {
    const number = ({ value }) => Math.max(0, Math.min(parseInt(value) || 0, lines.length));
    if (!number(from)) return;
    if (target === from && (selected.length === 1 || number(to) < number(from))) to.value = number(from);
    select(number(from), Math.max(number(from), number(to)));
    (target === from ? selected[0] : selected.at(-1)).scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  function onFieldKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    event.target.value = Math.max(1, Math.min((parseInt(event.target.value) || 0) + step, lines.length));
    type(event);
  }

  /** The number of the line whose gutter an event is in, or 0. */
  function gutterLine({ target, clientX }) {
    if (!target.matches("pre > i")) return 0;
    const gutter = parseFloat(getComputedStyle(target).paddingLeft);
    // The border is the strip of blame.
    const x = clientX - target.getBoundingClientRect().left - target.clientLeft;
    return x >= 0 && x < gutter ? +target.id.slice(1) : 0;
  }

  // Otherwise a shift-click would select text as well.
  listing.addEventListener("mousedown", (event) => gutterLine(event) && event.preventDefault());
  listing.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  listing.addEventListener("click", (event) => {
    const line = gutterLine(event);
    if (!line) return;
    const extend = pivot && (event.shiftKey || (isTouch && isHalfTapped));
    if (!extend) pivot = line;
    isHalfTapped = !extend;
    if (range.contains(document.activeElement)) document.activeElement.blur();
    select(pivot, line);
  });

  /** The browser scrolls to a single line by itself, but most ranges have no element. */
  function follow(mayScroll) {
    show();
    const isAnchor = document.getElementById(location.hash.slice(1));
    if (mayScroll && !isAnchor) selected[0]?.scrollIntoView({ behavior: "instant" });
  }

  listing.classList.add("rd-selectable");
  addEventListener("hashchange", () => {
    isHalfTapped = false;
    follow(true);
  });
  follow(performance.getEntriesByType("navigation")[0]?.type !== "back_forward");
  if (lines.length) onKey("l", choose);
  return lines.length ? { choose, currentLine } : null;
})();
