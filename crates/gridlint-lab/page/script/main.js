// The page that `gridlint trace` writes: the view of a scan, with its recording inside.

import { followAddress } from "./address.js";
import { byId } from "./dom.js";
import { setUpLanguage } from "./language.js";
import { setUpTheme } from "./theme.js";
import { setUpScan, showScan } from "./view.js";

const embedded = JSON.parse(byId("recording").textContent);

setUpTheme();
setUpLanguage();
setUpScan();
followAddress(() => showScan(embedded));
byId("page").hidden = false;
