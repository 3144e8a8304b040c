// Following the table.
// Rules: one request at a time, none from a hidden tab, and none while a tap is out, since an older
// page must never replace a newer one. A poll that fails changes nothing, and the next one is made.
const news = (() => {
  const EVERY_MS = 1200;

  let inFlight = null;
  let isPaused = false;

  async function poll() {
    const address = document.getElementById("page").dataset.poll;
    const areOddsStale = odds.hideIfStale();
    if (!address || document.hidden || isPaused || inFlight) return;
    const url = new URL(address, location.href);
    if (areOddsStale) url.searchParams.delete("seen");

    const controller = inFlight = new AbortController();
    let answer = await server.ask(url, { controller });
    // Merged and not visited, so that what was typed is rescued.
    const movedTo = answer.location;
    if (movedTo) answer = await server.ask(movedTo, { controller });
    if (inFlight !== controller) return;
    inFlight = null;
    connection.setLost(server.isPutOff(answer));
    if (!answer.page || server.isPutOff(answer)) return;
    if (movedTo) history.replaceState(null, "", movedTo);
    merging.show(answer.page);
    odds.hideIfStale();
  }

  function drop() {
    inFlight?.abort();
    inFlight = null;
  }

  function refreshOdds() {
    if (!odds.hideIfStale()) return;
    drop();
    poll();
  }

  async function pausedFor(work) {
    isPaused = true;
    drop();
    try {
      await work();
    } finally {
      isPaused = false;
      refreshOdds();
    }
  }

  setInterval(poll, EVERY_MS);
  document.addEventListener("visibilitychange", poll);
  document.addEventListener("input", refreshOdds);
  window.addEventListener("pageshow", refreshOdds);

  return { pausedFor };
})();
