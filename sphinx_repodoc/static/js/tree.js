/* The file tree, opened as far as this page. It takes this page's entry in the theme's sidebar.
   It is made of divs, because themes style and script every list there. */

repodoc.tree = (() => {
  const { page, address: here, load, pageUrl, make, paint, dialog } = repodoc;
  if (!page) return null;

  /** Load a folder's children. Its address is "" for the root, and otherwise ends in a slash. */
  async function children(folder) {
    const lists = await load(`tree/${folder}~list`);
    return lists.flatMap((list, index) =>
      list.map((child) => {
        const [name, address = name] = [child].flat();
        return { name, address: folder + address, isFolder: index === 0 };
      }),
    );
  }

  const list = (items) => make("div", { role: "list" }, ...items);
  const item = (...parts) => make("div", { role: "listitem" }, ...parts);

  async function branch(folder, sections) {
    try {
      const items = (await children(folder)).map((child) => node(child, sections));
      return list(await Promise.all(items));
    } catch {
      return list([item(make("span", { class: "rd-row" }, "This folder did not load."))]);
    }
  }

  async function node({ name, address, isFolder }, sections) {
    const key = isFolder ? `${address}/` : address;
    const link = make("a", { href: pageUrl(address, isFolder), title: name }, name);
    if (key === here) link.setAttribute("aria-current", "page");
    const row = make("div", { class: "rd-row" }, link);
    if (!isFolder) return key === here && sections.length ? item(row, contents(sections)) : item(row);

    const button = make("button", { type: "button", "aria-label": name, "aria-expanded": false });
    const element = item(row);
    let inner;
    const toggle = async () => {
      const opens = button.getAttribute("aria-expanded") === "false";
      button.setAttribute("aria-expanded", opens);
      const shown = await (inner ??= branch(key, sections));
      shown.hidden = !opens;
      element.append(shown);
    };
    button.onclick = toggle;
    row.prepend(button);
    if (here?.startsWith(key)) await toggle();
    return element;
  }

  function contents(sections) {
    const link = ({ hash, textContent }) => make("a", { href: hash }, textContent.trim());
    return list(sections.map((a) => item(make("div", { class: "rd-row rd-part" }, link(a)))));
  }

  async function whole(sections = []) {
    // Ask for every level at once, and not one after another.
    for (const { index } of (here ?? "").matchAll(/\//g)) {
      children(here.slice(0, index + 1)).catch(() => {});
    }
    return make("nav", { class: "rd-tree", "aria-label": "Files" }, await branch("", sections));
  }

  /** Scroll the sidebar to this page's row, and never the page itself. */
  function centre(tree) {
    const row = tree.querySelector("[aria-current]");
    for (let box = row && tree; box && box !== document.body; box = box.parentElement) {
      if (box.scrollHeight > box.clientHeight && /auto|scroll/.test(getComputedStyle(box).overflowY)) {
        const offset = row.getBoundingClientRect().top - box.getBoundingClientRect().top;
        if (offset > box.clientHeight * 0.7) {
          box.scrollBy({ top: offset - box.clientHeight / 3, behavior: "instant" });
        }
        return;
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
    const tree = await whole([...(own?.querySelectorAll(":scope li a") ?? [])]);
    tree.id = "rd-sidebar";
    if (own) own.parentElement.replaceWith(tree);
    else holder.append(tree);
    centre(tree);
    return tree;
  }

  let drawer;
  async function openDrawer() {
    drawer ??= whole().then((tree) => {
      const close = make("button", { type: "button", click: () => element.close() }, "Close");
      const title = make("div", { class: "rd-title" }, make("b", {}, "Files"), close);
      const element = dialog("rd-drawer", "Files", title, tree);
      tree.setAttribute("aria-label", "File tree");
      return element;
    });
    const element = await drawer;
    paint(element);
    element.showModal();
    centre(element.lastChild);
  }

  return { children, openDrawer, inSidebar: mount() };
})();
