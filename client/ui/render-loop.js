const TICK_MS = 50;

/**
 * Returns a function that asks for a redraw. Many requests in one frame make one redraw.
 * @param {() => boolean} render Returns whether time alone will change the picture.
 * @param {AbortSignal} signal
 */
export function renderLoop(render, signal) {
  let requested = false;
  let tick = 0;

  function draw() {
    requested = false;
    clearTimeout(tick);
    if (!signal.aborted && render()) {
      tick = setTimeout(request, TICK_MS);
    }
  }

  function request() {
    if (!requested) {
      requested = true;
      requestAnimationFrame(draw);
    }
  }

  return request;
}
