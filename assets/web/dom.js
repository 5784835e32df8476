// Finding the parts of the page.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** Keeps the page within what a phone's keyboard leaves in sight. Safari does not by itself. */
export function stayAboveKeyboard() {
  const sight = window.visualViewport;
  if (!sight) return;
  const follow = () => {
    const covered = sight.scale < 1.01 && sight.height < innerHeight - 1;
    document.body.style.setProperty("--top", covered ? `${sight.offsetTop}px` : "0");
    document.body.style.setProperty("--height", covered ? `${sight.height}px` : "100%");
  };
  sight.addEventListener("resize", follow);
  sight.addEventListener("scroll", follow);
}
