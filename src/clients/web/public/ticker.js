// A tab in the background may run its timers only once a minute. Those of a worker stay on time.
setInterval(() => globalThis.postMessage(null), 250);
