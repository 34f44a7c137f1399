/* Queries of the finder as paths: how well one fits a file or a folder, and where it leads. */

repodoc.paths = (() => {
  const { tree } = repodoc;
  // From the best fit to the worst. ELSEWHERE is a path from another machine or an installed copy,
  // which only ends as ours does; NAMESAKE shares no more than the file's name.
  const FIT = { FULL: 0, END: 1, EXTENSION: 2, ELSEWHERE: 3, NONE: 4, NAMESAKE: 5 };
  const lower = (text) => text.toLowerCase();

  /** Return `{fit, shared, length}`: how many folders agree, and how much of the name is typed. */
  function fit(row, { segments, ending, isPath, isFolder }) {
    const isFile = row.kind === "file";
    if (!segments.length || (isFile ? isFolder : row.kind !== "folder" || !isPath)) return null;
    const [name, last] = [lower(row.name), lower(segments.at(-1))];
    const isStem = isFile && isPath && /^(.+)\.[^.]*$/.exec(name)?.[1] === last;
    if (name !== last && !isStem) {
      if (!isFile || !ending || !name.endsWith(ending)) return null;
      const folder = ["", ...segments.slice(0, -1), ""].join("/");
      const isInside = lower(`/${row.path}`).includes(lower(folder));
      return isInside ? { fit: FIT.EXTENSION, shared: 0, length: 0 } : null;
    }
    const own = lower(row.path).split("/");
    const folders = segments.slice(0, -1).map(lower).reverse();
    let shared = 0;
    while (shared < folders.length && folders[shared] === own.at(-2 - shared)) shared++;
    const found = (how) => ({ fit: how, shared, length: last.length });
    if (row.path === segments.join("/")) return found(FIT.FULL);
    // A bare word is as likely to be a symbol.
    if (shared === folders.length) return isPath || last.includes(".") ? found(FIT.END) : null;
    return isStem ? null : found(shared ? FIT.ELSEWHERE : FIT.NAMESAKE);
  }

  /** The children of the folder that these names lead to from the root, as rows. */
  async function rowsIn(names) {
    let [path, address] = ["", ""];
    for (const name of names) {
      const child = (await tree.children(address)).find((one) => one.isFolder && one.name === name);
      if (!child) return [];
      [path, address] = [`${path}${name}/`, `${child.address}/`];
    }
    return (await tree.children(address)).map((child) => rowOf(child, path));
  }

  function rowOf({ name, address, isFolder }, folder) {
    const kind = isFolder ? "folder" : "file";
    const blank = { classes: "rd-kind", outer: "", anchor: "", priority: 0, level: 0, order: 0, isDeclaration: 0 };
    return { ...blank, name, address, kind, path: folder + name };
  }

  /**
   * Follow the path down the file tree, from each of its segments on. The index is filed by name,
   * and a name such as `__init__.py` has more files than one query may read.
   */
  async function follow(query) {
    const folders = query.segments.slice(0, -1);
    const starts = query.segments.map((_, start) => rowsIn(folders.slice(start)));
    return (await Promise.all(starts)).flat().filter((row) => fit(row, query));
  }

  return { FIT, fit, follow, rowOf };
})();
