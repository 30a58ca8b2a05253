import "../look/theme.css";
import "../look/parts.css";
import { render } from "preact";
import { applyTheme } from "../look/theme.js";
import { PhonePage } from "./phone-page.js";

applyTheme();
render(<PhonePage />, document.body);
