/* Find the lines of a text that match. A reader's expression may run for ever, so it runs in a
   worker, which can be ended. */

repodocSearch.matcher = (() => {
  const { Refusal, escapeRegExp } = repodocSearch;
  const PATIENCE = 5000; // milliseconds, for one block of about 64 kB
  const MOST_SPANS = 20;

  /** For each text, return `[index, line, spans]` of its matching lines. The worker has a copy. */
  function scan([source, flags, texts, mostSpans]) {
    const expression = new RegExp(source, flags);
    return texts.map((text) => {
      const hits = [];
      const lines = text.split("\n");
      if (!lines.at(-1)) lines.pop();
      lines.forEach((line, index) => {
        const spans = [];
        expression.lastIndex = 0;
        for (let found; spans.length < mostSpans && (found = expression.exec(line)); ) {
          spans.push([found.index, expression.lastIndex]);
          if (!found[0]) expression.lastIndex++;
        }
        if (spans.length) hits.push([index, line, spans]);
      });
      return hits;
    });
  }

  function inWorker(task, signal) {
    // Firefox gives up on an expression by itself, with an error, if it backtracks too much.
    const answer = `try { postMessage((${scan})(data)) } catch { postMessage(null) }`;
    const program = `onmessage = ({ data }) => { ${answer} }`;
    const url = URL.createObjectURL(new Blob([program], { type: "text/javascript" }));
    const worker = new Worker(url);
    const slow = "This expression takes too long. Look for a repeat inside a repeat, as in (a+)+.";
    const failed = "This expression could not be run. The site's security policy may forbid workers.";
    let last = Promise.resolve();
    signal.addEventListener("abort", () => {
      worker.terminate();
      URL.revokeObjectURL(url);
    });
    const run = (texts) =>
      new Promise((resolve, reject) => {
        const fail = (message) => {
          worker.terminate();
          reject(new Refusal(message));
        };
        const timer = setTimeout(fail, PATIENCE, slow);
        worker.onerror = () => fail(failed);
        worker.onmessage = ({ data }) => {
          clearTimeout(timer);
          if (data) resolve(data);
          else fail(slow);
        };
        worker.postMessage(task(texts));
      });
    // One at a time, so that each block has all of its time.
    return (texts) => (last = last.then(() => run(texts)));
  }

  /** Return a function from texts to their hits, or to a promise of them. */
  return ({ text, matchesCase, isRegex }, signal) => {
    const flags = matchesCase ? "gs" : "gsi";
    const task = (texts) => [isRegex ? text : escapeRegExp(text), flags, texts, MOST_SPANS];
    if (!isRegex) return (texts) => scan(task(texts));
    try {
      new RegExp(text, flags);
    } catch (error) {
      throw new Refusal(`This is not a regular expression: ${error.message.split(": ").at(-1)}.`);
    }
    return inWorker(task, signal);
  };
})();
