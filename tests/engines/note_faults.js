// The relay puts this first in every page. The tab's storage keeps the notes from page to page.
(() => {
  sessionStorage.faults ??= "";
  const note = (fault) => { sessionStorage.faults += `${location.pathname}: ${fault}\n`; };
  const noteError = ({ message, filename, lineno, target }) => note(
    message ? `${message} (${filename}:${lineno})` : `${target.src ?? target.href} did not load`,
  );
  addEventListener("error", noteError, { capture: true });
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", (event) => note(`blocked ${event.blockedURI}`));
})();
