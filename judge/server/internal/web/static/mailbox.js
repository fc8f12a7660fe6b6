// The mail pane, on a page of its own.

import { mailPane } from "./mail.js";

await mailPane(() => {})();
