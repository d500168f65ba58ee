// A tab in the background may run its timers only once a minute. A worker's keep time.
setInterval(() => globalThis.postMessage(null), 250);
