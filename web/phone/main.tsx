import "../look/theme.css";
import "../look/parts.css";
import { applyTheme } from "../look/theme.js";
import { render } from "preact";
import { PhonePage } from "./phone-page.js";

applyTheme();
render(<PhonePage />, document.body);
