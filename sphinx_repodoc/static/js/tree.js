/* The file tree, opened as far as this page. It takes this page's entry in the theme's sidebar.
   It is made of divs, because themes style and script every list there. */

repodoc.tree = (() => {
  const { page, address: here, load, pageUrl, make, paint, dialog } = repodoc;
  if (!page) return null;

  /** Load a folder's children. Its address is "" for the root, and otherwise ends in a slash. */
  async function children(folder) {
    // Every second level has a script, which also holds the level below. See search/tree.py.
    const names = folder.split("/").slice(0, -1);
    const inner = names.length % 2 ? names.pop() : "";
    const lists = new Map(await load(["tree", ...names, "~list"].join("/"))).get(inner);
    return lists.flatMap((list, index) =>
      list.map((child) => {
        const [name, address = name] = [child].flat();
        return { name, address: folder + address, isFolder: index === 0 };
      }),
    );
  }

  const list = (items) => make("div", { role: "list" }, ...items);
  const item = (...parts) => make("div", { role: "listitem" }, ...parts);

  /** What the reader did to the tree in the sidebar and in the drawer, to put back after Back. */
  const views = { sidebar: { open: {} }, drawer: { open: {} }, ...history.state?.tree };
  const trees = new Map(); // each tree that is on the page, by its view

  function remember() {
    for (const [view, tree] of trees) view.scroll = scroller(tree)?.scrollTop ?? view.scroll;
    if (trees.size) history.replaceState({ ...history.state, tree: views }, "");
  }

  // Browsers limit how often the history may be written, so wait until scrolling rests.
  let resting;
  function onScroll({ target }) {
    if (![...trees.values()].some((tree) => target !== document && target.contains(tree))) return;
    clearTimeout(resting);
    resting = setTimeout(remember, 200);
  }
  addEventListener("scroll", onScroll, { capture: true, passive: true });
  addEventListener("click", ({ target }) => target.closest?.("a[href]") && remember(), true);
  // A link within the page starts an entry that has no state.
  addEventListener("hashchange", remember);

  async function branch(folder, view, sections) {
    try {
      const items = (await children(folder)).map((child) => node(child, view, sections));
      return list(await Promise.all(items));
    } catch {
      const notice = list([item(make("span", { class: "rd-row" }, "This folder did not load."))]);
      return Object.assign(notice, { hasFailed: true });
    }
  }

  async function node({ name, address, isFolder }, view, sections) {
    const key = isFolder ? `${address}/` : address;
    const link = make("a", { href: pageUrl(address, isFolder), title: name }, name);
    if (key === here) link.setAttribute("aria-current", "page");
    const row = make("div", { class: "rd-row" }, link);
    if (!isFolder) return key === here && sections.length ? item(row, contents(sections)) : item(row);

    const button = make("button", { type: "button", "aria-label": name, "aria-expanded": false });
    const element = item(row);
    let inner;
    const isOpen = () => button.getAttribute("aria-expanded") === "true";
    const toggle = async () => {
      button.setAttribute("aria-expanded", !isOpen());
      const shown = await (inner ??= branch(key, view, sections));
      shown.hidden = !isOpen();
      if (row.nextSibling !== shown) row.nextSibling?.remove();
      element.append(shown);
      if (shown.hasFailed && shown.hidden) inner = null;
    };
    button.onclick = () => {
      view.open[key] = !isOpen();
      toggle().then(remember);
    };
    row.prepend(button);
    if (view.open[key] ?? here?.startsWith(key)) await toggle();
    return element;
  }

  function contents(sections) {
    const link = ({ hash, textContent }) => make("a", { href: hash }, textContent.trim());
    return list(sections.map((a) => item(make("div", { class: "rd-row rd-part" }, link(a)))));
  }

  async function whole(view, sections = []) {
    // Ask for every level at once, and not one after another.
    const above = [...(here ?? "").matchAll(/\//g)].map(({ index }) => here.slice(0, index + 1));
    const opened = Object.keys(view.open).filter((folder) => view.open[folder]);
    for (const folder of [...above, ...opened]) children(folder).catch(() => {});
    return make("nav", { class: "rd-tree", "aria-label": "Files" }, await branch("", view, sections));
  }

  /** The box that scrolls the tree, which is never the page itself. */
  function scroller(tree) {
    for (let box = tree; box && box !== document.body; box = box.parentElement) {
      const mayScroll = /auto|scroll/.test(getComputedStyle(box).overflowY);
      if (mayScroll && box.scrollHeight > box.clientHeight) return box;
    }
    return null;
  }

  /** Scroll to where the reader left the tree, or else to this page's row. */
  function position(tree, view) {
    trees.set(view, tree);
    const [box, row] = [scroller(tree), tree.querySelector("[aria-current]")];
    if (box && view.scroll !== undefined) box.scrollTo({ top: view.scroll, behavior: "instant" });
    else if (box && row) {
      const offset = row.getBoundingClientRect().top - box.getBoundingClientRect().top;
      if (offset > box.clientHeight * 0.7) {
        box.scrollBy({ top: offset - box.clientHeight / 3, behavior: "instant" });
      }
    }
  }

  /** Put the tree below the root page's entry, or where only this page's entry is shown. */
  async function mount() {
    const entries = [...document.querySelectorAll("li[class*='toctree-l'] > a")];
    const rootUrl = pageUrl("", true);
    const isOwn = (a) => a.getAttribute("href") === "#";
    const root = entries.find((a) => (here === "" ? isOwn(a) : a.href === rootUrl))?.parentElement;
    // The user's toctrees may list this page too, among others that must stay.
    const isAlone = (entry) => entry.matches(":only-child") && (!root || root.contains(entry));
    const own = here ? entries.filter(isOwn).map((a) => a.parentElement).find(isAlone) : null;
    // pydata-sphinx-theme lists the root page in its header, and leaves the sidebar empty.
    const holder = root ?? document.querySelector(".bd-docs-nav .bd-toc-item");
    if (!holder && !own) return null;
    // Some themes list the page's sections there, and nowhere else.
    const tree = await whole(views.sidebar, [...(own?.querySelectorAll(":scope li a") ?? [])]);
    tree.id = "rd-sidebar";
    if (own) own.parentElement.replaceWith(tree);
    else holder.append(tree);
    position(tree, views.sidebar);
    return tree;
  }

  let drawer;
  async function openDrawer() {
    drawer ??= whole(views.drawer).then((tree) => {
      const close = make("button", { type: "button", click: () => element.close() }, "Close");
      const title = make("div", { class: "rd-title" }, make("b", {}, "Files"), close);
      const element = dialog("rd-drawer", "Files", title, tree);
      tree.setAttribute("aria-label", "File tree");
      return element;
    });
    const element = await drawer;
    paint(element);
    element.showModal();
    position(element.lastChild, views.drawer);
    if (element.lastChild.firstChild.hasFailed) {
      drawer = null;
      element.onclose = () => element.remove();
    }
  }

  return { children, openDrawer, inSidebar: mount() };
})();
