import "../look/theme.css";
import "../look/parts.css";
import { render } from "preact";
import { hideToken } from "../look/sign-in.js";
import { applyTheme } from "../look/theme.js";
import { PhonePage } from "./phone-page.js";

hideToken();
applyTheme();
render(<PhonePage />, document.body);
