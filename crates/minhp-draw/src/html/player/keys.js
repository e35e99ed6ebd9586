// Which key presses are the player's. The rest are left to the page and to its other controls.

/** @import { Player } from "./player.js" */

/**
 * @param {Player} player
 * @param {KeyboardEvent} event
 */
export function pressKey(player, event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || !(target instanceof Element)) return;
  if (target.closest("dialog, select, textarea, input:not([type=range])")) return;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => player.goTo(player.index - 1),
    ArrowRight: () => player.goTo(player.index + 1),
    Home: () => player.goTo(0),
    End: () => player.goTo(player.last),
    " ": () => player.toggle(),
    1: () => player.choose(0),
    2: () => player.choose(1),
    3: () => player.choose(2),
    4: () => player.choose(3),
  };
  const action = isInSight(player.root) ? actions[key] : scrollInstead(player, target, key);
  if (!action || wantsKey(player, target, key)) return;
  event.preventDefault();
  action();
}

/**
 * Whether enough of the player is on the screen for a step to be seen.
 * @param {Element} root
 */
function isInSight(root) {
  const { top, bottom, height } = root.getBoundingClientRect();
  return height > 0 && Math.min(bottom, innerHeight) - Math.max(top, 0) >= Math.min(height, 100);
}

/**
 * A control of the player that is out of sight may still have the focus, and would take these keys.
 * @param {Player} player
 * @param {Element} target
 * @param {string} key
 */
function scrollInstead(player, target, key) {
  const { scrollHeight } = document.documentElement;
  const distance = { " ": 0.85 * innerHeight, Home: -scrollHeight, End: scrollHeight }[key];
  return distance && player.root.contains(target) ? () => scrollBy(0, distance) : undefined;
}

/**
 * Whether the element in focus has a use of its own for a key.
 * @param {Player} player
 * @param {Element} target
 * @param {string} key
 */
function wantsKey(player, target, key) {
  if (key === " ") {
    const isPressable = target.matches("button:not([aria-pressed=true]), summary");
    return isPressable && isInSight(player.root);
  }
  // The player's own boxes follow the step, but a wide picture has only the arrows to scroll it.
  const isWide = target.matches(".panel") && target.scrollWidth > target.clientWidth;
  return key.startsWith("Arrow") && isWide;
}
