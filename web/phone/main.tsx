import "../look/theme.css";
import "../look/parts.css";
import { render } from "preact";
import { ignoreDoubleClicks } from "../look/one-click.js";
import { hideToken } from "../look/sign-in.js";
import { applyTheme } from "../look/theme.js";
import { PhonePage } from "./phone-page.js";

hideToken();
applyTheme();
ignoreDoubleClicks();
render(<PhonePage />, document.body);
