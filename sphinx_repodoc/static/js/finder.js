/* The "Go to file or symbol" dialog: a combobox over the results of lookup.js. */

repodoc.finder = (() => {
  const { page, path = "", address = "", matching, lookup, tree } = repodoc;
  const { load, pageUrl, make, paint, dialog } = repodoc;
  if (!page) return null;
  const TITLE = "Go to file or symbol";
  const SHOWN = 50; // for each round
  const folderOf = (text) => text.slice(0, text.lastIndexOf("/") + 1);
  let element, answering;
  let active = 0;
  let latest = 0;

  const input = make("input", {
    type: "text",
    role: "combobox",
    placeholder: TITLE,
    "aria-label": TITLE,
    "aria-controls": "rd-results",
    "aria-expanded": false,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    maxlength: 200,
    input: () => ask(),
    keydown: onKey,
  });
  const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  const scope = make(
    "select",
    { "aria-label": "Folder to look in", change: () => ask() },
    make("option", { value: "" }, "Everywhere"),
    ...folders.map((folder) => make("option", { value: folder }, `In ${folder}`)),
  );
  const results = make("div", { id: "rd-results", role: "listbox", "aria-label": "Results" });
  const status = make("span", { role: "status" });

  function open() {
    const keys = make("span", {}, "\u2191\u2193 choose \u00b7 Enter opens \u00b7 Esc closes");
    element ??= dialog(
      "rd-finder",
      TITLE,
      make("div", { class: "rd-query" }, input, folders.length ? scope : ""),
      results,
      make("div", { class: "rd-status" }, status, keys),
    );
    paint(element);
    paint(scope);
    element.showModal();
    input.select();
    load("finder/shards").catch(() => {});
    ask();
  }

  function ask(rounds = 1) {
    const turn = ++latest;
    const query = input.value.trim();
    results.setAttribute("aria-busy", true);
    const failed = () => [[], "The index did not load. Reload the page."];
    answering = (query ? answer(query, rounds) : neighbours()).catch(failed).then(([options, text]) => {
      if (turn !== latest) return;
      options.forEach((option, index) => (option.id = `rd-result-${index}`));
      results.replaceChildren(...options);
      results.removeAttribute("aria-busy");
      input.setAttribute("aria-expanded", options.length > 0);
      status.textContent = text;
      activate(rounds > 1 ? Math.min(active, options.length - 1) : 0);
    });
  }

  async function answer(query, rounds) {
    const { hits, isComplete } = await lookup.search(query, scope.value, rounds);
    const options = hits.slice(0, SHOWN * rounds).map(({ row, parts }) => option(row, parts));
    if (!isComplete || hits.length > options.length) {
      const more = { role: "option", class: "rd-more", click: () => ask(rounds * 2) };
      options.push(make("div", more, isComplete ? "Show more" : "Search further"));
    }
    const number = `${hits.length.toLocaleString("en") } ${hits.length === 1 ? "match" : "matches"}`;
    return [options, isComplete ? number : `${number} so far`];
  }

  /** Before anything is typed, offer what is beside this page. */
  async function neighbours() {
    const folder = folderOf(path);
    const options = (await tree.children(folderOf(address))).slice(0, SHOWN).map((child) => {
      const kind = child.isFolder ? "folder" : "file";
      return option({ ...child, kind, classes: "rd-kind", path: folder + child.name, outer: "" }, []);
    });
    return [options, "Type part of a name, its initials, or folder/name"];
  }

  function option(row, parts) {
    const isPage = row.kind === "file" || row.kind === "folder";
    const anchor = row.anchor ? `#${encodeURIComponent(row.anchor)}` : "";
    const href = pageUrl(row.address, row.kind === "folder") + anchor;
    const name = matching.pieces(row.name, parts).map((text, i) => (i % 2 ? make("b", {}, text) : text));
    const place = isPage ? folderOf(row.path) : row.path;
    return make(
      "a",
      { role: "option", href, tabindex: -1, click: leave },
      make("span", { class: row.classes }, row.kind),
      make("code", {}, make("span", { class: "rd-aside" }, row.outer), ...name),
      make("span", { class: "rd-place", title: place }, make("bdi", {}, place)),
    );
  }

  function leave(event) {
    if (!event.ctrlKey && !event.metaKey) element.close();
  }

  function activate(index) {
    results.children[active]?.removeAttribute("aria-selected");
    const option = results.children[(active = index)];
    if (!option) return input.removeAttribute("aria-activedescendant");
    option.setAttribute("aria-selected", true);
    option.scrollIntoView({ block: "nearest", behavior: "instant" });
    input.setAttribute("aria-activedescendant", option.id);
  }

  async function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    // A fast typist means the answer to what is typed, and not the one on show.
    await answering;
    const { length } = results.children;
    if (!length) return;
    const { href } = results.children[active];
    if (step) activate((active + step + length) % length);
    else if (href && (event.ctrlKey || event.metaKey)) window.open(href);
    else results.children[active].click();
  }

  return { TITLE, open };
})();
