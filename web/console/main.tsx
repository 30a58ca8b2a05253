import "../look/theme.css";
import "../look/parts.css";
import "./parts/controls.css";
import { render } from "preact";
import { ignoreDoubleClicks } from "../look/one-click.js";
import { hideToken } from "../look/sign-in.js";
import { applyTheme } from "../look/theme.js";
import { Shell } from "./shell.js";

hideToken();
applyTheme();
ignoreDoubleClicks();
render(<Shell />, document.body);
