/* The bar that stays in sight: where the reader is, and the ways on from there. */

repodoc.toolbar = (() => {
  const { page, finder, tree, make, paint, onKey, selection, blame } = repodoc;
  if (!page) return null;
  const heading = page.querySelector("h1");
  const keycap = (key) => make("kbd", { "aria-hidden": true }, key);
  const titleOf = (element) => element.firstChild.textContent;

  function step(relation, title) {
    const link = document.querySelector(`link[rel=${relation}]`);
    if (!link) return "";
    const label = `${title}: ${link.title}`;
    return make("a", { class: `rd-${relation}`, href: link.href, title: label, "aria-label": label });
  }

  /** The breadcrumbs, ending in a link to the top. `repodoc_sections` may leave them out. */
  function trail() {
    const words = [...heading.childNodes].filter((node) => !node.matches?.(".headerlink"));
    const title = words.map((node) => node.textContent).join("");
    const crumbs = page.querySelector(".rd-path") ?? make("p", { class: "rd-path" }, title);
    const last = crumbs.lastChild;
    if (last instanceof Text) {
      const [, slash, name] = /^( \/ )?(.*)$/s.exec(last.data);
      last.replaceWith(slash ?? "", make("a", { href: "#repodoc", class: "rd-here" }, name));
      crumbs.style.setProperty("--rd-name-width", `${name.length}ch`);
    }
    crumbs.replaceChildren(make("span", {}, ...crumbs.childNodes));
    return crumbs;
  }

  function sectionsMenu() {
    const titles = [...page.querySelectorAll(":scope > section > h2")];
    if (!titles.length) return "";
    const links = titles.map((h2) => make("a", { href: `#${h2.parentElement.id}` }, titleOf(h2)));
    const choose = { type: "button", "aria-keyshortcuts": "l", click: selection?.choose };
    if (selection) links.push(make("button", choose, "Select lines", keycap("l")));
    const ask = { type: "button", "aria-keyshortcuts": "b", click: blame?.open };
    if (blame) links.push(make("button", ask, "Blame a line", keycap("b")));
    const summary = make("summary", {}, "Sections");
    const list = make("div", {}, ...links);
    const menu = make("details", { class: "rd-menu" }, summary, list);
    addEventListener("click", ({ target }) => target === summary || (menu.open &&= false));
    menu.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget && !menu.contains(relatedTarget)) menu.open = false;
    });
    menu.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      menu.open = false;
      summary.focus();
    });
    return menu;
  }

  function search() {
    if (!repodoc.hasTextSearch) return "";
    const href = repodoc.searchUrl();
    const isHere = new URL(href).pathname === location.pathname;
    // On the search page itself, a new visit would lose the query.
    const field = () => isHere && page.querySelector("input:is([type=search], [type=text])");
    const click = (event) => {
      if (!field()) return;
      event.preventDefault();
      field().focus();
    };
    const attributes = { href, class: "rd-text-search", title: "Search the text", click };
    const link = make("a", { ...attributes, "aria-keyshortcuts": "s" }, "Search", keycap("s"));
    onKey("s", () => link.click());
    return link;
  }

  const files = make("button", { type: "button", hidden: "", click: tree.openDrawer }, "Files");
  const find = make(
    "button",
    { type: "button", class: "rd-find", "aria-keyshortcuts": "t" },
    make("span", {}, "Go to", make("span", {}, " file or symbol")),
    keycap("t"),
  );
  find.onclick = () => finder.open();
  onKey("t", () => finder.open());

  const source = page.querySelector("#source") ? make("a", { href: "#source" }, "Source") : "";
  const steps = [step("prev", "Previous"), step("next", "Next")];
  const tools = [files, source, sectionsMenu(), find, search(), ...steps];
  const scopes = make("span", { class: "rd-scopes" });
  const bar = make(
    "div",
    { class: "rd-bar" },
    make("div", { class: "rd-where" }, trail(), scopes),
    make("div", { class: "rd-tools" }, ...tools),
  );
  heading.after(bar);

  // Themes change between light and dark with an attribute, or with the system.
  const repaint = () => paint(bar);
  repaint();
  for (const root of [document.documentElement, document.body]) {
    new MutationObserver(repaint).observe(root, { attributes: true });
    root.addEventListener("transitionend", ({ target }) => target.contains(bar) && repaint());
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);

  // The drawer stands in where the theme has no sidebar, or keeps it out of sight.
  tree.inSidebar.then((sidebar) => {
    const update = () => {
      const box = sidebar?.getBoundingClientRect();
      files.hidden = box?.width > 0 && box.right > 0 && innerWidth >= 960;
    };
    addEventListener("resize", update);
    update();
  });

  return { bar, scopes };
})();
