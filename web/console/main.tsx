import "../look/theme.css";
import "../look/parts.css";
import "./parts/controls.css";
import { render } from "preact";
import { hideToken } from "../look/sign-in.js";
import { applyTheme } from "../look/theme.js";
import { Shell } from "./shell.js";

hideToken();
applyTheme();
render(<Shell />, document.body);
