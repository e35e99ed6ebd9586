// The player's elements. They have classes and no ids, so that they can stand in any page.

export const PLAYER_MARKUP = `
<div class="choice">
  <div class="approaches" role="group" aria-label="Approach"></div>
  <p><span class="about quiet"></span> <span class="cost"></span></p>
</div>
<p class="left-out notice" hidden></p>
<div class="stage">
  <div class="views">
    <div class="view table">
      <h3>Needs <small>under each cell's value</small></h3>
      <div class="board" tabindex="0" role="group" aria-label="Needs"></div>
      <ul class="key">
        <li><i class="current"></i>current cell</li>
        <li><i class="right"></i>reads right</li>
        <li><i class="below"></i>reads below</li>
        <li class="if-calls"><i class="waiting"></i>call waiting</li>
        <li class="if-forgets"><s>7</s> overwritten</li>
      </ul>
    </div>
    <div class="view source">
      <div class="program-bar">
        <select class="language" aria-label="Program in"></select>
        <span class="copied quiet" role="status"></span>
        <button class="copy" aria-label="Copy the program">Copy</button>
      </div>
      <p class="caveat"></p>
      <div class="program" tabindex="0" role="group" aria-label="Program"></div>
    </div>
    <div class="view list if-calls">
      <h3>Calls <small>in order</small></h3>
      <div class="calls" tabindex="0" role="application" aria-label="Calls: up, down, Enter"></div>
    </div>
  </div>
  <div class="deck" tabindex="-1">
    <div class="narration" aria-live="polite" aria-atomic="true">
      <p class="formula"></p>
      <p class="remark quiet"></p>
    </div>
    <div class="controls">
      <button class="back" aria-keyshortcuts="ArrowLeft">Back</button>
      <button class="play primary" aria-keyshortcuts="Space">Play</button>
      <button class="forward" aria-keyshortcuts="ArrowRight">Forward</button>
      <select class="speed" aria-label="Speed">
        <option value="1">1 step/s</option>
        <option value="3" selected>3 steps/s</option>
        <option value="15">15 steps/s</option>
        <option value="100">100 steps/s</option>
      </select>
      <input class="slider" type="range" min="1" value="1" aria-label="Step">
      <span class="position quiet"></span>
    </div>
  </div>
  <dl class="counts"></dl>
  <div class="if-calls">
    <h3>Call tree <small>pick a call to go to it</small></h3>
    <div class="tree" tabindex="0" role="application" aria-label="Call tree: up, down, Enter"></div>
    <ul class="tree-key key"></ul>
  </div>
</div>
<p class="keys quiet"><kbd>←</kbd> <kbd>→</kbd> step · <kbd>Space</kbd> play or pause ·
<kbd>Home</kbd> <kbd>End</kbd> first or last step · <kbd>1</kbd> <kbd>2</kbd> <kbd>3</kbd> <kbd>4</kbd> approach ·
<kbd>↑</kbd> <kbd>↓</kbd> <kbd>Enter</kbd> pick among the calls</p>`;
