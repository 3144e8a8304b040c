// Holes in the server's pages. See charforge/web/fragments.py.
// Rule: a hole is filled with what the server last sent there, untouched by the reader. So the other
// scripts always get a whole page.
const fragments = (() => {
  // More would make too long a header. The rest are sent again.
  const MOST_NAMED = 400;

  function marksIn(root) {
    const comments = document.createNodeIterator(root, NodeFilter.SHOW_COMMENT);
    const marks = [];
    for (let mark; (mark = comments.nextNode());) marks.push(mark);
    return marks;
  }

  // Copies a page, and takes the marks out of it. Returns the copy's opening marks, by stamp.
  function copyOf(page) {
    const openings = marksIn(page.cloneNode(true)).filter(({ data }) => data.startsWith("+"));
    for (const mark of marksIn(page)) mark.remove();
    return new Map(openings.map((mark) => [mark.data.slice(1), mark]));
  }

  // `from` is what was `held` when the page was asked for. Returns what the page then holds.
  function fill(page, from) {
    for (const hole of marksIn(page).filter(({ data }) => data.startsWith("="))) {
      const stamp = hole.data.slice(1);
      const nodes = [from.get(stamp)];
      while (nodes.at(-1).data !== `/${stamp}`) nodes.push(nodes.at(-1).nextSibling);
      hole.replaceWith(...nodes.map((node) => node.cloneNode(true)));
    }
    return copyOf(page);
  }

  const named = (held) => [...held.keys()].slice(0, MOST_NAMED).join(".");

  return { held: copyOf(document.getElementById("page")), fill, named };
})();
