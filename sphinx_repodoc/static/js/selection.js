/* Selected lines: their marks, the address, the forge's link, and a bar that acts on them. */

(() => {
  const { page, make, paint } = repodoc;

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

  const listing = page?.querySelector("#source .rd-listing");
  if (!listing) return;
  const lines = [...listing.querySelector("pre").children];
  const forge = listing.dataset.forge;
  const forgeLink = forge && page.querySelector("#metadata .rd-badges a[href*='://']");
  const wholeFile = forgeLink?.href;
  let selected = [];
  let pivot = 0; // the line from which a shift-click extends

  const label = make("span", { role: "status" });
  const onForge = make("a", {}, `View on ${forgeLink?.textContent ?? "the forge"}`);
  const bar = make(
    "div",
    { class: "rd-selection", role: "group", "aria-label": "Selected lines", hidden: "" },
    label,
    copyButton("Copy code", () => selected.map((line) => line.textContent).join("")),
    copyButton("Copy link", () => location.href),
    forge ? onForge : "",
    make("button", { type: "button", "aria-label": "Clear the selection", click: clear }, "\u00d7"),
  );
  page.append(bar);

  function copyButton(title, text) {
    // Browsers offer the clipboard only over HTTPS, on loopback and to files.
    if (!navigator.clipboard) return "";
    const button = make("button", { type: "button" }, title);
    button.onclick = async () => {
      const outcome = navigator.clipboard.writeText(text());
      button.textContent = await outcome.then(() => "Copied", () => "Not copied");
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

  function forgeUrl(first, last) {
    // For one line, drop the end of the range and what joins it on: "-L", "-" or ":".
    const pattern = first === last ? forge.replace(/111111111\D{1,2}999999999/, first) : forge;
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
      label.textContent = first === last ? `Line ${first}` : `Lines ${first}\u2013${last}`;
      if (forge) onForge.href = forgeUrl(first, last);
      paint(bar);
    }
    if (forgeLink) forgeLink.href = first ? onForge.href : wholeFile;
  }

  function setAddress(hash) {
    history.replaceState(history.state, "", location.href.split("#")[0] + hash);
    show();
  }

  function clear() {
    setAddress("");
  }

  /** The number of the line whose gutter an event is in, or 0. */
  function gutterLine({ target, clientX }) {
    if (!target.matches("pre > span")) return 0;
    const gutter = parseFloat(getComputedStyle(target).paddingLeft);
    return clientX - target.getBoundingClientRect().left < gutter ? +target.id.slice(1) : 0;
  }

  // Otherwise a shift-click would select text as well.
  listing.addEventListener("mousedown", (event) => gutterLine(event) && event.preventDefault());
  listing.addEventListener("click", (event) => {
    const line = gutterLine(event);
    if (!line) return;
    if (!event.shiftKey || !pivot) pivot = line;
    const [first, last] = [Math.min(pivot, line), Math.max(pivot, line)];
    setAddress(first === last ? `#L${first}` : `#L${first}-L${last}`);
  });

  /** The browser scrolls to a single line by itself, but most ranges have no element. */
  function follow(mayScroll) {
    show();
    const isAnchor = document.getElementById(location.hash.slice(1));
    if (mayScroll && !isAnchor) selected[0]?.scrollIntoView({ behavior: "instant" });
  }

  listing.classList.add("rd-selectable");
  addEventListener("hashchange", () => follow(true));
  follow(performance.getEntriesByType("navigation")[0]?.type !== "back_forward");
})();
