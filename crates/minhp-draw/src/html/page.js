// Starts the player on the page that `minhp explain` writes.

import { find } from "./player/dom.js";
import { Player } from "./player/player.js";

new Player(find(document, "#player")).load(JSON.parse(find(document, "#recording").innerText));
