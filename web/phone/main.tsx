import "../look/theme.css";
import "../look/parts.css";
import { render } from "preact";
import { startOwnersPage } from "../look/start.js";
import { PhonePage } from "./phone-page.js";

startOwnersPage();
render(<PhonePage />, document.body);
