/* The buttons beside the breadcrumbs, and the key that opens the finder. */

(() => {
  const { page, finder, tree, make } = repodoc;
  if (!page) return;

  function step(relation, title) {
    const link = document.querySelector(`link[rel=${relation}]`);
    if (!link) return "";
    const label = `${title}: ${link.title}`;
    return make("a", { class: `rd-${relation}`, href: link.href, title: label, "aria-label": label });
  }

  const files = make("button", { type: "button", hidden: "", click: tree.openDrawer }, "Files");
  const find = make(
    "button",
    { type: "button", class: "rd-find", "aria-keyshortcuts": "t", click: finder.open },
    finder.TITLE,
    make("kbd", { "aria-hidden": true }, "t"),
  );
  const steps = [step("prev", "Previous"), step("next", "Next")];
  const tools = make("div", { class: "rd-tools" }, files, find, ...steps);
  const crumbs = page.querySelector(".rd-path");
  const bar = make("div", { class: "rd-bar" });
  // `repodoc_sections` may leave the breadcrumbs out, or move them.
  page.querySelector("h1").after(bar);
  bar.append(crumbs ?? "", tools);

  // The drawer stands in where the theme has no sidebar, or keeps it out of sight.
  tree.inSidebar.then((sidebar) => {
    const update = () => {
      const box = sidebar?.getBoundingClientRect();
      files.hidden = box?.width > 0 && box.right > 0 && innerWidth >= 960;
    };
    addEventListener("resize", update);
    update();
  });

  addEventListener("keydown", (event) => {
    const target = event.composedPath()[0];
    const isTyping = target.isContentEditable || target.matches?.("input, textarea, select");
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (event.key === "t" && isPlain && !isTyping && !document.querySelector("dialog:modal")) {
      event.preventDefault();
      finder.open();
    }
  });
})();
