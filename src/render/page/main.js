// Starts a page that holds its one board.

import { contentOf, show } from "./page.js";

show(await contentOf(document));
