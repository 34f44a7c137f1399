/* What the other scripts share: where this page is, loading data, and making elements. */
"use strict";

const repodoc = (() => {
  const script = document.currentScript;
  const siteRoot = new URL("../../", script.src).href;
  const { file, folder, search, text, path, address = path } = script.dataset;
  const loads = new Map();

  /** Load `data/NAME.js`, once. It hands its value to `repodocData`. */
  function load(name, version = "") {
    if (!loads.has(name)) {
      const loading = new Promise((resolve, reject) => {
        const src = `${siteRoot}_static/repodoc/data/${encode(name)}.js${version && `?v=${version}`}`;
        const tag = make("script", { src });
        tag.onload = tag.onerror = () => {
          tag.remove();
          if (tag.value) return resolve(tag.value);
          loads.delete(name);
          reject(new Error(`${name} did not load`));
        };
        document.head.append(tag);
      });
      loads.set(name, loading);
    }
    return loads.get(name);
  }
  window.repodocData = (value) => (document.currentScript.value = value);

  const encode = (address) => address.split("/").map(encodeURIComponent).join("/");

  /** The URL of the page at an address, which is a path as the site spells it. */
  function pageUrl(address, isFolder) {
    const pattern = isFolder ? folder : file;
    const at = pattern.lastIndexOf("NAME");
    const after = pattern.slice(at + "NAME".length + (address ? 0 : 1));
    return siteRoot + pattern.slice(0, at) + encode(address) + after;
  }

  /** The URL of the search page, given its query as an object. */
  const searchUrl = (query = {}) => `${siteRoot}${search}?${new URLSearchParams(query)}`;

  /** The URL that lists the uses of the name that is defined on a line of a file. */
  const usesUrl = (address, name, line) => searchUrl({ uses: `${address}::${name}`, line });

  /** The address of the file whose page a URL names, or "" for any other URL. */
  function addressOf(url) {
    const at = file.lastIndexOf("NAME");
    const [before, after] = [new URL(file.slice(0, at), siteRoot).href, file.slice(at + "NAME".length)];
    const [bare] = url.split(/[?#]/);
    // A host may serve this page under another spelling, such as without ".html".
    if (bare === location.href.split(/[?#]/)[0]) return address;
    const isOurs = bare.startsWith(before) && bare.endsWith(after);
    return isOurs ? decodeURIComponent(bare.slice(before.length, bare.length - after.length)) : "";
  }

  /** Act on a letter, unless it is being typed or a dialog is open. */
  function onKey(key, act) {
    addEventListener("keydown", (event) => {
      const target = event.composedPath()[0];
      const isTyping = target.isContentEditable || target.matches?.("input, textarea, select");
      const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
      if (event.key === key && isPlain && !isTyping && !document.querySelector("dialog:modal")) {
        event.preventDefault();
        act();
      }
    });
  }

  /** Open what was deflated and then written in base64, as a `Response`. */
  function inflate(packed) {
    const letters = atob(packed);
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    // Not through a Blob, which takes a detour through another process.
    return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")));
  }

  /** Make an element. Strings among its children become text, never markup. */
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(name, value);
      else element.setAttribute(name, value);
    }
    element.append(...children);
    return element;
  }

  /** Give what floats over the page the page's background, whatever the theme and its mode. */
  function paint(element) {
    let colour = "Canvas";
    for (let above = element.parentElement; above; above = above.parentElement) {
      const found = getComputedStyle(above).backgroundColor;
      if (!/^rgba|\//.test(found)) {
        colour = found;
        break;
      }
    }
    element.style.backgroundColor = colour;
  }

  /** A modal dialog that closes on a click outside it. */
  function dialog(className, label, ...children) {
    const element = make("dialog", { class: className, "aria-label": label }, ...children);
    element.addEventListener("mousedown", (event) => event.target === element && element.close());
    page.append(element);
    return element;
  }

  /** Sphinx's `repodoc` section; pages of prose that only show an excerpt have none. */
  const page = file ? document.querySelector(".repodoc#repodoc") : null;

  // In `path` and `address`, a folder ends with a slash. The keyword index has neither.
  const whereabouts = { page, path, address, hasTextSearch: Boolean(text) };
  const urls = { pageUrl, searchUrl, usesUrl, addressOf };
  return { ...whereabouts, ...urls, load, inflate, make, paint, dialog, onKey };
})();
