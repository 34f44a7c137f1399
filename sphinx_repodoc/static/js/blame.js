/* The strip left of the line numbers, and a card that names a line's commit. */

repodoc.blame = (() => {
  const { source, selection, make, paint, onKey } = repodoc;
  if (!selection || !source.listing.dataset.blame) return null;
  const { listing, lines } = source;
  const [commits, counts, commitUrl] = JSON.parse(listing.dataset.blame);
  const GRACE = 300; // milliseconds, to reach the card
  const MARGIN = 8;
  const words = make("div", { "aria-live": "polite" });
  const label = "Blame. The up and down arrows move between commits.";
  const attributes = { class: "rd-hint rd-commit", role: "group", "aria-label": label };
  const card = make("div", { ...attributes, tabindex: -1, hidden: "" }, words);
  const runOf = []; // by line, from 0
  let asked = -1;
  let isHeld = false; // by a click, a tap or a key, and so it outlasts the pointer
  let timer;

  const runs = counts.map(([count, place], number) => {
    const run = { first: runOf.length, end: runOf.length + count, commit: commits[place] };
    while (runOf.length < run.end) runOf.push(run);
    if (run.commit) mark(run, number % 2 ? "rd-odd" : "rd-even", true);
    return run;
  });

  function mark({ first, end }, name, isOn) {
    for (let at = first; at < end; at++) lines[at].classList.toggle(name, isOn);
  }

  function describe({ first, end, commit }) {
    const range = end - first > 1 ? `lines ${first + 1}\u2013${end}` : `line ${end}`;
    const aside = (text) => make("span", { class: "rd-aside" }, text);
    const [id, date, subject, pull, pullUrl] = commit ?? ["", "", "Unknown in this clone"];
    const short = make("code", {}, id.slice(0, 7));
    const facts = [
      date && aside(date),
      id && (commitUrl ? make("a", { href: commitUrl + id }, short) : short),
      pull && make("a", { href: pullUrl }, pull),
      aside(range),
    ];
    words.replaceChildren(subject, make("div", {}, ...facts.filter(Boolean)));
  }

  /** Put the card below the line, so that the pointer can go on along the strip. */
  function place() {
    const line = lines[asked].getBoundingClientRect();
    const left = listing.getBoundingClientRect().left + lines[asked].clientLeft + MARGIN / 2;
    card.style.maxWidth = `min(38rem, ${document.documentElement.clientWidth - left - MARGIN}px)`;
    card.style.left = `${left}px`;
    const { height } = card.getBoundingClientRect();
    const fitsBelow = line.bottom + height + MARGIN < innerHeight;
    card.style.top = `${fitsBelow ? line.bottom : line.top - height}px`;
  }

  /** Turn to the line *at*, counted from 0, or to none with -1. */
  function ask(at) {
    clearTimeout(timer);
    const [old, run] = [runOf[asked], runOf[at]];
    lines[asked]?.classList.remove("rd-asked");
    lines[(asked = at)]?.classList.add("rd-asked");
    if (old?.commit !== run?.commit) {
      for (const one of runs) mark(one, "rd-same", Boolean(one.commit) && one.commit === run?.commit);
    }
    if (!run) {
      if (card.contains(document.activeElement)) listing.firstChild.focus({ preventScroll: true });
      [card.hidden, isHeld] = [true, false];
      return;
    }
    if (card.hidden) paint(card);
    card.hidden = false;
    if (run !== old) describe(run);
    place();
  }

  /** The line whose strip an event is in, counted from 0, or else -1. */
  function stripLine({ target, clientX }) {
    if (!target.matches?.("#source pre > i")) return -1;
    const isInStrip = clientX - target.getBoundingClientRect().left < target.clientLeft;
    return isInStrip ? target.id.slice(1) - 1 : -1;
  }

  function leave() {
    if (isHeld || asked < 0) return;
    clearTimeout(timer);
    timer = setTimeout(() => card.matches(":hover") || ask(-1), GRACE);
  }

  function goTo(at) {
    lines[at].scrollIntoView({ block: "nearest", behavior: "instant" });
    isHeld = true;
    ask(at);
    card.focus({ preventScroll: true });
  }

  const open = () => goTo(asked < 0 ? selection.currentLine() - 1 : asked);

  listing.after(card);
  listing.addEventListener("mousemove", (event) => {
    const at = stripLine(event);
    if (at < 0) leave();
    else if (!isHeld) ask(at);
  });
  for (const element of [listing, card]) element.addEventListener("mouseleave", leave);
  addEventListener("click", (event) => {
    const at = stripLine(event);
    if (at >= 0 && !(isHeld && at === asked)) {
      isHeld = true;
      ask(at);
    } else if (!card.contains(event.target)) ask(-1);
  }, { capture: true });
  card.addEventListener("keydown", (event) => {
    const { first, end } = runOf[asked];
    const run = { ArrowDown: runOf[end], ArrowUp: runOf[first - 1] }[event.key];
    if (event.key === "ArrowDown" || event.key === "ArrowUp") event.preventDefault();
    if (run) goTo(run.first);
  });
  card.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !card.contains(relatedTarget) && !listing.contains(relatedTarget)) ask(-1);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && ask(-1));
  addEventListener("scroll", () => asked >= 0 && (isHeld ? place() : ask(-1)), { passive: true });
  onKey("b", open);
  return { open };
})();
