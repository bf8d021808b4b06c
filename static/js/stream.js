// Listens to the server's news of this page (hall/live/streams.py), and passes each message on as an event
// of the document: stream:version, stream:game and live:heard. It sends stream:lost whenever it cannot listen.
(() => {
  const address = document.body.dataset.stream;
  if (!address) return;

  const TO_OPEN = 10000; // a proxy that holds messages back looks like this
  const TO_BEAT = 25000; // two heartbeats missed: wifi that drops closes nothing
  const FIRST_RETRY = 1000, SLOWEST_RETRY = 10000;
  let source, timer, failures = 0;
  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

  function after(delay, then) {
    clearTimeout(timer);
    timer = setTimeout(then, delay);
  }

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  // A hidden tab holds no stream, since plain HTTP allows a browser only six connections to one server.
  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource(address);
    let isFirst = true;
    source.onmessage = ({ data }) => {
      announce("stream:version", { ...JSON.parse(data), isFirst });
      isFirst = false;
      heard();
    };
    source.addEventListener("game", ({ data }) => announce("stream:game", JSON.parse(data)));
    source.addEventListener("time", ({ data }) => {
      failures = 0; // only now, since a stream that opens and then ends should be tried less and less often
      heard(data);
    });
    source.onerror = lost;
    after(TO_OPEN, lost);
  }

  function heard(serverTime) {
    after(TO_BEAT, lost);
    announce("live:heard", serverTime);
  }

  // The page refreshes at each failure, so where no stream can be held this is a slow poll.
  function lost() {
    close();
    announce("stream:lost");
    // The jitter keeps a hall of phones from coming back in step.
    after(Math.min(SLOWEST_RETRY, FIRST_RETRY * 2 ** failures++) * (0.5 + Math.random()), open);
  }

  function startAfresh() {
    failures = 0;
    open();
  }

  document.addEventListener("visibilitychange", startAfresh);
  addEventListener("online", startAfresh);
  addEventListener("offline", lost);
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && startAfresh());
  open();
})();
